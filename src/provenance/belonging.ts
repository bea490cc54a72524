// Which threads belong to a repository. A moved or freshly cloned one still finds them.

import { ensured, present } from '../common/lists.js';
import { comparablePath, isInside } from '../common/paths.js';
import type { Origin } from '../model/material.js';
import type { Repository } from './repository.js';

/** The same for every way to spell one remote. */
export function comparableRemote(address: string): string {
  const hasScheme = /^[\w+]+:\/\//.test(address);
  const place = address
    .trim()
    .replace(/^[\w+]+:\/\//, '')
    .replace(/^[^/]*@/, '');
  return (hasScheme ? place.replace(/^([^/:]+):\d+/, '$1') : place.replace(/:\/?/, '/'))
    .replace(/(?:\.git)?\/*$/, '')
    .replace(/^(?:www|ssh)\./, '')
    .toLowerCase();
}

export function belongingAmong(origins: Origin[], repository: Repository): Set<Origin> {
  const worktrees = repository.worktrees();
  const remotes = new Set(repository.remotes().map(comparableRemote));
  const commits = repository.knownCommits(present(origins.map(({ commit }) => commit)));
  const remoteOf = ({ remote }: Origin): string | undefined => remote && comparableRemote(remote);
  const sure = new Set(
    origins.filter(
      (origin) =>
        worktrees.some((worktree) => isInside(origin.cwd, worktree)) ||
        commits.has(origin.commit ?? '') ||
        remotes.has(remoteOf(origin) ?? ''),
    ),
  );
  // Histories get rewritten, and early threads have no remote yet.
  const remotesByFolder = new Map<string, Set<string | undefined>>();
  for (const origin of sure)
    if (origin.cwd) ensured(remotesByFolder, comparablePath(origin.cwd), () => new Set()).add(remoteOf(origin));
  function isNeighbour(origin: Origin): boolean {
    const others = origin.cwd ? remotesByFolder.get(comparablePath(origin.cwd)) : undefined;
    if (!others) return false;
    return !origin.remote || others.has(remoteOf(origin)) || present([...others]).length === 0;
  }
  return new Set(origins.filter((origin) => sure.has(origin) || isNeighbour(origin)));
}
