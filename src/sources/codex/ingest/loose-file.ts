// A rollout, or a saved API reply, given by path or on standard input.

import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { reasonOf, ThreadreelError } from '../../../common/errors.js';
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

export function pipedRollout(bytes: Uint8Array, label = 'Standard input'): RolloutFile {
  return identify({ path: label, name: '-', threadId: '', rolloutId: '', archived: false, bytes }, undefined);
}

export function looseRollout(given: string): RolloutFile {
  try {
    // A pipe, such as the shell's <(…), can be read only once.
    if (!statSync(given).isFile()) return pipedRollout(readFileSync(given), given);
    const file = realpathSync(given);
    const archived = path.basename(path.dirname(file)) === 'archived_sessions';
    return identify(
      { path: file, name: path.basename(file), threadId: '', rolloutId: '', archived },
      rolloutFile(file, archived),
    );
  } catch (error) {
    if (error instanceof ThreadreelError) throw error;
    throw new ThreadreelError(
      `Cannot read ${given}: ${reasonOf(error)}. Pass a rollout-*.jsonl file, or an id from "threadreel list".`,
    );
  }
}
