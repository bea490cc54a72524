import { statSync } from 'node:fs';
import { reasonOf } from '../../../common/errors.js';
import type { Note } from '../../../model/thread.js';
import { sieveFor } from '../../storage/sift.js';
import { Snapshots } from '../../storage/sqlite.js';
import { MissingDriver } from '../../storage/sqlite-driver.js';
import type { StoreName } from '../agent.js';
import type { StoredRecord } from '../entry.js';
import type { Fallback, Reader, Stores } from '../stores.js';
import { readCatalog } from './catalog.js';
import { findSqliteHome, type HomeOptions, requireHome } from './home.js';
import { withPromptsAsTyped } from './messages/composer.js';
import type { DecodeOptions } from './messages/parts.js';
import { readPromptHistory } from './prompt-history.js';
import { mayBeFork, readHeader, readRecords, readTail } from './rollout/read.js';
import { scanRollouts } from './rollout-files.js';
import { readIndex } from './session-index.js';
import { readThreadHistory } from './thread-history.js';

/** A file created and last changed within this time was written in one go, as a copy is. */
const ONE_WRITE_MS = 1000;

export const noStores = (): Stores => ({ rows: new Map(), names: new Map(), files: [], notes: [] });

/** With `idPart`, the catalog gives only the rows that an export of that one thread can need. */
export async function scanStores(options: HomeOptions, idPart?: string): Promise<Stores> {
  const notes: Note<string>[] = [];
  const home = requireHome(options);
  const sqliteHome = (await findSqliteHome(home, options, notes)).path;
  const rows = readCatalog(sqliteHome, notes, idPart);
  const { names, lostNames } = readIndex(home, notes);
  return { home, sqliteHome, rows, names, lostNames, files: scanRollouts(home, notes), notes };
}

export function readerOf(stores: Stores): Reader {
  const snapshots = new Snapshots();
  let prompts: Map<string, StoredRecord[]> | undefined;

  function fallback(threadId: string, rolloutId: string, options: DecodeOptions): Fallback | undefined {
    const { home, sqliteHome, fetched } = stores;
    const sources: [StoreName, () => StoredRecord[] | undefined][] = [
      ['app-server', () => fetched?.get(threadId)],
      ['thread-history', () => (sqliteHome ? readThreadHistory(sqliteHome, rolloutId, options, snapshots) : undefined)],
      [
        'prompt-history',
        () => {
          if (home) prompts ??= readPromptHistory(home);
          return prompts?.get(threadId);
        },
      ],
    ];
    for (const [store, read] of sources) {
      try {
        const records = read();
        if (records?.length) return { store, records };
      } catch (error) {
        const message =
          error instanceof MissingDriver
            ? error.message
            : `The ${store.replace('-', ' ')} could not be read (${reasonOf(error)}).`;
        if (!stores.notes.some((note) => note.message === message))
          stores.notes.push({ code: 'unreadable-store', message });
      }
    }
    return undefined;
  }

  return {
    records: (file, options = {}) => withPromptsAsTyped(readRecords(file, options)),
    header: readHeader,
    tail: readTail,
    sieve: sieveFor,
    mayBeFork,
    lastWrite(file) {
      const stats = file.bytes ? undefined : statSync(file.path, { throwIfNoEntry: false });
      return stats && Math.abs(stats.mtimeMs - stats.birthtimeMs) > ONE_WRITE_MS
        ? Math.round(stats.mtimeMs)
        : undefined;
    },
    fallback,
  };
}
