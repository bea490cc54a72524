// Paths of this machine, and of others.

import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

export const isFolder = (folder: string): boolean => {
  try {
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
};

/** With links resolved as far as the path exists. */
export function realPath(file: string): string {
  const absolute = path.resolve(file);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return path.dirname(absolute) === absolute
    ? absolute
    : path.join(realPath(path.dirname(absolute)), path.basename(absolute));
}

/** For a real path of this machine. */
export function isWithin(file: string, folder: string): boolean {
  const relative = path.relative(realPath(folder), file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

function comparable(folder: string): string {
  const plain = folder
    .replace(/^\\\\\?\\/, '')
    .replaceAll('\\', '/')
    .replace(/^\/mnt\/([a-z])\//, '$1:/')
    .replace(/\/*$/, '/')
    .normalize();
  return /^[a-z]:/i.test(plain) ? plain.toLowerCase() : plain;
}

/** For folders as any system spells them. */
export const isInside = (folder: string | undefined, root: string): boolean =>
  folder !== undefined && comparable(folder).startsWith(comparable(root));
