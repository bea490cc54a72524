// Some releases of Node on Windows let `rmSync` pass over a path that is not ASCII, in silence. These calls do not.

import { readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from './errors.js';

/** On Windows, a virus scanner or an indexer holds a new file for a moment. */
const PATIENCE_MS = 2000;
const RETRY_MS = 20;

const isHeld = (error: unknown): boolean => codeOf(error) === 'EBUSY' || codeOf(error) === 'EPERM';

/** What is not there is no error. */
function patiently(remove: () => void, patienceMs: number): void {
  for (const deadline = Date.now() + patienceMs; ; ) {
    try {
      remove();
      return;
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return;
      if (!isHeld(error) || Date.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export function removeFile(file: string, patienceMs: number = PATIENCE_MS): void {
  patiently(() => unlinkSync(file), patienceMs);
}

/** For a folder of threadreel's own, which holds only files. */
export function removeFolder(folder: string, patienceMs: number = PATIENCE_MS): void {
  patiently(() => {
    for (const name of readdirSync(folder)) removeFile(path.join(folder, name), patienceMs);
    rmdirSync(folder);
  }, patienceMs);
}
