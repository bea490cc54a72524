// The errors of a thread's turns, as the commands tell them.

import { expect, test } from 'vitest';
import { exported, ok, read } from '../support/cli.js';
import { command, event, home, idOf, reply, rollout, thread, turn } from '../support/rollouts.js';
import { failedTurn, rolledBack } from '../support/steps.js';

const error = (message) => event('error', { message });
const THREADS = [
  ['Failed', true, [failedTurn('Failed', 'The zzquota is used up')]],
  ['Errored', true, [turn('Errored', error('The stream broke'))]],
  ['Recovered', false, [failedTurn('Recovered', 'A zzgateway timed out'), turn('Again', reply('Done.'))]],
  ['Retried', false, [turn('Retried', error('The stream broke'), reply('Done.'))]],
  ['Red', false, [turn('Red', command('npm test', '', 1), reply('One test fails.'))]],
];
const HOME = [
  '--codex-home',
  home(Object.fromEntries(THREADS.map(([, , turns], at) => [idOf(at + 1), rollout(turns, { id: idOf(at + 1) })]))),
];

test('list marks the threads whose last turn ended in an error, and no others', () => {
  const { lines } = ok(['list', ...HOME]);
  const listed = JSON.parse(ok(['list', '--json', ...HOME]).stdout);
  for (const [title, hasFailed] of THREADS) {
    expect(lines.find((line) => line.includes(title)).includes('ended in an error'), title).toBe(hasFailed);
    expect(listed.find((each) => each.title === title).endedInError ?? false, title).toBe(hasFailed);
  }
});

test.each([
  ['zzquota', /Failed[\s\S]*error.*The zzquota is used up/],
  ['zzgateway', /Recovered[\s\S]*error.*A zzgateway timed out/],
])('search finds %s in the error of any turn', (word, found) => {
  expect(ok(['search', word, ...HOME]).stdout).toMatch(found);
});

const UNDONE = thread(turn('Start', reply('Done.')), failedTurn('zzprivate', 'The zzquota is used up'), rolledBack());

test('report tells the error of an undone turn, and nothing else of that turn', () => {
  const files = ok(['report', UNDONE]).lines.map((file) => read(file));
  expect(files).toHaveLength(2);
  for (const text of files) {
    expect(text).toContain('The zzquota is used up');
    expect(text).not.toContain('zzprivate');
  }
});

test('an export leaves that error out with its turn', () => {
  expect(exported([UNDONE], 'json')).not.toMatch(/zzquota|zzprivate/);
});

test('report --focus opens on the first failure of its turn, even one that recovered', () => {
  const file = thread(turn('Go', command('ls'), command('make', 'fatal: no disk', 2), command('make'), reply('Done.')));
  const page = read(ok(['report', file, '--focus', '1']).lines[0]);
  expect(page).toContain('data-focus="step-1-2"');
  expect(page).toMatch(/<details[^>]* id="step-1-2"[^>]* open/);
});
