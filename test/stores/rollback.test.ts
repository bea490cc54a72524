// A rollback's number counts messages in the terminal client. In any other it may count messages or turns.

import { expect, test } from 'vitest';
import { renderThread } from '../../dist/index.js';
import { pageText } from '../support/model.js';
import { event, reply, turn } from '../support/rollouts.js';
import { rolledBack, unredacted } from '../support/steps.js';

const CLIENTS = { terminal: { originator: 'codex-tui' }, extension: { originator: 'codex_vscode', source: 'vscode' } };
const plain = (prompt) => turn(prompt, reply('Done.'));
const THREADS = {
  'plain turns': [plain('One'), plain('Two'), plain('Three')],
  'a compaction': [
    plain('One'),
    plain('Two'),
    [event('task_started'), event('context_compacted'), event('task_complete')],
  ],
  'a steered turn': [
    plain('One'),
    plain('Two'),
    turn('Three', reply('Working.', 'commentary'), event('user_message', { message: 'Faster' }), reply('Done.')),
  ],
};

test.each([
  [0, 'plain turns', 'extension', [], []],
  [1, 'plain turns', 'terminal', [3], []],
  [2, 'plain turns', 'extension', [2, 3], []],
  [9, 'plain turns', 'extension', [1, 2, 3], []],
  [1, 'a compaction', 'terminal', [2, 3], []],
  [1, 'a compaction', 'extension', [2, 3], [2]],
  [2, 'a steered turn', 'terminal', [3], []],
  [2, 'a steered turn', 'extension', [2, 3], [2]],
  [1, 'a steered turn', 'terminal', [3], [3]],
  [1, 'a steered turn', 'extension', [3], [3]],
])('a rollback of %i after %s in the %s undoes %j, and doubts %j', async (count, before, client, undone, doubted) => {
  const { turns, notes } = await unredacted([...THREADS[before], rolledBack(count), plain('Four')], CLIENTS[client]);
  expect(turns.filter(({ origin }) => origin === 'undone').map(({ number }) => number)).toEqual(undone);
  expect(notes).toEqual(
    doubted.map((number) => ({ code: 'doubtful-turn', message: expect.stringContaining(`Turn ${number} counts`) })),
  );
});

test('a doubtful turn is left out of the page, which says why', async () => {
  const replay = await unredacted([...THREADS['a compaction'], rolledBack()], CLIENTS.extension);
  const text = pageText(await renderThread(replay));
  expect(text).toContain('Turn 2 counts as undone, though the record does not settle');
  expect(text).not.toContain('Two');
});
