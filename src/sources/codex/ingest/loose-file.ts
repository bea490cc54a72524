// A rollout, or a saved API reply, given by path or on standard input.

import path from 'node:path';
import type { LooseFile } from '../../source.js';
import type { RolloutFile } from '../stores.js';
import { isUnderstood, readHeader, readRecords } from './rollout/read.js';
import { notARollout } from './rollout/refusals.js';
import { rolloutFile } from './rollout-files.js';

/** A file with no record this far in is something else, and may be huge. */
const LINES_TO_TRY = 2000;
const UNKNOWN_ID = '00000000-0000-0000-0000-000000000000';

function holdsRecord(file: RolloutFile): boolean {
  for (const record of readRecords(file, {})) {
    if (isUnderstood(record)) return true;
    if (record.line > LINES_TO_TRY) break;
  }
  return false;
}

function identify(file: RolloutFile, named: RolloutFile | undefined): RolloutFile {
  if (!named && !holdsRecord(file)) throw notARollout(file);
  const threadId = readHeader(file)?.id ?? named?.threadId ?? readHeader(file, true)?.id ?? UNKNOWN_ID;
  return { ...file, threadId, rolloutId: named?.threadId === threadId ? named.rolloutId : threadId };
}

export function looseRollout({ path: file, bytes }: LooseFile): RolloutFile {
  const unnamed = { path: file, threadId: '', rolloutId: '' };
  if (bytes) return identify({ ...unnamed, name: '-', archived: false, bytes }, undefined);
  const archived = path.basename(path.dirname(file)) === 'archived_sessions';
  return identify({ ...unnamed, name: path.basename(file), archived }, rolloutFile(file, archived));
}
