// thread_history_1.sqlite: Codex's projection of paginated rollouts, in the shape of its API.

import { type Json, object, parseJson, text } from '../../storage/json.js';
import { newestDatabase, Snapshots } from '../../storage/sqlite.js';
import type { StoredRecord } from '../entry.js';
import { decodeApiTurn } from './app-server/thread.js';
import type { DecodeOptions } from './messages/parts.js';

export const findThreadHistory = (sqliteHome: string): string | undefined =>
  newestDatabase(sqliteHome, 'thread_history');

/** The `thread_id` columns hold the rollout id. */
export function readThreadHistory(
  sqliteHome: string,
  rolloutId: string,
  options: DecodeOptions,
  snapshots: Snapshots = new Snapshots(),
): StoredRecord[] {
  const file = findThreadHistory(sqliteHome);
  if (!file) return [];
  const database = snapshots.of(file);
  const turns = database.prepare('SELECT * FROM thread_turns WHERE thread_id = ? ORDER BY rollout_ordinal');
  const items = database.prepare(
    'SELECT * FROM thread_items WHERE thread_id = ? AND turn_id = ? ORDER BY rollout_ordinal',
  );
  return (turns.all(rolloutId) as Json[]).flatMap((turn) =>
    decodeApiTurn(
      {
        id: turn.turn_id,
        status: turn.status,
        error: parseJson(text(turn.error_json)),
        startedAt: turn.started_at,
        completedAt: turn.completed_at,
        durationMs: turn.duration_ms,
        items: (items.all(rolloutId, turn.turn_id) as Json[]).map((row) => ({
          startedAtMs: row.started_at_ms ?? row.created_at_ms,
          completedAtMs: row.completed_at_ms,
          ...object(parseJson(text(row.item_json))),
        })),
      },
      options,
    ),
  );
}
