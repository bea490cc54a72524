// Lists threads, newest first, reading as little of each as will do.

import { ThreadreelError } from '../../../common/errors.js';
import { folded } from '../../../common/fold.js';
import { timeOfId } from '../../../common/ids.js';
import { titleLine } from '../../../common/wording.js';
import { type Match, Search } from '../../../library/search.js';
import type { ThreadInfo, ThreadStatus } from '../../../model/thread.js';
import type { StoredRecord } from '../entry.js';
import { currentFile, type Directory, isArchived, type ThreadRef } from './directory.js';
import { mergeThread } from './thread.js';
import { chooseTitle } from './title.js';

/** A thread as `list` shows it. Not redacted. */
export type ThreadSummary = Pick<
  ThreadInfo<string>,
  'id' | 'title' | 'status' | 'archived' | 'parentId' | 'forkedFromId' | 'createdAt' | 'updatedAt' | 'cwd' | 'branch'
>;

export interface Filters {
  /** Words that the title, first prompt, folder or branch must all hold, in any case. */
  search?: string;
  /** Words, and phrases in quotes, that the prompts, answers, commands and changed paths must hold between them. */
  grep?: string;
  /** Threads that ran in this folder or below it. An absolute path. */
  cwd?: string;
  /** Threads active since this time, in milliseconds since the epoch. */
  since?: number;
  limit?: number;
  archived?: boolean;
  /** Also sub-agents, reviewers and Codex's internal threads. */
  children?: boolean;
}

const HEAD_BYTES = 192 * 1024;
const TAIL_BYTES = [2048, 64 * 1024, 1024 * 1024];
/** In a list longer than this, a catalog row is taken at its word. */
const LONG_LIST = 1000;
const NAMED_TIME = /^rollout-(\d{4}-\d\d-\d\d)(?:T(\d\d)-(\d\d)-(\d\d))?/;

function lastActive(ref: ThreadRef, directory: Directory): number {
  if (ref.row?.updatedAt) return ref.row.updatedAt;
  const file = currentFile(ref);
  const [, day, hours = '00', minutes = '00', seconds = '00'] = NAMED_TIME.exec(file?.name ?? '') ?? [];
  const begun = timeOfId(file?.rolloutId ?? ref.id) ?? (Date.parse(`${day}T${hours}:${minutes}:${seconds}`) || 0);
  return (file && directory.reader.lastWrite(file)) ?? begun;
}

function statusOfTail(records: StoredRecord[]): ThreadStatus | undefined {
  for (const entry of records.flatMap(({ entries }) => entries).reverse()) {
    if (entry.type === 'turn-end' || entry.type === 'rollback' || (entry.type === 'reply' && !entry.reply.phase))
      return 'complete';
    if (['turn-start', 'call', 'result', 'reply'].includes(entry.type) || (entry.type === 'prompt' && !entry.injected))
      return 'incomplete';
  }
  return undefined;
}

function statusFromEnd(ref: ThreadRef, directory: Directory): ThreadStatus | undefined {
  const file = currentFile(ref);
  for (const bytes of TAIL_BYTES) {
    const records = file && directory.reader.tail(file, bytes);
    const status = records && statusOfTail(records);
    if (status || !records) return status;
  }
  return undefined;
}

function fromCatalog(ref: ThreadRef, status: ThreadStatus): ThreadSummary {
  const { parentId, forkedFromId, createdAt, updatedAt, cwd, branch, agentName } = ref.row ?? {};
  const { title } = chooseTitle({ ref, turns: [], agentName, createdAt });
  return {
    id: ref.id,
    title: titleLine(title),
    status,
    archived: isArchived(ref),
    parentId,
    forkedFromId,
    createdAt,
    updatedAt,
    cwd,
    branch,
  };
}

export function summarize(ref: ThreadRef, directory: Directory, quickly = false): ThreadSummary {
  const [file] = ref.files;
  // The API lists a thread without saying how its last turn ended.
  if (directory.stores.fetched) return fromCatalog(ref, 'complete');
  try {
    const trusted = quickly && ref.row && ref.files.length < 2 && !(file && directory.reader.mayBeFork(file));
    const quickStatus = trusted ? (file ? statusFromEnd(ref, directory) : 'metadata-only') : undefined;
    if (quickStatus) return fromCatalog(ref, quickStatus);
    const { thread: merged, whole } = mergeThread(ref, directory, { headBytes: HEAD_BYTES });
    const { id, title, archived, parentId, forkedFromId, createdAt, cwd, branch } = merged.thread;
    const status = whole
      ? merged.thread.status
      : (statusFromEnd(ref, directory) ?? mergeThread(ref, directory).thread.thread.status);
    const updatedAt = lastActive(ref, directory) || merged.thread.updatedAt;
    return { id, title: titleLine(title), status, archived, parentId, forkedFromId, createdAt, updatedAt, cwd, branch };
  } catch (error) {
    // One unreadable file must not hide the other threads. Exporting it says what is wrong.
    if (error instanceof ThreadreelError || (error as NodeJS.ErrnoException).code)
      return fromCatalog(ref, 'metadata-only');
    throw error;
  }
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

export const isInside = (folder: string | undefined, root: string): boolean =>
  folder !== undefined && comparable(folder).startsWith(comparable(root));

function matches(ref: ThreadRef, directory: Directory, { search, cwd, children }: Filters): boolean {
  const facts = ref.row ?? (children && !cwd ? undefined : directory.header(ref));
  if (!children && facts && facts.role !== 'main') return false;
  if (!search && !cwd) return true;
  const summary = ref.row ? undefined : summarize(ref, directory);
  if (cwd && !isInside(facts?.cwd ?? summary?.cwd, cwd)) return false;
  const haystack = folded(
    [ref.id, ref.name, ref.row?.name, ref.row?.preview, summary?.title, facts?.cwd, facts?.branch].join('\n'),
  );
  return folded(search ?? '')
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

export interface Selection {
  refs: ThreadRef[];
  /** How many more the filters match. Those that would have to be read are counted unread, so this can be too high. */
  more: number;
  exact: boolean;
  /** On the threads that `grep` could not search. */
  warnings: string[];
}

function newestFirst(directory: Directory, { since = 0, archived }: Filters): ThreadRef[] {
  return [...directory.threads.values()]
    .filter((ref) => archived || !isArchived(ref))
    .map((ref) => ({ ref, at: lastActive(ref, directory) }))
    .filter(({ at }) => at >= since)
    .sort((a, b) => b.at - a.at || (a.ref.id < b.ref.id ? 1 : -1))
    .map(({ ref }) => ref);
}

export function selectThreads(directory: Directory, filters: Filters): Selection {
  const { limit = Number.POSITIVE_INFINITY, grep } = filters;
  const search = grep === undefined ? undefined : new Search(grep, directory);
  const selection: Selection = { refs: [], more: 0, exact: true, warnings: search?.warnings ?? [] };
  for (const ref of newestFirst(directory, filters)) {
    const full = selection.refs.length >= limit;
    if (full && (!ref.row || search)) selection.exact = false;
    else if (!matches(ref, directory, filters) || search?.matchesIn(ref).length === 0) continue;
    if (full) selection.more++;
    else selection.refs.push(ref);
  }
  return selection;
}

/** Each thread that the filters match, as soon as it has been searched. Most have no matches. */
export function* searchThreads(
  directory: Directory,
  filters: Filters,
  search: Search,
): Generator<[ThreadRef, Match[]]> {
  for (const ref of newestFirst(directory, filters))
    if (matches(ref, directory, filters)) yield [ref, search.matchesIn(ref)];
}

export const summarizeAll = (refs: ThreadRef[], directory: Directory): ThreadSummary[] =>
  refs.map((ref) => summarize(ref, directory, refs.length > LONG_LIST));
