// File changes, from the patch that the model wrote or from what Codex says it applied.

import type { FileChange } from '../../../../model/thread.js';
import { fileChange, parsePatch, wholeFile } from '../../../file-changes.js';
import { type Json, object, objects, text } from '../../../storage/json.js';

/** The shell may be told to change folder first. A heredoc that lacks its closing word still ends with the input. */
const APPLIER = /^\s*(?:cd\s+("[^"]*"|'[^']*'|\S+)\s*(?:&&|;|\n)\s*)?apply_?patch\s*(?:<<-?\s*\S+\s+|["'])$/;
const PIPED_APPLIER = /^\s*(?:\S+\s*)?\|\s*apply_?patch\s*$/;
const FROM_CAT = /^\s*cat\s*<<\S+\s*\|\s*apply_?patch\s+$/;
const CLOSING_WORD = /^\s*(?:[\w"']+\s*)?$/;
const PATCH_END = '*** End Patch';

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
