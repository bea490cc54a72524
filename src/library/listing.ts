// Lists threads, newest first, reading as little of each as will do.

import { folded } from '../common/fold.js';
import { present } from '../common/lists.js';
import { isInside } from '../common/paths.js';
import type { ThreadSummary } from '../model/material.js';
import type { Home, StoredThread } from '../sources/source.js';
import { Search } from './search.js';

export interface Filters {
  /** Words that the title, first prompt, folder or branch must all hold, in any case. */
  search?: string;
  /** Words, and phrases in quotes, that the prompts, answers, commands and changed paths must hold between them. */
  grep?: string;
  /** Threads that ran in this folder or below it. An absolute path. */
  cwd?: string;
  /** Threads active since this time, in milliseconds since the epoch. */
  since?: number;
  /** Threads that ran on this branch. */
  branch?: string;
  limit?: number;
  archived?: boolean;
  /** Also sub-agents, reviewers and an agent's internal threads. */
  children?: boolean;
}

/** `among` has the ids of the threads that pass the filters which the library cannot judge. */
type Narrowed = Filters & { among?: Set<string> };

export interface Listing {
  threads: StoredThread[];
  /** How many more the filters match. Those that would have to be read are counted unread, so this can be too high. */
  more: number;
  exact: boolean;
  /** On the threads that `grep` could not search. */
  warnings: string[];
}

/** In a list longer than this, an index is taken at its word. */
const LONG_LIST = 1000;

function matches(thread: StoredThread, { search, cwd, branch, children }: Filters): boolean {
  if (!children && !thread.isMain()) return false;
  if (branch !== undefined && !thread.origin().branches?.includes(branch)) return false;
  if (!search && !cwd) return true;
  const keywords = thread.keywords();
  if (cwd && !isInside(keywords.cwd, cwd)) return false;
  const haystack = folded(keywords.texts.join('\n'));
  return folded(search ?? '')
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

function newestFirst(homes: Home[], { since = 0, archived, among }: Narrowed): StoredThread[] {
  return homes
    .flatMap((home) => home.threads())
    .filter((thread) => (among ? among.has(thread.id) : archived || !thread.archived))
    .map((thread) => ({ thread, at: thread.lastActive() }))
    .filter(({ at }) => at >= since)
    .sort((a, b) => b.at - a.at || (a.thread.id < b.thread.id ? 1 : -1))
    .map(({ thread }) => thread);
}

export async function selectThreads(homes: Home[], filters: Narrowed): Promise<Listing> {
  const { limit = Number.POSITIVE_INFINITY, grep } = filters;
  const search = grep === undefined ? undefined : new Search(grep, homes);
  const listing: Listing = { threads: [], more: 0, exact: true, warnings: search?.warnings ?? [] };
  for (const thread of newestFirst(homes, filters)) {
    const isFull = listing.threads.length >= limit;
    if (isFull && (!thread.isIndexed || search)) listing.exact = false;
    else if (!matches(thread, filters)) continue;
    else if (search && (await search.matchesIn(thread)).length === 0) continue;
    if (isFull) listing.more++;
    else listing.threads.push(thread);
  }
  return listing;
}

/** The threads that the filters match, apart from `grep` and `limit`. Each is looked at only when it is reached. */
export function* candidates(homes: Home[], filters: Narrowed): Generator<StoredThread> {
  for (const thread of newestFirst(homes, filters)) if (matches(thread, filters)) yield thread;
}

export const summarizeAll = (threads: StoredThread[]): ThreadSummary[] =>
  threads.map((thread) => thread.summary(threads.length > LONG_LIST));

/** On the stores that could not be read. */
export const notesOf = (homes: Home[]): string[] =>
  homes.flatMap(({ notes, passedOver }) => present([...notes.map(({ message }) => message), passedOver]));
