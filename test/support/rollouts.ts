// Builds small rollouts and homes in the shapes that Codex writes.

import path from 'node:path';
import { loadDriver } from '../../src/sources/storage/sqlite-driver.js';
import { scratch, write } from './cli.js';

export const idOf = (number) => `019b7a00-0000-7000-8000-${String(number).padStart(12, '0')}`;
export const ID = idOf(1);
const START = Date.UTC(2026, 0, 1);

export const event = (type, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
export const response = (type, fields = {}) => ({ type: 'response_item', payload: { type, ...fields } });
export const reply = (message, phase = 'final_answer') => event('agent_message', { message, phase });
export const thought = (text) => event('agent_reasoning', { text });

let calls = 0;

export function tool(name, args, output) {
  const call_id = `call_${++calls}`;
  return [
    response('function_call', { name, call_id, arguments: JSON.stringify(args) }),
    response('function_call_output', { call_id, output }),
  ];
}

export const command = (cmd, output = '', exitCode = 0) =>
  tool(
    'exec_command',
    { cmd },
    `Chunk ID: 1a2b3c\nWall time: 0.2000 seconds\nProcess exited with code ${exitCode}\nOriginal token count: 9\nOutput:\n${output}`,
  );

export function patch(file, lines) {
  const call_id = `call_${++calls}`;
  const input = `*** Begin Patch\n*** Update File: ${file}\n@@\n${lines}\n*** End Patch`;
  const output = JSON.stringify({
    output: `Success. Updated the following files:\nM ${file}\n`,
    metadata: { exit_code: 0, duration_seconds: 0 },
  });
  return [
    response('custom_tool_call', { name: 'apply_patch', call_id, input }),
    response('custom_tool_call_output', { call_id, output }),
  ];
}

export const turn = (message, ...records) => [
  event('task_started'),
  event('user_message', { message }),
  ...records.flat(),
  event('task_complete'),
];

export function rollout(turns, header = {}) {
  const meta = {
    id: ID,
    timestamp: new Date(START).toISOString(),
    cwd: '/home/odile/work/shop',
    cli_version: '0.130.0',
    originator: 'codex-tui',
    source: 'cli',
    ...header,
  };
  const records = [{ type: 'session_meta', payload: meta }, ...turns.flat()];
  return records
    .map(
      (record, index) => `${JSON.stringify({ timestamp: new Date(START + index * 1000).toISOString(), ...record })}\n`,
    )
    .join('');
}

export const rolloutName = (id = ID) => `rollout-2026-01-01T00-00-00-${id}.jsonl`;
export const saved = (content) => write(path.join(scratch(), rolloutName()), content);

/** The path of a loose rollout. */
export const thread = (...turns) => saved(rollout(turns));

/** `threads` maps an id to its rollout. */
export function home(threads, folder = scratch()) {
  for (const [id, content] of Object.entries(threads))
    write(path.join(folder, 'sessions/2026/01/01', rolloutName(id)), content);
  return folder;
}

/** Returns the open database. Until it is closed, its rows are only in the write-ahead log. */
export function catalog(folder, rows, name = 'state_5.sqlite') {
  const database = new (loadDriver())(path.join(folder, name));
  database.pragma('journal_mode = WAL');
  database.exec(
    'CREATE TABLE threads (id TEXT PRIMARY KEY, title TEXT, rollout_path TEXT, cwd TEXT, updated_at INTEGER)',
  );
  const insert = database.prepare('INSERT INTO threads VALUES (:id, :title, :rollout_path, :cwd, :updated_at)');
  for (const row of rows) insert.run({ title: null, rollout_path: null, cwd: null, updated_at: null, ...row });
  return database;
}
