// Paths of this machine, and of others.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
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

/** From a root, a drive, the home, or a variable such as `$TMPDIR`. */
export const isAbsolute = (file: string): boolean => /^(?:[\\/]|[a-z]:|~|\$)/i.test(file);

/** Also without the prefix of Windows' long paths: `\\?\C:\` for a drive, and `\\?\UNC\host\` for `\\host\`. */
const withSlashes = (file: string): string =>
  file.replace(/^\\\\\?\\(UNC\\)?/, (_, share) => (share ? '//' : '')).replaceAll('\\', '/');

export const tidiedPath = (file: string): string => path.posix.normalize(withSlashes(file)).replace(/(?<=.)\/$/, '');

/** For paths as any system spells them. Undefined when it depends on a folder that is not known. */
export function joinPath(folder: string | undefined, file: string): string | undefined {
  if (isAbsolute(file)) return tidiedPath(file);
  return folder === undefined ? undefined : tidiedPath(`${folder}/${file}`);
}

/** Equal for two spellings of one path, and ends in a slash. Windows ignores case, and WSL has its drives in `/mnt`. */
export function comparablePath(file: string): string {
  const plain = withSlashes(file)
    .replace(/^\/\//, '/')
    .replace(/\/*$/, '/')
    .replace(/^\/mnt\/([a-z])\//, '$1:/')
    .normalize();
  return /^[a-z]:/i.test(plain) ? plain.toLowerCase() : plain;
}

export const isInside = (folder: string | undefined, root: string): boolean =>
  folder !== undefined && comparablePath(folder).startsWith(comparablePath(root));

/** A shell leaves `~` alone in quotes and after `=`. */
export const withHomeExpanded = (folder: string): string => folder.replace(/^~(?=$|[\\/])/, () => homedir());

/** Sorted. A folder that is missing or cannot be read has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
