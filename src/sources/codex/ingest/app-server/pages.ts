// Follows a list's cursors to its end, and gives up on a list that has none.

import { ThreadreelError } from '../../../../common/errors.js';
import { type Json, object, objects, text } from '../../../storage/json.js';
import type { Connection } from './connection.js';

const PAGE_SIZE = 100;
/** A million entries. */
const MOST_PAGES = 10_000;
/** A few are sound: a filter can empty a page, and a reverted thread is listed once for each of its files. */
const MOST_STALE_PAGES = 20;

/** Threads and turns have an id. An item has one within its turn. */
const keyOf = (entry: Json): string => JSON.stringify([entry.turnId, entry.id ?? object(entry.item).id ?? entry]);

export async function everyPage(connection: Connection, method: string, params: Json): Promise<Json[]> {
  const all: Json[] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (let pages = 0, stale = 0; pages < MOST_PAGES && stale < MOST_STALE_PAGES; pages++) {
    const page = await connection.request(method, { ...params, limit: PAGE_SIZE, cursor });
    if (!Array.isArray(page.data))
      throw new ThreadreelError(`The app-server's reply to ${method} holds no list. Export from the files instead.`);
    const known = seen.size;
    for (const entry of objects(page.data)) {
      seen.add(keyOf(entry));
      all.push(entry);
    }
    stale = seen.size > known ? 0 : stale + 1;
    cursor = text(page.nextCursor);
    if (!cursor) return all;
  }
  throw new ThreadreelError(`The app-server's pages of ${method} never end. Export from the files instead.`);
}
