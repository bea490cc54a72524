// Writes a file whole or not at all, and never at a place that is guarded.

import { randomBytes } from 'node:crypto';
import { closeSync, fchmodSync, mkdirSync, openSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { reasonOf, ThreadreelError } from './errors.js';
import { uninterrupted } from './interrupts.js';
import { isFolder, realPath } from './paths.js';
import { removeFile } from './remove.js';
import { renameFile } from './rename.js';

type Piece = string | Uint8Array;

export const TEMPORARY_NAME = /^\.threadreel-[0-9a-f]{12}\.tmp$/;

/** Windows' `/dev/null`. Node would make a file of that name, which Explorer cannot delete. */
const isWindowsNull = (file: string): boolean => process.platform === 'win32' && /^nul$/i.test(path.basename(file));

function writePieces(file: string, pieces: Piece[], flags: string, mode?: number): void {
  const descriptor = openSync(file, flags, mode);
  try {
    // The umask has taken bits off the mode.
    if (mode !== undefined) fchmodSync(descriptor, mode);
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

export class Writer {
  /** `guards` says why nothing may be written at a real path, if that is so. It completes "FILE …". */
  constructor(private readonly guards: (file: string) => string | undefined) {}

  /** Call it before long work too, so that a wrong path fails at once. */
  checkPlace(file: string): string {
    const real = realPath(file);
    const reason = this.guards(real);
    if (reason) throw new ThreadreelError(`${file} ${reason}. Pass another place with -o.`);
    return real;
  }

  /** Several files appear together, or none does. */
  async write(...files: [file: string, pieces: Piece[]][]): Promise<void> {
    const staged: [temporary: string, real: string, file: string][] = [];
    let current = '';
    await uninterrupted(() => {
      try {
        for (const [file, pieces] of files) {
          current = file;
          if (isWindowsNull(file)) continue;
          const existing = statSync(file, { throwIfNoEntry: false });
          // A device or a pipe cannot be replaced.
          if (existing && !existing.isFile()) writePieces(file, pieces, 'w');
          else {
            const real = this.checkPlace(file);
            const temporary = path.join(path.dirname(real), `.threadreel-${randomBytes(6).toString('hex')}.tmp`);
            // Windows refuses to make the root of a drive, though it is there.
            if (!isFolder(path.dirname(real))) mkdirSync(path.dirname(real), { recursive: true });
            staged.push([temporary, real, file]);
            writePieces(temporary, pieces, 'wx', existing?.mode);
          }
        }
        for (const [temporary, real, file] of staged) {
          current = file;
          renameFile(temporary, real);
        }
      } catch (error) {
        for (const [temporary] of staged) removeFile(temporary);
        throw error instanceof ThreadreelError
          ? error
          : new ThreadreelError(`Cannot write ${current}: ${reasonOf(error)}. Pass another place with -o.`);
      }
    });
  }
}
