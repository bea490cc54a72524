// The changes that Edit, MultiEdit and Write made.

import type { FileChange } from '../../model/thread.js';
import { diffOfPieces, fileChange, wholeFile, writtenWhole } from '../file-changes.js';
import { type Json, number, objects, strings, text } from '../storage/json.js';
import type { Result } from './entry.js';

/** A recorded patch has two spaces for each leading tab. The call's own texts say which lines had tabs. */
function tabRestorer(texts: unknown[]): (row: string) => string {
  const lines = strings(texts).flatMap((each) => each.match(/^\t.*/gm) ?? []);
  const withTabs = new Map(lines.map((line) => [line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)), line]));
  return (row) => row.charAt(0) + (withTabs.get(row.slice(1)) ?? row.slice(1));
}

function recordedDiff(result: Result | undefined, texts: unknown[]): string {
  const restored = tabRestorer(texts);
  const range = (start: unknown, count: unknown): string => `${number(start) ?? 0},${number(count) ?? 0}`;
  return objects(result?.detail.structuredPatch)
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...strings(lines).map(restored),
    ])
    .join('\n');
}

export function edited(input: Json, result: Result | undefined): FileChange<string> {
  const edits = (input.edits ? objects(input.edits) : [input]).map((edit) => [
    text(edit.old_string) ?? '',
    text(edit.new_string) ?? '',
  ]);
  const diff =
    recordedDiff(result, edits.flat()) ||
    edits.map(([before = '', after = '']) => diffOfPieces(before, after)).join('\n');
  return fileChange(text(input.file_path) ?? '', 'update', diff);
}

export function written(input: Json, result: Result | undefined): FileChange<string> {
  const path = text(input.file_path) ?? '';
  const content = text(input.content) ?? '';
  if (result?.detail.type === 'create' || result?.text.startsWith('File created'))
    return fileChange(path, 'add', wholeFile(content, 'add'));
  const diff = recordedDiff(result, [content]);
  return diff ? fileChange(path, 'update', diff) : writtenWhole(path, content);
}
