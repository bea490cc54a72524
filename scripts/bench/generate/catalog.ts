// state_5.sqlite, with a subset of the columns of Codex’s threads table.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadDriver } from '../../../src/sources/storage/sqlite-driver.js';
import type { Rollout } from './rollout.js';

export function writeCatalog(folder: string, rollouts: Rollout[]): void {
  mkdirSync(folder, { recursive: true });
  const database = new (loadDriver())(join(folder, 'state_5.sqlite'));
  database.pragma('journal_mode = WAL');
  database.exec(`CREATE TABLE threads (id TEXT PRIMARY KEY, rollout_path TEXT, created_at INTEGER, updated_at INTEGER,
    cwd TEXT, title TEXT, first_user_message TEXT, source TEXT, archived INTEGER)`);
  const insert = database.prepare(`INSERT INTO threads VALUES (?, ?, ?, ?, ?, ?, ?, 'cli', 0)`);
  database.transaction(() => {
    for (const { id, path, start, now, cwd, firstPrompt } of rollouts)
      insert.run(id, path, Math.floor(start / 1000), Math.floor(now / 1000), cwd, firstPrompt, firstPrompt);
  })();
  database.close();
}
