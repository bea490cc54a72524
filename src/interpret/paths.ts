// Paths as threads spell them, on any system.

import path from 'node:path';

/** From a root, a drive, the home, or a variable such as `$TMPDIR`. */
const ABSOLUTE = /^(?:[\\/]|[a-z]:|~|\$)/i;

export const isAbsolute = (file: string): boolean => ABSOLUTE.test(file);

const tidied = (file: string): string =>
  path.posix.normalize(file.replace(/^\\\\\?\\/, '').replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');

/** Undefined when it depends on a folder that is not known. */
export function joinPath(folder: string | undefined, file: string): string | undefined {
  if (isAbsolute(file)) return tidied(file);
  return folder === undefined ? undefined : tidied(`${folder}/${file}`);
}

/** Equal for two spellings of one path. Windows ignores case, and WSL has its drives under `/mnt`. */
function comparable(file: string): string {
  const plain = file.replace(/^\/mnt\/([a-z])(?=\/)/, '$1:').normalize();
  return /^[a-z]:/i.test(plain) ? plain.toLowerCase() : plain;
}

/** The folder that a thread ran in. */
export class Root {
  private readonly folder: string;

  constructor(cwd: string | undefined) {
    this.folder = tidied(cwd ?? '.');
  }

  get isOnWindows(): boolean {
    return /^[a-z]:/i.test(this.folder);
  }

  /** From the root, if it lies below. A path that climbs out keeps its `..`, and so names no folder above. */
  relative(given: string): string {
    const file = tidied(given);
    if (comparable(file) === comparable(this.folder)) return '.';
    const start = file.slice(0, this.folder.length + 1);
    return comparable(start) === comparable(`${this.folder}/`) ? file.slice(start.length) : file;
  }

  /** The same for every spelling of one file. */
  identify(file: string): string {
    return comparable(joinPath(this.folder, file) ?? file);
  }
}
