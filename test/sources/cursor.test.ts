// The shapes of Cursor's database and transcripts, and the care that the database needs.

import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { listThreads, loadThread } from '../../dist/index.js';
import { CWD } from '../support/claude.js';
import { everything, expectRefusal, fingerprint, ok, run, scratch, write } from '../support/cli.js';
import {
  answer,
  composer,
  databaseIn,
  jsonl,
  LOGIN,
  openDatabase,
  query,
  savedTranscript,
  textLine,
  toolBubble,
  toolLine,
  transcriptsIn,
  typed,
  userFolder,
} from '../support/cursor.js';
import { callsIn, ownItems, pageText, textsOf } from '../support/model.js';
import { ID, idOf } from '../support/rollouts.js';

const ALL = { preset: 'none', include: ['context', 'undone', 'images'] };
const SMALL = composer([typed('Mend the cart'), answer('Mended')]);
const load = (rows, options: object = ALL) => loadThread(ID, { cursorHome: [userFolder(rows)], ...options });
const callsAfter = async (bubbles, rows = {}) =>
  callsIn(ownItems(await load({ ...composer([typed('Go'), ...bubbles]), ...rows })));

describe('the database', () => {
  test('no command shows the login or a key, or leaves a copy behind', () => {
    const edit = toolBubble('edit_file_v2', { path: 'a.js' }, { afterContentId: 'cursorAuth/accessToken' });
    const rows = composer([typed('Mend the cart'), edit], { blobEncryptionKey: LOGIN });
    const folder = userFolder({ ...rows, 'cursorAuth/accessToken': LOGIN });
    const env = { TMPDIR: scratch() };
    for (const command of [
      ['list', '--json'],
      ['search', 'cart', '--outputs', '--json'],
      ['doctor', '--json'],
      [ID, '--preset', 'none', '--include', 'context,undone,images', '--format', 'json'],
      ['report', ID],
    ]) {
      const { stdout, stderr, cwd } = ok([...command, '--cursor-home', folder], { env });
      expect(stdout + stderr + everything(cwd)).not.toContain(LOGIN);
    }
    expect(run([idOf(9), '--cursor-home', folder], { env }).status).toBe(1);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test.each([
    ['a small one', 0],
    ['one too large to copy', 66e6],
  ])('%s stays as it is, and rows that only its log holds are read', (_, size) => {
    const folder = scratch();
    const file = databaseIn(folder);
    const database = openDatabase(file, { 'agentKv:filler': Buffer.alloc(size) });
    database.pragma('wal_checkpoint(TRUNCATE)');
    for (const [key, value] of Object.entries(SMALL))
      database.prepare('INSERT INTO cursorDiskKV VALUES (?, ?)').run(key, JSON.stringify(value));
    const before = fingerprint(folder);
    const { ctimeMs } = statSync(file);
    const env = { TMPDIR: scratch() };
    expect(ok([ID, '--cursor-home', file, '-o', '-'], { env }).stdout).toContain('Mended');
    expect([fingerprint(folder), readdirSync(env.TMPDIR), statSync(file).nlink]).toEqual([before, [], 1]);
    // A second name moves this time, and a copy does not.
    expect(statSync(file).ctimeMs > ctimeMs).toBe(size > 0);
    database.close();
  });

  test('drafts, empty rows and messages that no thread lists are passed over', async () => {
    const rows = {
      ...SMALL,
      ...composer([], { id: idOf(2) }),
      [`composerData:${idOf(3)}`]: null,
      [`bubbleId:${ID}:unlisted`]: typed('zzunlisted'),
    };
    expect(await listThreads({ cursorHome: [userFolder(rows)] })).toMatchObject([{ id: ID }]);
    expect(JSON.stringify(await load(rows))).not.toContain('zzunlisted');
  });

  test('an old thread holds its messages, and its workspace names its folder', async () => {
    const folder = userFolder({ [`composerData:${ID}`]: { name: 'Old', conversation: [typed('Go'), answer('Done')] } });
    const workspace = path.join(folder, 'workspaceStorage/1a2b');
    write(path.join(workspace, 'workspace.json'), JSON.stringify({ folder: 'file:///c%3A/my%20shop' }));
    const items = { 'composer.composerData': { allComposers: [{ composerId: ID }] } };
    openDatabase(path.join(workspace, 'state.vscdb'), {}, items).close();
    const replay = await loadThread(ID, { cursorHome: [folder], ...ALL });
    expect(replay.thread).toMatchObject({ title: 'Old', cwd: 'c:/my shop' });
    expect(textsOf(ownItems(replay), 'reply')).toEqual(['Done']);
  });

  test.each([
    ['an old exit code', { exitCodeV2: 2 }, {}, 'failed'],
    ['an error beside "completed"', {}, { additionalData: { status: 'error' } }, 'failed'],
    ['a rejection', { rejected: true }, {}, 'denied'],
    ['a cancellation', {}, { status: 'cancelled' }, 'aborted'],
    ['no end', undefined, { status: 'loading' }, 'unknown'],
  ])('a command with %s', async (_, result, fields, status) => {
    const bubble = toolBubble('run_terminal_command_v2', { command: 'make' }, result, fields);
    expect(await callsAfter([bubble])).toMatchObject([{ status }]);
  });

  test('the stub on a reply is no call, and a search without a result has no output', async () => {
    const stub = answer('Done', { toolFormerData: { additionalData: { status: 'error' } } });
    const calls = await callsAfter([stub, toolBubble('ripgrep_raw_search', { pattern: 'cart' })]);
    expect(calls.map(({ status, output }) => [status, output])).toEqual([['ok', undefined]]);
  });

  test('of two whole files, only the lines around the change are exported', async () => {
    const file = (last) => `zzwhole\n${'same\n'.repeat(5)}${last}\n`;
    const ids = { beforeContentId: 'composer.content.1', afterContentId: 'composer.content.2' };
    const rows = { [ids.beforeContentId]: file('old'), [ids.afterContentId]: file('new') };
    const calls = await callsAfter([toolBubble('edit_file_v2', { relativeWorkspacePath: 'a.js' }, ids)], rows);
    expect(calls[0].files).toMatchObject([{ diff: '@@ -4,4 +4,4 @@\n same\n same\n same\n-old\n+new' }]);
    expect(JSON.stringify(calls)).not.toContain('zzwhole');
  });

  test('it comes before a transcript of the same thread, unless it is damaged or holds only a draft', async () => {
    const folder = scratch();
    savedTranscript([query('Go'), textLine('Transcribed')], { folder });
    const damaged = scratch();
    write(databaseIn(damaged), 'not a database');
    const replyWith = async (place) =>
      textsOf(ownItems(await loadThread(ID, { cursorHome: [folder, place] })), 'reply');
    expect(await replyWith(userFolder(SMALL))).toEqual(['Mended']);
    expect(await replyWith(userFolder(composer([])))).toEqual(['Transcribed']);
    expect(await replyWith(damaged)).toEqual(['Transcribed']);
    expect(ok(['list', '--cursor-home', folder, '--cursor-home', damaged]).stderr).toContain('could not be read');
  });
});

describe('a transcript', () => {
  test('its page says that no results were recorded', () => {
    const file = savedTranscript([query('Go'), toolLine('Shell', { command: 'npm test' }), textLine('Done')]);
    expect(pageText(ok([file, '-o', '-']).stdout)).toContain('record no results');
  });

  test('the prompt is the query, and neither the time zone nor Cursor’s own mask is shown', async () => {
    const context = '<timestamp>Monday, May 4, 2026, 9:05 AM (UTC+2)</timestamp>\n<attached_files>a</attached_files>\n';
    const file = savedTranscript([query('Go', context), textLine('[REDACTED]'), textLine('Done\n\n[REDACTED]')]);
    const replay = await loadThread(file, ALL);
    expect(ownItems(replay).map(({ kind, text }) => `${kind} ${text}`)).toEqual([
      'prompt Go',
      'context <attached_files>a</attached_files>',
      'reply Done',
    ]);
    expect(replay.turns[0].startedAt).toBe(Date.UTC(2026, 4, 4, 7, 5));
  });

  test('a long run of blanks does not stall the reader', async () => {
    const folder = scratch();
    savedTranscript([query('Go'), textLine(`a${' '.repeat(150_000)}b`)], { folder });
    const began = performance.now();
    await listThreads({ cursorHome: [folder] });
    expect(performance.now() - began).toBeLessThan(5000);
  });

  test('a patch is a string, and a sub-agent is known by its task', async () => {
    const file = savedTranscript([
      query('Go'),
      toolLine('ApplyPatch', `*** Begin Patch\n*** Add File: ${CWD}/a.js\n+one\n*** End Patch`),
      toolLine('Task', { prompt: 'Find it' }),
    ]);
    write(path.join(file, '../subagents', `${idOf(2)}.jsonl`), jsonl([query('Find it'), textLine('Found')]));
    const [patch, task] = callsIn(ownItems(await loadThread(file)));
    expect(patch.files).toMatchObject([{ change: 'add', added: 1, applied: 'unknown' }]);
    expect(ownItems(task.thread)).toMatchObject([{ sender: 'agent' }, { text: 'Found' }]);
  });

  test('the login is masked in a dashed folder name', async () => {
    const command = 'ls /tmp/cursor/home-odile-work-shop/terminals';
    const file = savedTranscript([query('Go'), toolLine('Shell', { command, working_directory: CWD })]);
    expect(JSON.stringify(await loadThread(file))).not.toContain('odile');
  });
});

test('a read of another thread’s transcript is withheld', async () => {
  const targetFile = `${transcriptsIn('/home/odile/.cursor')}/old.txt`;
  const rows = composer([typed('Go'), toolBubble('read_file_v2', { targetFile }, { contents: 'zzmemory' })]);
  expect(JSON.stringify(await load(rows, {}))).not.toContain('zzmemory');
});

test('store.db and .txt are named as not read', () => {
  const folder = scratch();
  savedTranscript([query('Go'), textLine('Done')], { folder });
  const store = write(path.join(folder, 'chats/1a2b', idOf(2), 'store.db'), 'SQLite format 3\0');
  const text = write(path.join(transcriptsIn(folder), `${idOf(3)}.txt`), 'user:\nGo\n');
  for (const args of [[store], [text], ['list', '--cursor-home', store]])
    expectRefusal(run(args), 1, /is not read: .*store\.db or \.txt/);
  expect(ok(['list', '--cursor-home', folder]).stderr).toContain('2 threads of Cursor cannot be shown');
  expectRefusal(run([databaseIn(userFolder(SMALL))]), 1, /--cursor-home/);
});
