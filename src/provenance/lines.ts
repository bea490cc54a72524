// A file's lines, each with the time of its commit, and the names that the file had.

import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../common/limits.js';
import { runGit, unquoted } from './git.js';
import type { Repository } from './repository.js';

export interface FileLine {
  text: string;
  /** A step that ran after this did not write it. Absent while it is not committed. */
  committedAt?: number;
}

export interface TracedFile {
  /** Its own first. */
  names: string[];
  lines: FileLine[];
}

/** Without `-w`, a change of indentation would make an old line look new. */
const BLAME = ['blame', '--porcelain', '-w', '--root', '--no-textconv', '--no-ignore-revs-file'];
const COMMIT_ROW = /^([0-9a-f]{40,64}) \d+ \d+/;

/** Undefined for anything but a text file. */
export function workingLines({ root }: Repository, name: string): string[] | undefined {
  const file = path.join(root, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const bytes = stats?.isFile() && stats.size <= LIMITS.gitOutputBytes ? readFileSync(file) : undefined;
  if (!bytes || bytes.includes(0)) return undefined;
  return bytes.length ? new TextDecoder().decode(bytes).replace(/\n$/, '').split('\n') : [];
}

function parseBlame(name: string, output: string): TracedFile {
  const names = new Set([name]);
  const times = new Map<string, number>();
  const lines: FileLine[] = [];
  let commit = '';
  for (const row of output.split('\n')) {
    if (row.startsWith('\t')) lines.push({ text: row.slice(1), committedAt: times.get(commit) });
    else if (row.startsWith('committer-time ') && /[^0]/.test(commit)) times.set(commit, 1000 * Number(row.slice(15)));
    // It is older than the range, so no step of this change wrote it.
    else if (row === 'boundary') times.set(commit, Number.NEGATIVE_INFINITY);
    else if (/^(?:filename|previous) /.test(row)) names.add(unquoted(row.replace(/^(?:filename|previous \w+) /, '')));
    else commit = COMMIT_ROW.exec(row)?.[1] ?? commit;
  }
  return { names: [...names], lines };
}

/** Without `head` it is the working file. Undefined when there is no such text file. */
export function tracedFile(repository: Repository, name: string, head?: string, base?: string): TracedFile | undefined {
  const revisions = head ? [head, ...(base ? [`^${base}`] : [])] : [];
  const { isOk, output } = runGit(repository.root, [...BLAME, ...revisions, '--', name]);
  if (isOk) return output.includes('\0') ? undefined : parseBlame(name, output);
  const untracked = head ? undefined : workingLines(repository, name);
  return untracked && { names: [name], lines: untracked.map((text) => ({ text })) };
}
