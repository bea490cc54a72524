// The filters that need a repository, as a set of threads that the library can go by.

import { present } from '../common/lists.js';
import { tracedFile } from '../provenance/lines.js';
import { rangeOf } from '../provenance/range.js';
import type { Home } from '../sources/source.js';
import { creditRange } from './range.js';
import type { Where } from './trace.js';
import { isUnder, trace, whereOf } from './trace.js';

export interface GitFilters {
  /** Threads that changed this file, or a file in this folder. */
  file?: string;
  /** Threads with credit in this commit or range. */
  commit?: string;
  /** A folder in the repository. Default: the current one. */
  repository?: string;
}

async function threadsThatChanged(where: Where, file: string): Promise<string[]> {
  const path = where.repository.pathOf(file);
  const names = tracedFile(where.repository, path)?.names ?? [path];
  const { deeds } = await trace(where, names, undefined);
  const changes = deeds.filter(({ change, author }) => change && !author.isInherited);
  return changes
    .filter(({ path: from, movedTo }) => names.some((name) => isUnder(from, name) || isUnder(movedTo, name)))
    .map(({ author }) => author.threadId);
}

async function threadsWithCredit(where: Where, commit: string): Promise<string[]> {
  const { authors } = await creditRange(where, rangeOf(where.repository, commit));
  return [...authors].map(({ threadId }) => threadId);
}

/** The ids of the threads that pass them. */
export async function passingGitFilters(
  { file, commit, repository = '.' }: GitFilters,
  homes: Home[],
  onProgress?: Where['onProgress'],
): Promise<Set<string>> {
  const where = whereOf(repository, homes, onProgress);
  const [first = [], second = first] = present([
    file !== undefined && (await threadsThatChanged(where, file)),
    commit !== undefined && (await threadsWithCredit(where, commit)),
  ]);
  const both = new Set(second);
  return new Set(first.filter((id) => both.has(id)));
}
