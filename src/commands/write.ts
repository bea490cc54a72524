// Writes a file whole or not at all, and never into Codex's stores or over an input.

import { randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { reasonOf, ThreadreelError } from '../common/errors.js';
import { uninterrupted } from '../common/interrupts.js';
import type { Sources } from '../pipeline/sources.js';
import { findHome } from '../sources/codex/ingest/home.js';
import { ROLLOUT_FOLDERS } from '../sources/codex/ingest/rollout-files.js';

type Piece = string | Uint8Array;

const STORE_NAME = /^rollout-.*\.json$|\.jsonl(?:\.zst)?$|\.sqlite(?:-\w+)?$/i;

export const TEMPORARY_NAME = /^\.threadreel-[0-9a-f]{12}\.tmp$/;

/** With links resolved as far as the path exists. */
function realPath(file: string): string {
  const absolute = path.resolve(file);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return path.dirname(absolute) === absolute
    ? absolute
    : path.join(realPath(path.dirname(absolute)), path.basename(absolute));
}

function isWithin(file: string, folder: string): boolean {
  const relative = path.relative(realPath(folder), file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

function writePieces(file: string, pieces: Piece[], flags: string, mode?: number): void {
  const descriptor = openSync(file, flags, mode);
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

export class Writer {
  constructor(
    private readonly sources: Sources,
    private readonly ruleFiles: string[] = [],
  ) {}

  /** Call it before long work too, so that a wrong path fails at once. */
  checkPlace(file: string): string {
    const real = realPath(file);
    const chosen = findHome(this.sources.options).path;
    const homes = [chosen, ...this.sources.homes];
    // Codex keeps checkouts of the user's own projects under `worktrees`.
    const isInHome = isWithin(real, chosen) && !isWithin(real, path.join(chosen, 'worktrees'));
    if (isInHome || homes.some((home) => ROLLOUT_FOLDERS.some((folder) => isWithin(real, path.join(home, folder))))) {
      throw new ThreadreelError(
        `${file} is inside the Codex home, which threadreel only reads. Pass another place with -o.`,
      );
    }
    if (
      [...this.sources.inputs, ...this.ruleFiles].some((input) => realPath(input) === real) ||
      STORE_NAME.test(path.basename(real))
    ) {
      throw new ThreadreelError(
        `${file} is an input, or is named like one of Codex’s stores. Pass another name with -o.`,
      );
    }
    return real;
  }

  /** Several files appear together, or none does. */
  async write(...files: [file: string, pieces: Piece[]][]): Promise<void> {
    const staged: [temporary: string, real: string][] = [];
    let current = '';
    await uninterrupted(() => {
      try {
        for (const [file, pieces] of files) {
          current = file;
          const existing = statSync(file, { throwIfNoEntry: false });
          // A device or a pipe cannot be replaced.
          if (existing && !existing.isFile()) writePieces(file, pieces, 'w');
          else {
            const real = this.checkPlace(file);
            const temporary = path.join(path.dirname(real), `.threadreel-${randomBytes(6).toString('hex')}.tmp`);
            mkdirSync(path.dirname(real), { recursive: true });
            staged.push([temporary, real]);
            writePieces(temporary, pieces, 'wx', existing?.mode);
          }
        }
        for (const [temporary, real] of staged) renameSync(temporary, real);
      } catch (error) {
        for (const [temporary] of staged) if (existsSync(temporary)) rmSync(temporary);
        throw error instanceof ThreadreelError
          ? error
          : new ThreadreelError(`Cannot write ${current}: ${reasonOf(error)}. Pass another place with -o.`);
      }
    });
  }
}
