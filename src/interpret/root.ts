import { comparablePath, joinPath, tidiedPath } from '../common/paths.js';

/** The folder that a thread ran in. */
export class Root {
  private readonly folder: string;
  private readonly comparable: string;

  constructor(cwd: string | undefined) {
    this.folder = tidiedPath(cwd ?? '.');
    this.comparable = comparablePath(this.folder);
  }

  get isOnWindows(): boolean {
    return /^[a-z]:/i.test(this.folder);
  }

  /** From the root, if it lies below. A path that climbs out keeps its `..`, and so names no folder above. */
  relative(given: string): string {
    const file = tidiedPath(given);
    if (comparablePath(file) === this.comparable) return '.';
    const start = file.slice(0, this.folder.length + 1);
    return start.endsWith('/') && comparablePath(start) === this.comparable ? file.slice(start.length) : file;
  }

  /** The same for every spelling of one file. */
  identify(file: string): string {
    return comparablePath(joinPath(this.folder, file) ?? file);
  }
}
