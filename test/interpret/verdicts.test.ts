import { expect, test } from 'vitest';
import { command, turn } from '../support/rollouts.js';
import { answered, callsAfter, interruptedTurn, openTurn, polled, started, unredacted } from '../support/steps.js';

test.each([
  ['make', 0, '', 'ok'],
  ['make', 1, '', 'failed'],
  ['rg TODO src', 1, '', 'no-matches'],
  ['cd src && grep -rn TODO .', 1, '', 'no-matches'],
  ['git -C web grep TODO', 1, '', 'no-matches'],
  ['ls | grep lock', 1, '', 'no-matches'],
  ['rg --files -g "*.go"', 1, '', 'no-matches'],
  ['command -v cargo', 1, '', 'no-matches'],
  ['test -f .env', 1, '', 'no-matches'],
  ['bash -lc "rg TODO"', 1, '', 'no-matches'],
  ['node report.js | grep total', 1, '', 'no-matches'],
  ['node report.js | grep total', 1, 'TypeError: rows is not iterable', 'failed'],
  ['echo start; node report.js | grep total', 1, 'start', 'no-matches'],
  ['echo start; node report.js | grep total', 1, 'start\nTypeError: rows is not iterable', 'failed'],
  ['rg "(" src', 2, '', 'failed'],
  ['cd gone && rg TODO', 1, 'bash: cd: gone: No such file or directory', 'failed'],
  ['cd gone && rg TODO', 1, '\x1b[31mbash: cd: gone: No such file or directory\x1b[0m', 'failed'],
  ['npm run build && rg TODO dist', 1, '', 'failed'],
  ['rg TODO; node report.js', 1, '', 'failed'],
  ['echo "rg TODO"; false', 1, '', 'failed'],
  ['test "$count" = 3', 1, '', 'failed'],
  ['diff a.txt b.txt', 1, '< one\n> two', 'differs'],
  ['git diff --exit-code', 1, '-one\n+two', 'differs'],
  ['diff a.txt b.txt', 2, 'diff: b.txt: No such file or directory', 'failed'],
  ['npm run dev', 130, '', 'stopped'],
  ['npm test', 137, 'Killed', 'failed'],
])('%j with exit %i and the output %j is %s', async (line, exitCode, output, verdict) => {
  expect(await callsAfter([command(line, output, exitCode)])).toMatchObject([{ verdict }]);
});

test('a search that finds nothing keeps the status that was recorded', async () => {
  expect(await callsAfter([command('rg TODO', '', 1)])).toMatchObject([{ status: 'failed', exitCode: 1 }]);
});

test.each([
  ['exec command rejected by user', 'denied'],
  ['aborted by user after 2s', 'aborted'],
  ['execution error: no such folder', 'failed'],
  ['words that tell nothing', 'unknown'],
])('a search that is answered only with "%s" is %s', async (words, verdict) => {
  expect(await callsAfter([answered('rg TODO', words)])).toMatchObject([{ verdict }]);
});

test.each([
  ['is killed as its turn is interrupted', [interruptedTurn('Go', started('make'), polled(137))], 'aborted'],
  ['fails before its turn is interrupted', [interruptedTurn('Go', started('make'), polled(2))], 'failed'],
  ['is sent Ctrl+C', [turn('Go', started('make'), polled(1, '', '\x03'))], 'stopped'],
  ['is sent an answer, and fails', [turn('Go', started('make'), polled(1, '', 'y\n'))], 'failed'],
  ['outlives a finished thread', [turn('Go', started('make'))], 'unknown'],
  ['outlives a turn that never ended', [openTurn('Go', started('make')), turn('Next')], 'unknown'],
  ['runs in the turn that is still open', [openTurn('Go', started('make'))], 'running'],
])('a process that %s', async (_, turns, verdict) => {
  const [{ items }] = (await unredacted(turns)).turns;
  expect(items[1]).toMatchObject({ input: 'make', verdict });
});
