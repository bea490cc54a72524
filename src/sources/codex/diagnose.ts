// What each store holds, and where the stores disagree. Counts and type names only: no text, id or path.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { ThreadreelError } from '../../common/errors.js';
import { tally } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import { newestDatabase } from '../storage/sqlite.js';
import { timeOfId } from './ids.js';
import { findCatalog } from './ingest/catalog.js';
import { findHome, findSqliteHome, type HomeOptions } from './ingest/home.js';
import { PROMPT_HISTORY, surveyPromptHistory } from './ingest/prompt-history.js';
import { readIndex, SESSION_INDEX } from './ingest/session-index.js';
import type { Directory, ThreadRef } from './merge/directory.js';

export interface StoreReport {
  name: string;
  /** Under `$CODEX_HOME` or `$SQLITE_HOME`, which stand for the two folders. */
  place: string;
  /** Null when it is not there. */
  holds: string | null;
}

export interface Findings {
  codexHomeChosenBy: string;
  sqliteHomeChosenBy: string;
  stores: StoreReport[];
  codexVersions: Record<string, number>;
  problems: {
    rowsWithoutRollout: number;
    rolloutsWithoutRow: number;
    namesWithoutThread: number;
    stalePaths: number;
    /** Terminal threads begun after the last line of history.jsonl. */
    threadsMissingFromHistory: number;
    unreadableRollouts: number;
    damagedLines: number;
    rolloutsWithDamage: number;
    damagedIndexLines: number;
    unknownRecords: Record<string, number>;
    unreadableStores: string[];
  };
}

type InRollouts = Pick<Findings, 'codexVersions'> &
  Pick<Findings['problems'], 'unreadableRollouts' | 'damagedLines' | 'rolloutsWithDamage' | 'unknownRecords'>;

/** A name from a file is shown only when it has the form of one. */
const TYPE_NAME = /^[\w.:/ -]{1,80}$/;
const VERSION_NAME = /^\d[\w.+-]{0,30}$/;

const sorted = (counts: Map<string, number>): Record<string, number> =>
  Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));

function readEveryRollout({ stores, reader }: Directory, onFile: (done: number, of: number) => void): InRollouts {
  const unknown = new Map<string, number>();
  const versions = new Map<string, number>();
  const totals = { unreadableRollouts: 0, damagedLines: 0, rolloutsWithDamage: 0 };
  for (const [index, file] of stores.files.entries()) {
    onFile(index, stores.files.length);
    const damagedBefore = totals.damagedLines;
    try {
      const version = reader.header(file)?.codexVersion ?? '';
      tally(versions, VERSION_NAME.test(version) ? version : 'not recorded');
      for (const { entries } of reader.records(file)) {
        for (const entry of entries) {
          if (entry.type === 'damaged') totals.damagedLines++;
          if (entry.type === 'unknown') tally(unknown, TYPE_NAME.test(entry.name) ? entry.name : 'other');
        }
      }
    } catch (error) {
      if (!(error instanceof ThreadreelError)) throw error;
      totals.unreadableRollouts++;
    }
    if (totals.damagedLines > damagedBefore) totals.rolloutsWithDamage++;
  }
  return { ...totals, unknownRecords: sorted(unknown), codexVersions: sorted(versions) };
}

export async function diagnose(
  directory: Directory,
  options: HomeOptions,
  onFile: (done: number, of: number) => void,
): Promise<Findings> {
  const { home = '', sqliteHome = '', rows, names, files, notes } = directory.stores;
  const threads = [...directory.threads.values()];
  const countOf = (test: (ref: ThreadRef) => unknown): number => threads.filter(test).length;
  const catalog = findCatalog(sqliteHome);
  const threadHistory = newestDatabase(sqliteHome, 'thread_history');
  const prompts = surveyPromptHistory(home);
  const inSqliteHome = (file: string | undefined, pattern: string): string =>
    `$SQLITE_HOME/${file ? path.relative(sqliteHome, file) : pattern}`;
  const inHome = (name: string, entry: string, holds: string): StoreReport => ({
    name,
    place: `$CODEX_HOME/${entry}`,
    holds: existsSync(path.join(home, entry)) ? holds : null,
  });
  const rollouts = (archived: boolean): string =>
    plural(files.filter((file) => file.archived === archived).length, 'rollout');
  const damagedIndexLines = readIndex(home, []).damagedLines;
  const { codexVersions, ...inRollouts } = readEveryRollout(directory, onFile);
  const isAfterHistory = (ref: ThreadRef): boolean =>
    (timeOfId(ref.id) ?? 0) > (prompts?.lastAt ?? Number.POSITIVE_INFINITY);
  return {
    codexHomeChosenBy: findHome(options).chosenBy,
    sqliteHomeChosenBy: (await findSqliteHome(home, options, [])).chosenBy,
    stores: [
      {
        name: 'catalog',
        place: inSqliteHome(catalog, 'state_*.sqlite'),
        holds: catalog ? plural(rows.size, 'row') : null,
      },
      inHome('index', SESSION_INDEX, plural(names.size, 'name')),
      inHome('rollouts', 'sessions', rollouts(false)),
      inHome('archive', 'archived_sessions', rollouts(true)),
      {
        name: 'thread history',
        place: inSqliteHome(threadHistory, 'thread_history_*.sqlite'),
        holds: threadHistory ? 'read only when a rollout is lost' : null,
      },
      inHome('prompt history', PROMPT_HISTORY, prompts ? plural(prompts.count, 'prompt') : 'unreadable'),
    ],
    codexVersions,
    problems: {
      rowsWithoutRollout: countOf(({ row, files }) => row && files.length === 0),
      rolloutsWithoutRow: rows.size ? countOf(({ row, files }) => !row && files.length > 0) : 0,
      namesWithoutThread: countOf(({ row, files }) => !row && files.length === 0),
      stalePaths: countOf(
        ({ row, files }) =>
          row?.rolloutPath &&
          files.length > 0 &&
          !files.some((file) => file.path.replace(/\.zst$/, '') === row.rolloutPath?.replace(/^\\\\\?\\|\.zst$/g, '')),
      ),
      threadsMissingFromHistory: countOf((ref) => isAfterHistory(ref) && directory.header(ref)?.fromTerminal),
      ...inRollouts,
      damagedIndexLines,
      unreadableStores: notes.map(({ message }) =>
        message
          .replace(/The folder \S.* could/, 'A folder of rollouts could')
          .replace(/\(.*[\\/].*\)/, '(a system error)'),
      ),
    },
  };
}
