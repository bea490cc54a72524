// Files in the user's configuration folder. They hold the very words that were masked, so only the user may read them.

import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf, reasonOf, ThreadreelError } from './errors.js';
import { isFolder } from './paths.js';
import { removeFolder } from './remove.js';
import { renameFile } from './rename.js';

/** A change takes milliseconds, so a lock this old belongs to a program that was killed. */
const STALE_LOCK_MS = 3000;
const RETRY_MS = 15;

/** A link that leads nowhere may stand for a disk that is not mounted, so it is never taken for no file. */
export function isAbsent(file: string): boolean {
  if (existsSync(file)) return false;
  let missing = file;
  while (!existsSync(path.dirname(missing)) && missing !== path.dirname(missing)) missing = path.dirname(missing);
  if (isFolder(path.dirname(missing)) && lstatSync(missing, { throwIfNoEntry: false }))
    throw new ThreadreelError(
      `${missing} is a link to a place that is gone, so your rules and saved edits cannot be ` +
        `read. Mend the link, or remove it.`,
    );
  return true;
}

/** Undefined only when there is no such file. One that cannot be read is never taken for absent. */
export function readPrivate(file: string): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if ((codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') && isAbsent(file)) return undefined;
    const reason = error instanceof TypeError ? 'it is not UTF-8 text' : reasonOf(error);
    throw new ThreadreelError(`Cannot read ${file}: ${reason}. Mend the file, or move it away.`);
  }
}

async function lock(folder: string): Promise<void> {
  for (;;) {
    try {
      return mkdirSync(folder);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      const lockedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - lockedAt) > STALE_LOCK_MS) removeFolder(folder);
      else await setTimeout(RETRY_MS);
    }
  }
}

/** Replaces the file whole or not at all. `change` sees the latest content, and no other program writes meanwhile. */
export async function changePrivate(given: string, change: (content: string | undefined) => string): Promise<void> {
  const file = existsSync(given) ? realpathSync(given) : given;
  const held = `${file}.lock`;
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    await lock(held);
    try {
      const draft = path.join(held, 'draft');
      writeFileSync(draft, change(readPrivate(file)), { mode: 0o600, flush: true });
      renameFile(draft, file);
    } finally {
      removeFolder(held);
    }
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new ThreadreelError(
      `Cannot save ${given}: ${reasonOf(error)}. It is unchanged. ` +
        'Make room there, or set XDG_CONFIG_HOME to another folder.',
    );
  }
}
