import { expect, test } from 'vitest';
import { renderThread } from '../../dist/index.js';
import { command, patch, reply, turn } from '../support/rollouts.js';
import { answered, failedTurn, unredacted } from '../support/steps.js';

const summaryOf = async (...turns) => renderThread(await unredacted(turns), { format: 'summary' });

const FEATURE = turn(
  'Add gift cards',
  patch('cart.js', '+one\n+two\n+three'),
  patch('cards.js', '-one\n+two'),
  reply('Checkout takes cards:\n\n- one card per order\n- no refunds\n\nNothing else changed.'),
);
const TWEAK = turn('Fix the typo', patch('notes.md', '-teh\n+the'), reply('Fixed.'));

test('it leads with the request and the outcome of the whole thread, and keeps a list as a list', async () => {
  expect(await summaryOf(FEATURE, TWEAK)).toContain(
    [
      '**Asked** (turn 1): Add gift cards',
      '**Outcome:** 3 files of the project changed, +5 −2',
      '**Main answer** (turn 1): Checkout takes cards:',
      '- one card per order\n- no refunds',
      'Nothing else changed.',
      '**Last answer** (turn 2): Fixed.',
    ].join('\n\n'),
  );
});

test('when the last turn did the most, its answer stands alone', async () => {
  const summary = await summaryOf(TWEAK, FEATURE);
  expect(summary).toContain('**Last answer** (turn 2): Checkout takes cards:');
  expect(summary).not.toMatch(/Main answer|Fixed\./);
});

test('a thread that changed nothing has no outcome, and its longest answer is the main one', async () => {
  const summary = await summaryOf(turn('Why?', reply('It rounds each line.')), turn('Thanks', reply('Sure.')));
  expect(summary).toContain('**Main answer** (turn 1): It rounds each line.');
  expect(summary).not.toContain('Outcome');
});

test.each([
  [
    'a sum',
    [patch('a.js', '+one'), patch('a.js', '-one')],
    '**Outcome:** 1 file of the project changed, +1 −1 summed\n',
  ],
  ['a change without lines', [command("sed -i 's/a/b/' a.js")], '- `a.js` (changed by a command)\n'],
  ['a pass', [command('npm test')], '- ✓ `npm test` passed\n'],
  ['a hidden exit code', [command('npm test | tail')], '- ? `npm test` its own exit code was not recorded\n'],
  ['a failure', [command('npm test', '', 1)], '- ✗ `npm test` exit 1, not run again\n\n**Failures:** 1 unresolved'],
  ['an interruption', [answered('node sync.js', 'aborted by user')], '- **1.** Go *(1 step interrupted)*\n'],
])('it tells %s', async (_, steps, words) => {
  expect(await summaryOf(turn('Go', ...steps))).toContain(words);
});

test('it says that the thread ended in an error', async () => {
  expect(await summaryOf(FEATURE, failedTurn('Ship it', 'No quota'))).toContain(
    '**Ended** (turn 2): Ended in an error: No quota',
  );
});
