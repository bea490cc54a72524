// A thread's line in a list, from as little of its stores as will do.

import { ThreadreelError } from '../../../common/errors.js';
import type { ThreadSummary } from '../../../model/material.js';
import { titleLine } from '../../../model/naming.js';
import type { ThreadStatus } from '../../../model/thread.js';
import { CODEX } from '../agent.js';
import type { StoredRecord } from '../entry.js';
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
    agent: CODEX.id,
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
    const { id, agent, title, archived, parentId, forkedFromId, createdAt, cwd, branch } = merged.thread;
    const status = whole
      ? merged.thread.status
      : (statusFromEnd(ref, directory) ?? mergeThread(ref, directory).thread.thread.status);
    const updatedAt = lastActive(ref, directory) || merged.thread.updatedAt;
    return {
      id,
      agent,
      title: titleLine(title),
      status,
      archived,
      parentId,
      forkedFromId,
      createdAt,
      updatedAt,
      cwd,
      branch,
    };
  } catch (error) {
    // One unreadable file must not hide the other threads. Exporting it says what is wrong.
    if (error instanceof ThreadreelError || (error as NodeJS.ErrnoException).code)
      return fromCatalog(ref, 'metadata-only');
    throw error;
  }
}
