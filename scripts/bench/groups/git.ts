// `blame` and `pr`: in a large home, on a large change, and on a file of many equal lines.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { statement } from '../generate/code.js';
import { writeHome } from '../generate/home.js';
import { reseed, times } from '../generate/random.js';
import { type Files, REMOTE, writeAuthors, writeRepository } from '../generate/repository.js';
import { RARE_WORD } from '../generate/turn.js';
import { compare, type Usage } from '../measure.js';
import { threadreel } from '../programs.js';
import { type Rows, row, size, usageRows } from '../table.js';
import { KB, MB, type Workspace } from '../workspace.js';

const THREAD_BYTES = 500 * KB;
const LINES_OF_FILE = 100;
const PAGE_BUDGET = 25 * MB;

const counted = (count: number, nouns: string): string => `${count.toLocaleString('en')} ${nouns}`;
const textOf = (lines: string[]): string => `${lines.join('\n')}\n`;

/** Each input holds a `home` and a `repository`. */
const inHome = (input: string, ...args: string[]): string[] =>
  threadreel(...args, '--codex-home', path.join(input, 'home'));
const repositoryIn = (input: string): string => path.join(input, 'repository');

/** Every thread belongs to the repository, so none can be passed over for its folder. */
async function* blameInLargeHome(workspace: Workspace): Rows {
  const threads = workspace.scaled(400);
  const input = workspace.input(`git-home-${threads}`, (folder) => {
    const sizes = times(threads, () => THREAD_BYTES);
    const patches = writeHome(path.join(folder, 'home'), 'paginated', sizes, REMOTE).flatMap((each) => each.patches);
    writeRepository(repositoryIn(folder), [[...new Map(patches.map((patch) => [patch.path, patch.content]))]]);
    writeFileSync(path.join(folder, 'file'), patches.at(-1)?.path ?? '');
  });
  const file = readFileSync(path.join(input, 'file'), 'utf8');
  const programs = { blame: inHome(input, 'blame', file), search: inHome(input, 'search', RARE_WORD) };
  const { blame, search } = await compare(workspace, 3, programs, repositoryIn(input));
  const work = `\`blame\` on one file, in ${counted(threads, 'threads')} of ${size(threads * THREAD_BYTES)}: time`;
  yield row(work, blame.wall, '`search` for a rare word', search.wall);
}

function written(workspace: Workspace, name: string, commits: () => Files[]): string {
  return workspace.input(name, (folder) => {
    reseed(0);
    const made = commits();
    writeAuthors(path.join(folder, 'home'), made.flat());
    writeRepository(repositoryIn(folder), made);
  });
}

async function* largeChange(workspace: Workspace): Rows {
  const files = workspace.scaled(500);
  const input = written(workspace, `git-change-${files}`, () =>
    times(2, (half) =>
      times(files, (index) => [`src/${half}/part-${index}.ts`, textOf(times(LINES_OF_FILE, statement))]),
    ),
  );
  const pr = (range: string): string[] => inHome(input, 'pr', range, '-o', workspace.page);
  // The last page that is written is that of the single size.
  const { doubled, single } = await compare(
    workspace,
    3,
    { doubled: pr('HEAD~2..HEAD'), single: pr('HEAD') },
    repositoryIn(input),
  );
  const change = `${counted(files, 'files')} and ${counted(files * LINES_OF_FILE, 'lines')}`;
  yield row(`\`pr\` for ${change}: page`, statSync(workspace.page).size, 'the budget', PAGE_BUDGET, size);
  yield* usageRows(`Growth of \`pr\` to ${counted(2 * files, 'files')}`, doubled, counted(files, 'files'), single);
}

async function* equalLines(workspace: Workspace): Rows {
  const lines = workspace.scaled(100_000);
  const equal = (count: number): string => textOf(times(count, () => 'rows.push(emptyRow());'));
  // A home for each, or both runs would read both patches.
  async function usageAt(count: number): Promise<Usage> {
    const input = written(workspace, `git-equal-${count}`, () => [[['rows.ts', equal(count)]]]);
    return (await compare(workspace, 3, { blame: inHome(input, 'blame', 'rows.ts') }, repositoryIn(input))).blame;
  }
  const [single, doubled] = [await usageAt(lines), await usageAt(2 * lines)];
  const work = `Growth of \`blame\` to ${counted(2 * lines, 'equal lines')}: time`;
  yield row(work, doubled.wall, counted(lines, 'lines'), single.wall);
}

export async function* git(workspace: Workspace): Rows {
  yield* blameInLargeHome(workspace);
  yield* largeChange(workspace);
  yield* equalLines(workspace);
}
