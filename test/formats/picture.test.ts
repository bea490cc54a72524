import { expect, test } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { BUGFIX, DEMO, ok, read, run } from '../support/cli.js';
import { githubToken } from '../support/fakes.js';
import { reply, thread, turn } from '../support/rollouts.js';

test('check finds a secret that runs over two lines, and nothing in a redacted picture', () => {
  const file = thread(turn('Go', reply(`${'word '.repeat(12)}${githubToken()}`)));
  const [plain, redacted] = [['--preset', 'none'], []].map((flags) => ok([file, '-o', 'a.svg', ...flags]).lines[0]);
  expect(read(plain)).not.toMatch(/ghp_\w{36}/);
  expect(run(['check', plain]).stdout).toMatch(/^(?:.*: github-token .*\[github-token\]\n)+$/);
  expect(run(['check', redacted]).status).toBe(0);
});

test('a figure in the head is whole, or left out', async () => {
  const replay = JSON.parse(JSON.stringify(await loadThread(BUGFIX, { codexHome: DEMO })));
  replay.thread.models = ['a-model-with-quite-a-long-name'];
  expect(await renderThread(replay, { format: 'svg' })).toMatch(/3 turns · worked [\w. ]+s<\/text>/);
});
