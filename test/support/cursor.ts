// Builds the editor's database and transcripts in the shapes that Cursor writes.

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { loadDriver } from '../../src/sources/storage/sqlite-driver.js';
import { CWD } from './claude.js';
import { scratch, write } from './cli.js';
import { ID } from './rollouts.js';

export const LOGIN = 'zzlogin-of-the-editor';
const START = Date.UTC(2026, 0, 1);

export const typed = (text) => ({ type: 1, text });
export const answer = (text, fields = {}) => ({ type: 2, text, ...fields });
export const toolBubble = (name, params, result?, fields = {}) =>
  answer('', {
    toolFormerData: {
      name,
      status: 'completed',
      params: JSON.stringify(params),
      result: JSON.stringify(result),
      ...fields,
    },
  });

/** The rows of one thread, by their keys. */
export function composer(bubbles, { id = ID, cwd = CWD, start = START, ...fields } = {}) {
  const thread = {
    _v: 16,
    composerId: id,
    createdAt: start,
    lastUpdatedAt: start + bubbles.length * 1000,
    workspaceIdentifier: { uri: { fsPath: cwd } },
    fullConversationHeadersOnly: bubbles.map(({ type }, index) => ({ bubbleId: `b${index}`, type })),
    ...fields,
  };
  const rows = bubbles.map((bubble, index) => [
    `bubbleId:${id}:b${index}`,
    { bubbleId: `b${index}`, createdAt: new Date(start + index * 1000).toISOString(), ...bubble },
  ]);
  return { [`composerData:${id}`]: thread, ...Object.fromEntries(rows) };
}

export const databaseIn = (folder) => path.join(folder, 'globalStorage/state.vscdb');
export const reopened = (file) => new (loadDriver())(file);

/** Returns the open database. Until it is closed, its rows are only in the write-ahead log. */
export function openDatabase(file, rows, items = { 'cursorAuth/accessToken': LOGIN }) {
  mkdirSync(path.dirname(file), { recursive: true });
  const database = reopened(file);
  database.pragma('journal_mode = WAL');
  for (const [table, content] of Object.entries({ ItemTable: items, cursorDiskKV: rows })) {
    database.exec(`CREATE TABLE ${table} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)`);
    const insert = database.prepare(`INSERT INTO ${table} VALUES (?, ?)`);
    for (const [key, value] of Object.entries(content))
      insert.run(key, value?.constructor === Object ? JSON.stringify(value) : value);
  }
  return database;
}

/** The editor's `User` folder. */
export function userFolder(rows, folder = scratch()) {
  openDatabase(databaseIn(folder), rows).close();
  return folder;
}

const line = (role, block) => ({ role, message: { content: [block] } });
export const query = (text, context = '') =>
  line('user', { type: 'text', text: `${context}<user_query>\n${text}\n</user_query>` });
export const textLine = (text) => line('assistant', { type: 'text', text });
export const toolLine = (name, input) => line('assistant', { type: 'tool_use', name, input });
export const jsonl = (lines) => lines.map((each) => `${JSON.stringify(each)}\n`).join('');

export const transcriptsIn = (folder, cwd = CWD) =>
  path.join(folder, 'projects', cwd.replace(/[^A-Za-z0-9]+/g, '-').slice(1), 'agent-transcripts');

/** Returns the file's path. `folder` stands for `.cursor`. */
export const savedTranscript = (lines, { folder = scratch(), id = ID, cwd = CWD } = {}) =>
  write(path.join(transcriptsIn(folder, cwd), id, `${id}.jsonl`), jsonl(lines));
