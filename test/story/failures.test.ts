import { expect, test } from 'vitest';
import { renderThread } from '../../dist/index.js';
import { pageText } from '../support/model.js';
import { command, patch, reply, turn } from '../support/rollouts.js';
import {
  answered,
  failedTurn,
  interruptedTurn,
  misapplied,
  openTurn,
  polled,
  rolledBack,
  started,
} from '../support/steps.js';
import { stepsOf, told, toldOf } from '../support/story.js';

const failed = (line, output = '') => command(line, output, 1);
const badPatch = () => misapplied('*** Update File: a.js\n@@\n-one\n+two');

test.each([
  ['the same check', [failed('npm test'), command('npm run test --silent')], 'passed later'],
  ['the check among others', [failed('npm test'), command('npm run lint && npm test')], 'passed later'],
  ['each of its checks', [failed('tsc && jest'), command('tsc'), command('jest')], 'passed later'],
  ['the same command', [failed('node sync.js'), command('node ./sync.js')], 'passed later'],
  ['a patch of the same file', [badPatch(), patch('a.js', '+two')], 'applied later'],
  ['a command that writes the file', [badPatch(), command('echo two > a.js')], 'applied later'],
  ['only one of its checks', [failed('tsc && jest'), command('tsc')], undefined],
  ['the check in another folder', [failed('cd web && npm test'), command('cd api && npm test')], undefined],
  ['a narrower check', [failed('pytest'), command('pytest tests/test_tax.py')], undefined],
  ['the check with its exit code hidden', [failed('npm test'), command('npm test | tail')], undefined],
  ['the check, interrupted', [failed('npm test'), answered('npm test', 'aborted by user')], undefined],
  ['a patch of another file', [badPatch(), patch('b.js', '+two')], undefined],
])('a failure that is followed by %s', async (_, steps, words) => {
  const story = await toldOf(...steps);
  const { outcome } = stepsOf(story)[0];
  expect([outcome.resolved?.words, outcome.tone]).toEqual([words, words ? 'plain' : 'failed']);
  expect(story.figures).toMatchObject({ failures: 1, unresolved: words ? 0 : 1 });
});

const FAILS = turn('One', failed('npm test'));
const PASSES = turn('Two', command('npm test'));

test.each([
  ['a later turn', [FAILS, PASSES], {}, true],
  ['an earlier turn', [PASSES, FAILS], {}, false],
  ['a turn that is left out', [FAILS, PASSES], { turns: '1' }, false],
  ['an undone turn', [FAILS, PASSES, rolledBack()], {}, false],
  ['an undone turn that is shown', [FAILS, PASSES, rolledBack()], { include: ['undone'] }, false],
  [
    'the undone turn that had the failure',
    [turn('One', failed('npm test'), command('npm test')), rolledBack()],
    { include: ['undone'] },
    true,
  ],
])('whether a pass in %s resolves a failure', async (_, turns, options, isResolved) => {
  expect((await told(turns, options)).failures).toMatchObject([{ isResolved }]);
});

test('the last checks leave out those of an undone turn that is shown', async () => {
  const { overview } = await told([FAILS, PASSES, rolledBack()], { include: ['undone'] });
  expect(overview.checks).toMatchObject([{ turn: 1, result: 'failed' }]);
});

test.each([
  [[command('npm test')], 'passed', 'passed'],
  [[failed('npm test'), failed('npm test'), command('npm t')], 'passed', 'passed after 2 failed runs'],
  [[command('npm test'), failed('npm test')], 'failed', 'exit 1, not run again'],
  [[command('npm test | tail', '1 failed')], 'unknown', 'its own exit code was not recorded'],
  [[answered('npm test', 'aborted by user')], 'unknown', 'interrupted'],
])('the overview tells the last run of a check (%#)', async (steps, result, words) => {
  expect((await toldOf(...steps)).overview.checks).toMatchObject([{ result, words }]);
});

test.each([
  ['no matches', 'plain', '', turn('Go', failed('rg TODO'))],
  ['differs', 'plain', '', turn('Go', failed('diff a b'))],
  ['exit 2', 'failed', '', turn('Go', command('make', '', 2))],
  ['denied', 'failed', '', turn('Go', answered('make', 'exec command rejected by user'))],
  ['stopped', 'caution', '', turn('Go', command('npm run dev', '', 130))],
  ['interrupted', 'caution', '1 step interrupted', turn('Go', answered('make', 'aborted by user'))],
  ['interrupted', 'caution', 'interrupted · 1 step interrupted', interruptedTurn('Go', started('make'), polled(137))],
  ['result not recorded', 'caution', '1 result unknown', turn('Go', started('make'))],
  ['still running', 'caution', 'never ended · 1 result unknown', openTurn('Go', started('make'))],
])('a step labelled "%s" has the tone %s, and its turn says %j', async (word, tone, doubts, records) => {
  const story = await told([records]);
  const unresolved = tone === 'failed' ? 1 : 0;
  expect(stepsOf(story)[0].outcome).toEqual({ word, tone });
  expect(story.turns).toMatchObject([{ doubts, unresolved }]);
  expect(story.failures).toHaveLength(unresolved);
});

test.each([
  ['Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: tax\nbye', 'KeyError: tax'],
  ['ValueError: first\nwhile handling it\nOSError: second', 'OSError: second'],
  ['> check --fail-fast\nlint: 0 errors\na.c:3: error: no type\n1 failed', 'a.c:3: error: no type'],
  ['\x1b[31m✗ rounds once\x1b[0m\ndone', '✗ rounds once'],
  ['starting\nthe disk is full\n-----\n', 'the disk is full'],
  ['', ''],
])('the error line of %j is %j', async (output, reason) => {
  expect((await toldOf(failed('make', output))).failures).toMatchObject([{ reason }]);
});

test('the error line is one that a poll heard, and is never a marker', async () => {
  const turns = [turn('Go', started('make', 'compiling\n'), polled(2, 'fatal: no space\n'))];
  expect((await told(turns)).failures).toMatchObject([{ reason: 'fatal: no space' }]);
  expect((await told(turns, { strip: ['outputs'] })).failures).toMatchObject([{ word: 'exit 2', reason: '' }]);
});

test('on the page, failures share a row only if they would read the same', async () => {
  const { replay } = await toldOf(failed('make', 'no disk'), failed('make', 'no disk'), failed('make', 'no memory'));
  const text = pageText(await renderThread(replay)).replace(/\s+/g, ' ');
  expect(text).toContain('make exit 1, 2 times Turn 1 no disk make exit 1 Turn 1 no memory');
});

test.each([
  [[failedTurn('Go', 'The quota is used up')], 'Ended in an error: The quota is used up'],
  [[interruptedTurn('Go')], 'Interrupted.'],
  [[openTurn('Go')], 'Stopped in the middle of a turn.'],
  [[failedTurn('Go', 'The quota is used up'), turn('Again', reply('Done.'))], undefined],
  [[turn('Go')], 'Ended without an answer.'],
  [[turn('Go', reply('Done.')), interruptedTurn('Oops'), rolledBack()], undefined],
])('the overview tells how the last turn that stands ended (%#)', async (turns, ending) => {
  expect((await told(turns)).overview.ending?.text).toBe(ending);
});

test('a check that failed leads the checks, before newer ones that passed', async () => {
  const { overview } = await toldOf(failed('npm test'), command('tsc'), command('eslint .'));
  expect(overview.checks.map((check) => check.command)).toEqual(['npm test', 'eslint .', 'tsc']);
});
