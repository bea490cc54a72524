// File changes, from the forms in which agents state them.

import { structuredPatch } from 'diff/lib/patch/create.js';
import type { FileChange } from '../model/thread.js';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+?)\r?$/;
const MOVE_HEADER = /^\*\*\* Move to: (.+?)\r?$/;
/** Past this many edits, finding the smallest diff takes seconds. */
const MOST_EDITS = 2000;

function countLines(diff: string, sign: string): number {
  let count = diff.startsWith(sign) ? 1 : 0;
  for (let at = diff.indexOf(`\n${sign}`); at >= 0; at = diff.indexOf(`\n${sign}`, at + 2)) count++;
  return count;
}

export function fileChange(
  path: string,
  change: FileChange<string>['change'],
  diff: string,
  movedTo?: string,
): FileChange<string> {
  const removed = change === 'delete' && diff === '' ? undefined : countLines(diff, '-');
  return { path, change, movedTo, diff, added: countLines(diff, '+'), removed };
}

/** For the `*** Begin Patch` form. */
export function parsePatch(patch: string): FileChange<string>[] {
  const files: { path: string; change: FileChange<string>['change']; movedTo?: string; lines: string[] }[] = [];
  for (const line of patch.trimEnd().split('\n')) {
    const file = files.at(-1);
    if (!line.startsWith('*** ')) {
      file?.lines.push(line);
      continue;
    }
    const [, verb, path] = FILE_HEADER.exec(line) ?? [];
    if (path) files.push({ path, change: verb === 'Add' ? 'add' : verb === 'Delete' ? 'delete' : 'update', lines: [] });
    else if (file) file.movedTo ??= MOVE_HEADER.exec(line)?.[1];
  }
  return files.map(({ path, change, movedTo, lines }) => {
    const start = change === 'add' && lines.length ? `@@ -0,0 +1,${lines.length} @@\n` : '';
    return fileChange(path, change, start + lines.join('\n'), movedTo);
  });
}

export function wholeFile(content: string, change: 'add' | 'delete'): string {
  if (content === '') return '';
  const lines = content.replace(/\n$/, '').split('\n');
  const [range, sign] = change === 'add' ? [`-0,0 +1,${lines.length}`, '+'] : [`-1,${lines.length} +0,0`, '-'];
  return `@@ ${range} @@\n${sign}${lines.join(`\n${sign}`)}`;
}

/** Between two whole files. */
export function diffOfFiles(before: string, after: string, context = 3): string {
  const hunks = structuredPatch('', '', before, after, '', '', { context, maxEditLength: MOST_EDITS })?.hunks;
  if (!hunks) return `${wholeFile(before, 'delete')}\n${wholeFile(after, 'add')}`;
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.filter((line) => !line.startsWith('\\')),
    ])
    .join('\n');
}

/** For a piece of a file and what replaced it, whose place is not known. */
export function diffOfPieces(before: string, after: string): string {
  const ended = (piece: string): string => piece.replace(/(?<=[^\n])$/, '\n');
  return diffOfFiles(ended(before), ended(after)).replace(/^@@ .*/gm, '@@');
}

/** The record does not say whether the file existed. */
export const writtenWhole = (path: string, content: string): FileChange<string> => ({
  ...fileChange(path, 'update', wholeFile(content, 'add')),
  removed: undefined,
  whole: true,
});
