// git's net diff of a range, by file.

import { sum } from '../common/lists.js';
import type { Folded } from '../model/pull-request.js';
import type { FileChange } from '../model/thread.js';
import { unquoted } from './git.js';
import { workingLines } from './lines.js';
import type { Range } from './range.js';
import type { Repository } from './repository.js';

export interface DiffFile {
  path: string;
  renamedFrom?: string;
  change: FileChange<string>['change'];
  /** Its hunks, line by line. */
  rows: string[];
  added: number;
  removed: number;
  /** Nobody reads such a file's diff, so it has no rows. */
  folded?: Folded;
  isUntracked?: true;
}

const DIFF_OPTIONS = ['-p', '-M', '-U3', '--no-color', '--no-ext-diff', '--no-textconv', '--submodule=short'];
const GENERATED = new RegExp(
  String.raw`(?:^|\/)(?:(?:package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go\.sum|` +
    String.raw`Package\.resolved)$|\.(?:lock|lockfile|min\.(?:js|css)|(?:js|css)\.map)$`,
);
const LONGEST_AVERAGE_LINE = 1000;

function fileIn(section: string): DiffFile {
  const [names = '', ...lines] = section.replace(/\n$/, '').split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  const heading = firstHunk < 0 ? lines : lines.slice(0, firstHunk);
  const rows = lines.slice(heading.length).filter((row) => !row.startsWith('\\'));
  const field = (name: string): string | undefined => heading.find((line) => line.startsWith(name))?.slice(name.length);
  const renamedFrom = field('rename from ');
  return {
    // Unless the file was renamed, the first line has the same name twice.
    path: renamedFrom ? unquoted(field('rename to ') ?? '') : unquoted(names.slice((names.length + 1) / 2)).slice(2),
    renamedFrom: renamedFrom && unquoted(renamedFrom),
    change: field('new file') ? 'add' : field('deleted file') ? 'delete' : 'update',
    rows,
    added: rows.filter((row) => row.startsWith('+')).length,
    removed: rows.filter((row) => row.startsWith('-')).length,
    folded: field('Binary files') ? 'binary' : undefined,
  };
}

function untrackedFiles(repository: Repository): DiffFile[] {
  const paths = repository.git(['ls-files', '-z', '--others', '--exclude-standard']).split('\0');
  return paths.flatMap((path): DiffFile | [] => {
    const lines = workingLines(repository, path);
    if (!lines?.length) return [];
    const rows = [`@@ -0,0 +1,${lines.length} @@`, ...lines.map((line) => `+${line}`)];
    return { path, change: 'add', rows, added: lines.length, removed: 0, isUntracked: true };
  });
}

function markedGenerated(repository: Repository, files: DiffFile[]): Set<string> {
  const paths = files.map(({ path }) => `${path}\0`).join('');
  const answers = repository.git(['check-attr', '-z', '--stdin', 'linguist-generated'], paths).split('\0');
  return new Set(answers.filter((_, index) => index % 3 === 0 && /^(?:set|true)$/.test(answers[index + 2] ?? '')));
}

/** `memories` find the agents' own records, which would bring back every turn that is left out. */
export function diffOf(repository: Repository, { base, head }: Range, memories: RegExp[]): DiffFile[] {
  const command = head ? ['diff-tree', '-r', ...DIFF_OPTIONS, base, head] : ['diff-index', ...DIFF_OPTIONS, base];
  const sections = `\n${repository.git([...command, '--'])}`.split('\ndiff --git ').slice(1);
  const files = [...sections.map(fileIn), ...(head ? [] : untrackedFiles(repository))];
  const marked = markedGenerated(repository, files);
  function foldOf({ path, rows, folded }: DiffFile): Folded | undefined {
    if (memories.some((memory) => memory.test(path))) return 'agent’s records';
    const isMinified = sum(rows.map(({ length }) => length)) > LONGEST_AVERAGE_LINE * rows.length;
    return GENERATED.test(path) || marked.has(path) || isMinified ? 'generated' : folded;
  }
  return files.map((file) => (foldOf(file) ? { ...file, rows: [], folded: foldOf(file) } : file));
}
