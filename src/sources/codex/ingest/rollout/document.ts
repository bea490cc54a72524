// Threads stored as one JSON value: the 2025 TypeScript CLI's files, and saved `thread/read` replies.

import { isObject, type Json, object, objects } from '../../../storage/json.js';
import type { StoredRecord } from '../../entry.js';
import { decodeApiThread } from '../app-server/thread.js';
import type { DecodeOptions } from '../messages/parts.js';
import { decodeRecord } from './record.js';

export function decodeDocument(value: Json, options: DecodeOptions): StoredRecord[] | undefined {
  if (value.type !== undefined) return undefined;
  if (isObject(value.session)) {
    return [value.session, ...objects(value.items)].map((record) => decodeRecord(record, 1, 0, options));
  }
  const thread = object(object(value.result).thread ?? value.thread);
  return Array.isArray(thread.turns) ? decodeApiThread(thread, options) : undefined;
}
