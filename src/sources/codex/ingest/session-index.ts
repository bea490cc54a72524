import path from 'node:path';
import { reasonOf } from '../../../common/errors.js';
import type { Note } from '../../../model/thread.js';
import { text } from '../../storage/json.js';
import { sideFileRows } from '../../storage/side-file.js';

export const SESSION_INDEX = 'session_index.jsonl';
const THREAD_ID = /(?<="id":\s?")[\w-]+(?=")/g;

export interface SessionIndex {
  names: Map<string, string>;
  lostNames: Set<string>;
  damagedLines: number;
}

/** Each thread's name. The last valid line wins, so a torn one keeps the name before it. */
export function readIndex(home: string, notes: Note<string>[]): SessionIndex {
  const index: SessionIndex = { names: new Map(), lostNames: new Set(), damagedLines: 0 };
  function onDamage(line: string): void {
    index.damagedLines++;
    for (const id of line.match(THREAD_ID) ?? []) index.lostNames.add(id);
  }
  function noteUnreadable(reason: string): void {
    const message = `${SESSION_INDEX} could not be read (${reason}), so the title may be an older one.`;
    notes.push({ code: 'unreadable-store', message });
  }
  try {
    for (const row of sideFileRows(path.join(home, SESSION_INDEX), onDamage)) {
      const [id, name] = [text(row.id), text(row.thread_name)?.trim()];
      if (!id || !name) continue;
      index.names.set(id, name);
      index.lostNames.delete(id);
    }
    // A torn line is normal. Nothing but damage means that something else has rewritten the file.
    if (index.damagedLines > 0 && index.names.size === 0) {
      noteUnreadable('it is not UTF-8 with one JSON record to a line');
      index.lostNames.clear();
    }
  } catch (error) {
    noteUnreadable(reasonOf(error));
  }
  return index;
}
