// No output replaces an input, or a file that the user did not name.

import path from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, ok, read, run, scratch, write } from '../support/cli.js';
import { editsFile, newUser, startEditor } from '../support/editor.js';
import { thread, turn } from '../support/rollouts.js';

const THREAD = thread(turn('Call Quillon'));
const RULES = '{"mask":[{"text":"Quillon"}]}';

test.each([
  ['the user’s rule file', ({ env }) => write(path.join(env.XDG_CONFIG_HOME, 'threadreel/rules.json'), RULES)],
  ['the saved edits', (user) => ok([THREAD, '--save', '--mask', 'Quillon'], user) && editsFile(user)],
])('an export never replaces %s', (_, prepare) => {
  const user = newUser();
  const file = prepare(user);
  const before = read(file);
  expectRefusal(run([THREAD, '-o', file], user), 1, /rules and saved edits/);
  expect(read(file)).toBe(before);
});

test('the editor’s export in another format leaves the user’s file of that name', async () => {
  const own = write(path.join(scratch(), 'index.md'), 'My own words');
  const { call } = await startEditor([THREAD, '-o', own.replace(/md$/, 'html')], newUser());
  const { file } = await call('export', { format: 'markdown' });
  expect(read(file)).toContain('Call Quillon');
  expect(read(own)).toBe('My own words');
});
