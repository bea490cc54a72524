// A thread's line in a list, from as little of its stores as will do.

import { ThreadreelError } from '../../../common/errors.js';
import type { ThreadSummary } from '../../../model/material.js';
import { titleLine } from '../../../model/naming.js';
import type { Thread } from '../../../model/thread.js';
import { CODEX } from '../agent.js';
import type { Entry, StoredRecord } from '../entry.js';
import { timeOfId } from '../ids.js';
import { currentFile, type Directory, isArchived, type ThreadRef } from './directory.js';
import { mergeThread } from './thread.js';
import { chooseTitle } from './title.js';

const HEAD_BYTES = 192 * 1024;
const TAIL_BYTES = [2048, 64 * 1024, 1024 * 1024];
const NAMED_TIME = /^rollout-(\d{4}-\d\d-\d\d)(?:T(\d\d)-(\d\d)-(\d\d))?/;

export function lastActive(ref: ThreadRef, directory: Directory): number {
  if (ref.row?.updatedAt) return ref.row.updatedAt;
  const file = currentFile(ref);
  const [, day, hours = '00', minutes = '00', seconds = '00'] = NAMED_TIME.exec(file?.name ?? '') ?? [];
  const begun = timeOfId(file?.rolloutId ?? ref.id) ?? (Date.parse(`${day}T${hours}:${minutes}:${seconds}`) || 0);
  return (file && directory.reader.lastWrite(file)) ?? begun;
}

type Ending = Pick<ThreadSummary, 'status' | 'endedInError'>;

const NO_TRANSCRIPT: Ending = { status: 'metadata-only' };

const isWork = (entry: Entry): boolean =>
  ['turn-start', 'call', 'result', 'reply'].includes(entry.type) || (entry.type === 'prompt' && !entry.injected);

const isError = (entry: Entry | undefined): boolean => entry?.type === 'item' && entry.item.kind === 'error';

/** Undefined when the records do not reach back far enough to tell. */
function endingOfTail(records: StoredRecord[]): Ending | undefined {
  const isEnd = ({ type }: Entry): boolean => type === 'turn-end' || type === 'rollback';
  const telling = records
    .flatMap(({ entries }) => entries)
    .filter((entry) => isEnd(entry) || isWork(entry) || isError(entry));
  const last = telling.at(-1);
  const before = telling.at(-2);
  if (!last) return undefined;
  if (isError(last)) return { status: 'incomplete', endedInError: true };
  if (last.type !== 'turn-end')
    return { status: isEnd(last) || (last.type === 'reply' && !last.reply.phase) ? 'complete' : 'incomplete' };
  const hasFailed = last.status === 'failed' || (last.status === 'completed' && isError(before));
  return hasFailed ? { status: 'complete', endedInError: true } : before && { status: 'complete' };
}

function endingOf({ thread, turns }: Thread<string>): Ending {
  const last = turns.findLast(({ origin }) => origin === 'own');
  return {
    status: thread.status,
    endedInError: last?.status === 'failed' || last?.items.at(-1)?.kind === 'error' || undefined,
  };
}

function endingFromFile(ref: ThreadRef, directory: Directory): Ending | undefined {
  const file = currentFile(ref);
  for (const bytes of TAIL_BYTES) {
    const records = file && directory.reader.tail(file, bytes);
    const ending = records && endingOfTail(records);
    if (ending || !records) return ending;
  }
  return undefined;
}

function summaryOf(info: Omit<ThreadSummary, keyof Ending>, ending: Ending): ThreadSummary {
  const { id, agent, title, archived, parentId, forkedFromId, createdAt, updatedAt, cwd, branch } = info;
  return {
    id,
    agent,
    title: titleLine(title),
    ...ending,
    archived,
    parentId,
    forkedFromId,
    createdAt,
    updatedAt,
    cwd,
    branch,
  };
}

function fromCatalog(ref: ThreadRef, ending: Ending): ThreadSummary {
  const { agentName, createdAt } = ref.row ?? {};
  const { title } = chooseTitle({ ref, turns: [], agentName, createdAt });
  return summaryOf({ ...ref.row, id: ref.id, agent: CODEX.id, title, archived: isArchived(ref) }, ending);
}

export function summarize(ref: ThreadRef, directory: Directory, quickly = false): ThreadSummary {
  const [file] = ref.files;
  // The API lists a thread without saying how its last turn ended.
  if (directory.stores.fetched) return fromCatalog(ref, { status: 'complete' });
  try {
    const trusted = quickly && ref.row && ref.files.length < 2 && !(file && directory.reader.mayBeFork(file));
    const quickEnding = trusted ? (file ? endingFromFile(ref, directory) : NO_TRANSCRIPT) : undefined;
    if (quickEnding) return fromCatalog(ref, quickEnding);
    const { thread: merged, whole } = mergeThread(ref, directory, { headBytes: HEAD_BYTES });
    const ending = whole
      ? endingOf(merged)
      : (endingFromFile(ref, directory) ?? endingOf(mergeThread(ref, directory).thread));
    const updatedAt = lastActive(ref, directory) || merged.thread.updatedAt;
    return summaryOf({ ...merged.thread, updatedAt }, ending);
  } catch (error) {
    // One unreadable file must not hide the other threads. Exporting it says what is wrong.
    if (error instanceof ThreadreelError || (error as NodeJS.ErrnoException).code)
      return fromCatalog(ref, NO_TRANSCRIPT);
    throw error;
  }
}
