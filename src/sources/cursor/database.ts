// The editor's `state.vscdb`. It can be gigabytes, and holds the user's login: rows are read by key, from one table.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../common/paths.js';
import { stampOf } from '../storage/bytes.js';
import { type Json, object, objects, parseJson, text } from '../storage/json.js';
import { Snapshots, withDatabase } from '../storage/sqlite.js';

const THREAD = 'composerData:';
const WHOLE_FILE = 'composer.content.';
/** Keys from the first up to the second, which the table's index finds. */
const THREAD_KEYS = [THREAD, 'composerData;'];

function folderOf(uri: string | undefined): string | undefined {
  if (!uri || !URL.canParse(uri)) return undefined;
  return decodeURIComponent(new URL(uri).pathname).replace(/^\/(?=[a-z]:)/i, '');
}

export class CursorDatabase {
  private readonly snapshots = new Snapshots();
  private workspaces?: Map<string, string | undefined>;

  constructor(readonly file: string) {}

  threadIds(): string[] {
    const query = this.snapshots.of(this.file).prepare('SELECT key FROM cursorDiskKV WHERE key > ? AND key < ?');
    return (query.pluck().all(THREAD_KEYS) as string[]).map((key) => key.slice(THREAD.length));
  }

  thread(id: string): Json {
    return object(parseJson(this.value(THREAD + id)));
  }

  /** Undefined when its row is missing or damaged. */
  message(threadId: string, id: unknown): Json | undefined {
    const message = parseJson(this.value(`bubbleId:${threadId}:${id}`));
    return message ? object(message) : undefined;
  }

  wholeFile(key: unknown): string | undefined {
    return text(key)?.startsWith(WHOLE_FILE) ? this.value(String(key)) : undefined;
  }

  stamp(): string {
    return stampOf([{ path: this.file }, { path: `${this.file}-wal` }]);
  }

  /** Older threads do not name their project. Its workspace lists them. */
  folderOf(threadId: string): string | undefined {
    const storage = path.join(this.file, '../../workspaceStorage');
    this.workspaces ??= new Map(namesIn(storage).flatMap((name) => workspaceThreads(path.join(storage, name))));
    return this.workspaces.get(threadId);
  }

  private value(key: string): string | undefined {
    const query = this.snapshots.of(this.file).prepare('SELECT CAST(value AS TEXT) FROM cursorDiskKV WHERE key = ?');
    return (query.pluck().get(key) as string | null | undefined) ?? undefined;
  }
}

/** A workspace's own database holds no login. One that cannot be read leaves its threads without a folder. */
function workspaceThreads(workspace: string): [id: string, folder: string | undefined][] {
  try {
    const folder = folderOf(
      text(object(parseJson(readFileSync(path.join(workspace, 'workspace.json'), 'utf8'))).folder),
    );
    const query = "SELECT CAST(value AS TEXT) FROM ItemTable WHERE key = 'composer.composerData'";
    const listed = withDatabase(path.join(workspace, 'state.vscdb'), (database) =>
      database.prepare(query).pluck().get(),
    );
    return objects(object(parseJson(text(listed))).allComposers).map(({ composerId }) => [String(composerId), folder]);
  } catch {
    return [];
  }
}
