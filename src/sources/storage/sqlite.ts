import { constants, copyFileSync, existsSync, linkSync, mkdtempSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type Sqlite from 'better-sqlite3';
import { codeOf } from '../../common/errors.js';
import { isFolder } from '../../common/paths.js';
import { removeFile, removeFolder } from '../../common/remove.js';
import { withTemporaryFolder } from '../../common/temporary-folder.js';
import { loadDriver } from './sqlite-driver.js';

const COPY_ATTEMPTS = 4;
/** A larger database gets a second name in place of a copy, where the disk allows. */
const LARGEST_COPY = 64e6;
/** Windows would not let the second name go while the agent has the database open. */
const CAN_LINK = process.platform !== 'win32';
const PARTS = ['', '-wal', '-journal'];

/** The database with the highest number, such as `state_5.sqlite` for `state`. */
export function newestDatabase(folder: string, stem: string): string | undefined {
  const pattern = new RegExp(`^${stem}(?:_(\\d+))?\\.sqlite$`);
  const version = (name: string): number => Number(pattern.exec(name)?.[1] ?? 0);
  const names = isFolder(folder) ? readdirSync(folder).filter((name) => pattern.test(name)) : [];
  const newest = names.sort((a, b) => version(a) - version(b)).at(-1);
  return newest && path.join(folder, newest);
}

function stamp(file: string): string {
  const stats = statSync(file);
  return `${stats.size}:${stats.mtimeMs}`;
}

/** A checkpoint during the copy would pair an old database with a new log, so a changed one is copied again. */
function copyDatabase(file: string, copy: string): void {
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = stamp(file);
    try {
      for (const part of PARTS) {
        removeFile(copy + part);
        if (existsSync(file + part)) copyFileSync(file + part, copy + part, constants.COPYFILE_FICLONE);
      }
      if (stamp(file) === before) return;
    } catch (error) {
      // An agent removes the log as it exits.
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  throw new Error('it kept changing while it was read');
}

/**
 * Only the log is copied. SQLite then keeps its own files beside the link, and a read-only connection changes no
 * page.
 */
function linkDatabase(file: string, link: string): boolean {
  try {
    linkSync(file, link);
  } catch {
    return false;
  }
  if (existsSync(`${file}-wal`)) copyFileSync(`${file}-wal`, `${link}-wal`);
  return true;
}

/**
 * Even a read-only connection leaves `-shm` and `-wal` files beside the original, and ignoring the
 * log would miss the rows that only it holds. So every query goes to a private copy.
 */
function openCopy(Database: typeof Sqlite, file: string, folder: string): Sqlite.Database {
  const copy = path.join(folder, 'copy.sqlite');
  const isLinked = CAN_LINK && statSync(file).size > LARGEST_COPY && linkDatabase(file, copy);
  if (!isLinked) copyDatabase(file, copy);
  return new Database(copy, { fileMustExist: true, readonly: isLinked });
}

/** For one query. The caller holds Ctrl-C back meanwhile. */
export function withDatabase<Result>(file: string, query: (database: Sqlite.Database) => Result): Result {
  const Database = loadDriver();
  const folder = mkdtempSync(path.join(tmpdir(), 'threadreel-'));
  try {
    const database = openCopy(Database, file, folder);
    try {
      return query(database);
    } finally {
      database.close();
    }
  } finally {
    removeFolder(folder);
  }
}

/** An open read transaction needs its files but not their names, so the copy is deleted at once and read later. */
function openSnapshot(file: string): Sqlite.Database {
  const Database = loadDriver();
  return withTemporaryFolder((folder) => openCopy(Database, file, folder).exec('BEGIN; SELECT 1 FROM sqlite_schema'));
}

/** For queries throughout a run. Each file is copied once, even if that fails. */
export class Snapshots {
  private readonly opened = new Map<string, Sqlite.Database | Error>();

  of(file: string): Sqlite.Database {
    try {
      const snapshot = this.opened.get(file) ?? openSnapshot(file);
      if (snapshot instanceof Error) throw snapshot;
      this.opened.set(file, snapshot);
      return snapshot;
    } catch (error) {
      this.opened.set(file, error as Error);
      throw error;
    }
  }
}

export function columnsOf(database: Sqlite.Database, table: string): Set<string> {
  return new Set(database.prepare('SELECT name FROM pragma_table_info(?)').pluck().all(table) as string[]);
}
