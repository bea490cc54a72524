import { chmodSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, exported, ok, read, run, scratch, write } from '../support/cli.js';
import { thread, turn } from '../support/rollouts.js';

const THREAD = thread(turn('Count the orders'));

test.each([0o600, 0o700])('overwriting an export keeps its permissions (%#)', (mode) => {
  const file = write(path.join(scratch(), 'replay.html'), 'old');
  chmodSync(file, mode);
  ok([THREAD, '-o', file]);
  expect(read(file)).toContain('Count the orders');
  expect(statSync(file).mode & 0o777).toBe(mode);
});

test.each([
  ['as it was written', (text) => text],
  ['on one line', (text) => JSON.stringify(JSON.parse(text))],
])('a JSON export given as the thread, %s, is told to be one', (_, reshaped) => {
  const content = reshaped(exported([THREAD], 'json'));
  const file = write(path.join(scratch(), 'replay.json'), content);
  expectRefusal(run([file]), 1, /replay\.json is a JSON export of threadreel.*renderThread/s);
  expectRefusal(run(['-'], { input: content }), 1, /is a JSON export of threadreel/);
});
