// Some releases of Node on Windows let `rmSync` pass over a path that is not ASCII, in silence. These calls do not.

import { readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from './errors.js';

/** A file that is not there is no error. */
export function removeFile(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** For a folder of threadreel's own, which holds only files. */
export function removeFolder(folder: string): void {
  try {
    for (const name of readdirSync(folder)) removeFile(path.join(folder, name));
    rmdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}
