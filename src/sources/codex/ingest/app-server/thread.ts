// Threads and turns in the shape of Codex's API.

import { type Json, number, object, objects, text, time } from '../../../storage/json.js';
import type { Header, StoredRecord, TurnEnd } from '../../entry.js';
import type { CatalogRow } from '../../stores.js';
import { decodeItem } from '../item.js';
import type { DecodeOptions } from '../messages/parts.js';
import { decodeRequest } from '../messages/request.js';
import { errorMessage } from '../rollout/event.js';
import { decodeSource } from '../rollout/header.js';

const CLOSED: TurnEnd['status'][] = ['completed', 'failed', 'interrupted'];

const record = (at: number | undefined, entries: StoredRecord['entries']): StoredRecord => ({
  line: 0,
  offset: 0,
  at,
  entries,
});

export function decodeApiRow(thread: Json, archived: boolean): CatalogRow {
  const [source, git] = [decodeSource(thread.source), object(thread.gitInfo)];
  return {
    id: text(thread.id) ?? '',
    role: source.role,
    archived,
    name: text(thread.name),
    preview: text(decodeRequest(text(thread.preview) ?? '').text),
    createdAt: time(thread.createdAt, 1000),
    updatedAt: time(thread.updatedAt, 1000),
    cwd: text(thread.cwd),
    codexVersion: text(thread.cliVersion),
    client: text(thread.originator),
    model: text(thread.model),
    effort: text(thread.reasoningEffort),
    branch: text(git.branch),
    commit: text(git.sha),
    remote: text(git.originUrl),
    parentId: text(thread.parentThreadId) ?? source.parentId,
    forkedFromId: text(thread.forkedFromId),
    agentName: text(thread.agentNickname) ?? source.agentName,
  };
}

export function decodeApiTurn(turn: Json, options: DecodeOptions): StoredRecord[] {
  const turnId = text(turn.id);
  const items = objects(turn.items).map((item) => {
    const [startedAt, completedAt] = [time(item.startedAtMs), time(item.completedAtMs)];
    return record(startedAt, decodeItem(item, { turnId, startedAt, completedAt, sole: true }, options));
  });
  const start = record(items[0]?.at ?? time(turn.startedAt, 1000), [{ type: 'turn-start', turnId }]);
  const status = CLOSED.find((each) => each === turn.status);
  if (!status) return [start, ...items];
  const end = {
    type: 'turn-end',
    turnId,
    status,
    durationMs: number(turn.durationMs),
    error: errorMessage(turn.error),
  } as const;
  return [start, ...items, record(time(turn.completedAt, 1000), [end])];
}

export function decodeApiThread(thread: Json, options: DecodeOptions): StoredRecord[] {
  const row = decodeApiRow(thread, false);
  const header: Header = { ...row, fromApi: true };
  const opening = record(row.createdAt, [
    { type: 'header', header },
    { type: 'name', name: row.name ?? '' },
    { type: 'settings', settings: { model: row.model, effort: row.effort } },
  ]);
  return [opening, ...objects(thread.turns).flatMap((turn) => decodeApiTurn(turn, options))];
}
