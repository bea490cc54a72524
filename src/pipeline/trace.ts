// Reads the threads that can have written some files, as far as `interpret/`, and keeps only what provenance needs.

import { resolve } from 'node:path';
import { expected } from '../common/errors.js';
import { ensured, present } from '../common/lists.js';

import type { Origin } from '../model/material.js';
import { shortId } from '../model/naming.js';
import { belongingAmong } from '../provenance/belonging.js';
import type { Deed } from '../provenance/deeds.js';
import { deedsIn } from '../provenance/deeds.js';
import { donorsTo } from '../provenance/ledger.js';
import { Places } from '../provenance/placing.js';
import { Repository } from '../provenance/repository.js';
import type { TurnDigest } from '../provenance/turns.js';
import { digestOf } from '../provenance/turns.js';
import type { Home, StoredThread } from '../sources/source.js';
import { interpreted } from './material.js';

/** A folder that is moved into itself would give new names for ever. */
const MOST_MOVES = 8;

export interface Where {
  repository: Repository;
  homes: Home[];
  /** Hears what is being done, in words. */
  onProgress?(words: string): void;
}

/** `folder` is anywhere in the repository. */
export const whereOf = (folder: string, homes: Home[], onProgress?: Where['onProgress']): Where => ({
  repository: new Repository(resolve(folder)),
  homes,
  onProgress,
});

export interface TracedThread {
  stored: StoredThread;
  began: number;
  turns: TurnDigest[];
  deeds: Deed[];
}

export interface Trace {
  /** By id, the oldest first. */
  threads: Map<string, TracedThread>;
  deeds: Deed[];
  /** How many threads belong to the repository, and how many there are. */
  belonging: number;
  looked: number;
  /** On the threads that could not be read. */
  warnings: string[];
}

/** Each main thread of the repository, with its sub-agents. */
function familiesIn({ repository, homes }: Where): { families: Map<StoredThread, StoredThread[]>; looked: number } {
  const families = new Map<StoredThread, StoredThread[]>();
  const all = homes
    .flatMap((home) => home.threads())
    .map((thread): [StoredThread, Origin] => [thread, thread.origin()]);
  const byId = new Map(all.map((entry) => [entry[0].id, entry]));
  const belonging = belongingAmong(
    all.map(([, origin]) => origin),
    repository,
  );
  for (const entry of all) {
    const line = new Set([entry]);
    for (const [, { parentId = '' }] of line) line.add(byId.get(parentId) ?? entry);
    const [main, origin] = [...line].at(-1) ?? entry;
    if (belonging.has(origin)) ensured(families, main, () => []).push(entry[0]);
  }
  return { families, looked: all.filter(([, { parentId }]) => !parentId).length };
}

/** A name can also be a folder's. */
export const isUnder = (path: string | undefined, name: string): boolean =>
  path !== undefined && (name === '' || `${path}/`.startsWith(`${name}/`));

/** What a thread moved to one of these names had another before. */
function earlierNames(deeds: Deed[], names: Set<string>): string[] {
  const moves = deeds.filter(({ movedTo }) => movedTo);
  return moves.flatMap(({ path, movedTo = '' }) =>
    [...names].filter((name) => isUnder(name, movedTo)).map((name) => path + name.slice(movedTo.length)),
  );
}

async function traced(stored: StoredThread, places: Places): Promise<TracedThread> {
  const { thread } = await interpreted(stored, {});
  const deeds = deedsIn(thread, places);
  const turns = thread.turns.map(digestOf);
  return { stored, began: thread.thread.createdAt ?? stored.lastActive(), turns, deeds };
}

/** `names` are paths from the repository's root, as they are or were at `commit`. */
export async function trace(where: Where, given: string[], commit: string | undefined): Promise<Trace> {
  const { repository, onProgress } = where;
  const { families, looked } = familiesIn(where);
  const places = new Places(repository.worktrees(), [
    ...repository.filesAt(commit ?? repository.maybeCommit('HEAD')),
    ...given,
  ]);
  const unread = new Map(families);
  const names = new Set(given);
  const read: TracedThread[] = [];
  const warnings: string[] = [];
  for (let wanted = given, round = 0; wanted.length && round < MOST_MOVES; round++) {
    for (const [index, [main, family]] of [...unread].entries()) {
      onProgress?.(`Looking at thread ${index + 1} of ${families.size}…`);
      if (!family.some((thread) => thread.mayChange(wanted))) continue;
      unread.delete(main);
      try {
        read.push(await traced(main, places));
      } catch (error) {
        warnings.push(`Thread ${shortId(main.id)} could not be read. ${expected(error).message}`);
      }
    }
    const deeds = read.flatMap((thread) => thread.deeds);
    const earlier = [...earlierNames(deeds, names), ...donorsTo(names, deeds)];
    wanted = present([...new Set(earlier)].map((name) => !names.has(name) && name));
    for (const name of wanted) names.add(name);
  }
  read.sort((a, b) => a.began - b.began);
  return {
    threads: new Map(read.map((each) => [each.stored.id, each])),
    deeds: read.flatMap(({ deeds }) => deeds),
    belonging: families.size,
    looked,
    warnings,
  };
}
