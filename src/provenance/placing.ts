// From a path in a thread to the same file's path in the repository. The thread may have run in another clone.

import { comparablePath, isFolder, joinPath } from '../common/paths.js';

/** Undefined for a file outside the repository. */
export type Placer = (file: string) => string | undefined;

const ON_WINDOWS = /^(?:[a-z]:|\/mnt\/[a-z]\/)/i;

function below(file: string, root: string): string | undefined {
  if (!comparablePath(file).startsWith(comparablePath(root))) return undefined;
  const depth = comparablePath(file).split('/').length - comparablePath(root).split('/').length;
  return depth ? file.split('/').slice(-depth).join('/').normalize() : undefined;
}

export class Places {
  /** By their lower case, since Windows lets a thread spell a name in any. */
  private readonly tracked: Map<string, string>;
  private readonly worktrees: string[];

  constructor(worktrees: string[], tracked: string[]) {
    this.worktrees = worktrees.toSorted((a, b) => b.length - a.length);
    this.tracked = new Map(tracked.map((name) => [name.normalize().toLowerCase(), name]));
  }

  /** `files` are all that the thread changed. */
  placerFor(cwd: string | undefined, files: string[]): Placer {
    const folder = joinPath('/', cwd ?? '/') as string;
    const whole = (file: string): string => joinPath(folder, file) as string;
    const isHere = isFolder(folder) && this.worktrees.some((root) => below(`${folder}/file`, root));
    const roots = isHere ? this.worktrees : [this.likeliestRoot(folder, files.map(whole)), ...this.worktrees];
    return (file) => {
      const name = roots.map((root) => below(whole(file), root)).find(Boolean);
      const spelled = name && this.tracked.get(name.toLowerCase());
      return spelled && (ON_WINDOWS.test(folder) || spelled.normalize() === name) ? spelled : name;
    };
  }

  /** No record names a clone's root. It is the thread's folder or one above: that from which most files are known. */
  private likeliestRoot(folder: string, files: string[]): string {
    const parts = folder.split('/');
    const roots = parts.map((_, index) => parts.slice(0, parts.length - index).join('/'));
    const known = (root: string): number =>
      [...new Set(files)].filter((file) => this.tracked.has(below(file, root)?.toLowerCase() ?? '')).length;
    const counts = roots.map(known);
    return roots[counts.indexOf(Math.max(...counts))] ?? folder;
  }
}
