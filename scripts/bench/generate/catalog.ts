// state_5.sqlite, with a subset of the columns of Codex’s threads table.

import { join } from 'node:path';
import { loadDriver } from '../../../src/sources/storage/sqlite-driver.js';
import { CLI_VERSION, MODEL, type Rollout, seconds } from './rollout.js';

type Row = Record<string, string | number | null | undefined>;

function rowOf(rollout: Rollout): Row {
  const firstPrompt = rollout.typed[0]?.text;
  return {
    id: rollout.id,
    rollout_path: rollout.path,
    created_at: seconds(rollout.start),
    updated_at: seconds(rollout.now),
    source: 'cli',
    model_provider: 'openai',
    cwd: rollout.cwd,
    title: firstPrompt,
    sandbox_policy: '{"type":"workspace-write"}',
    approval_mode: 'on-request',
    tokens_used: rollout.totals.total_tokens,
    archived: 0,
    git_sha: rollout.git.commit_hash,
    git_branch: rollout.git.branch,
    cli_version: CLI_VERSION[rollout.mode],
    first_user_message: firstPrompt,
    model: MODEL,
    created_at_ms: rollout.start,
    updated_at_ms: rollout.now,
    ...(rollout.paginated && { preview: firstPrompt, history_mode: 'paginated', name: rollout.name ?? null }),
  };
}

export function writeCatalog(home: string, rollouts: Rollout[]): void {
  const rows = rollouts.map(rowOf);
  const columns = Object.entries(rows[0] ?? {});
  const definitions = columns.map(([name, value]) => `${name} ${typeof value === 'number' ? 'INTEGER' : 'TEXT'}`);
  const database = new (loadDriver())(join(home, 'state_5.sqlite'));
  database.pragma('journal_mode = WAL');
  database.exec(`CREATE TABLE threads (${definitions.join(', ')}, PRIMARY KEY (id))`);
  const insert = database.prepare(`INSERT INTO threads VALUES (${columns.map(([name]) => `@${name}`).join(', ')})`);
  database.transaction(() => {
    for (const row of rows) insert.run(row);
  })();
  database.close();
}
