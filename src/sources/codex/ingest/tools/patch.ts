// File changes, from the patch that the model wrote or from what Codex says it applied.

import type { FileChange } from '../../../../model/thread.js';
import { type Json, object, objects, text } from '../../../storage/json.js';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+?)\r?$/;
const MOVE_HEADER = /^\*\*\* Move to: (.+?)\r?$/;
/** The shell may be told to change folder first. A heredoc that lacks its closing word still ends with the input. */
const APPLIER = /^\s*(?:cd\s+("[^"]*"|'[^']*'|\S+)\s*(?:&&|;|\n)\s*)?apply_?patch\s*(?:<<-?\s*\S+\s+|["'])$/;
const PIPED_APPLIER = /^\s*(?:\S+\s*)?\|\s*apply_?patch\s*$/;
const FROM_CAT = /^\s*cat\s*<<\S+\s*\|\s*apply_?patch\s+$/;
const CLOSING_WORD = /^\s*(?:[\w"']+\s*)?$/;
const PATCH_END = '*** End Patch';

function countLines(diff: string, sign: string): number {
  let count = diff.startsWith(sign) ? 1 : 0;
  for (let at = diff.indexOf(`\n${sign}`); at >= 0; at = diff.indexOf(`\n${sign}`, at + 2)) count++;
  return count;
}

function fileChange(
  path: string,
  change: FileChange<string>['change'],
  diff: string,
  movedTo?: string,
): FileChange<string> {
  const removed = change === 'delete' && diff === '' ? undefined : countLines(diff, '-');
  return { path, change, movedTo, diff, added: countLines(diff, '+'), removed };
}

export const isPatcher = (program: string): boolean => /^apply_?patch$/.test(program);

/** The patch in a shell command that does nothing else, and the folder that the command changes to first. */
export function patchInCommand(command: unknown, line: string): { patch: string; folder?: string } | undefined {
  if (Array.isArray(command) && isPatcher(String(command[0])) && text(command[1])) return { patch: command[1] };
  const start = line.indexOf('*** Begin Patch');
  const end = line.lastIndexOf(PATCH_END) + PATCH_END.length;
  if (start < 0 || end < start) return undefined;
  const before = line.slice(0, start);
  const patch = line.slice(start, end);
  const after = line.slice(end);
  // Between two patches stands more of the command.
  if (patch.slice(0, -1).includes(`\n${PATCH_END}`)) return undefined;
  const isFed = (APPLIER.test(before) || FROM_CAT.test(before)) && CLOSING_WORD.test(after);
  const isPiped = /^\s*@["']\s+$/.test(before) && PIPED_APPLIER.test(after);
  return isFed || isPiped ? { patch, folder: APPLIER.exec(before)?.[1]?.replace(/^["']|["']$/g, '') } : undefined;
}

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

/** For a patch that is one part of a command. The exit code is the last part's, so only the receipt tells. */
export function changesByCommand(patch: string, output: string): FileChange<string>[] {
  const listed = output.includes('Success. Updated the following files')
    ? output.match(/(?<=^[AMD] ).*?(?=\r?$)/gm)
    : undefined;
  const isRefused =
    /^(?:apply_patch\b|Invalid patch|Failed to find|Invalid Context)|apply_?patch: (?:command )?not found/m.test(
      output,
    );
  return parsePatch(patch).map((file) => {
    const isListed = listed?.some((name) => name.endsWith(file.movedTo ?? file.path));
    return { ...file, applied: isListed ? 'yes' : isRefused ? 'no' : 'unknown' };
  });
}

function wholeFile(content: string, change: 'add' | 'delete'): string {
  if (content === '') return '';
  const lines = content.replace(/\n$/, '').split('\n');
  const [range, sign] = change === 'add' ? [`-0,0 +1,${lines.length}`, '+'] : [`-1,${lines.length} +0,0`, '-'];
  return `@@ ${range} @@\n${sign}${lines.join(`\n${sign}`)}`;
}

function decodeChange(path: string, kind: Json, content: string): FileChange<string> {
  if (kind.type === 'add' || kind.type === 'delete') return fileChange(path, kind.type, wholeFile(content, kind.type));
  const hunks = content
    .replace(/^--- .*\n\+\+\+ .*\n/, '')
    .replace(/\n\nMoved to: [^\n]*$/, '')
    .replace(/\n$/, '');
  return fileChange(path, 'update', hunks, text(kind.move_path ?? kind.movePath));
}

/** A map by path in rollouts, and an array in the API. */
export function decodeChanges(changes: unknown): FileChange<string>[] {
  if (Array.isArray(changes))
    return objects(changes).map(({ path, kind, diff }) =>
      decodeChange(text(path) ?? '', object(kind), text(diff) ?? ''),
    );
  return Object.entries(object(changes)).map(([path, value]) => {
    const kind = object(value);
    return decodeChange(path, kind, text(kind.unified_diff ?? kind.content) ?? '');
  });
}
