import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { BUGFIX, DEMO, ok, read } from '../support/cli.js';
import { filler, githubToken } from '../support/fakes.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

test('the text has the facts, then the failures with their prompts', () => {
  const [page, text] = ok(['report', BUGFIX, '--codex-home', DEMO]).lines;
  for (const fact of [
    '| Codex version | `0.177.3` |',
    '| Model | `gpt-5.5` |',
    '| Sandbox | `workspace-write` |',
    BUGFIX,
    path.basename(page),
  ])
    expect(read(text)).toContain(fact);
  expect(read(text)).toMatch(/Checkout is a cent short[\s\S]*\$ node scripts\/test\.js[\s\S]*expected 4036, got 4035/);
  expect(read(text)).not.toContain('How many past orders');
});

test('what is unknown is left to fill in', () => {
  expect(read(ok(['report', thread(turn('Go'))]).lines[1])).toContain('| Model | not recorded _(fill in)_ |');
});

test('the zip holds the page, the text and the JSON, and no secret', () => {
  const token = githubToken();
  const { lines } = ok(['report', thread(turn(`Use ${token}`, command(`push ${token}`, `bad ${token}`, 1))), '--zip']);
  const files = unzipSync(readFileSync(lines[2]));
  expect(Object.keys(files).map((name) => path.extname(name))).toEqual(['.md', '.html', '.json']);
  for (const text of [...Object.values(files).map((bytes) => strFromU8(bytes)), read(lines[0]), read(lines[1])]) {
    expect(text).toContain('[github-token-1]');
    expect(text + lines.join()).not.toContain(token.slice(4, 14));
  }
});

test('a long thread fits by keeping its latest turns', () => {
  const file = thread(
    ...Array.from({ length: 200 }, (_, index) =>
      turn(`zzturn${index + 1}. ${filler(30)}`, command('make', filler(60), 1), reply(filler(30))),
    ),
  );
  const text = read(ok(['report', file]).lines[1]);
  expect(text.length).toBeLessThan(65_536);
  expect(text).toMatch(/leaves out \d+ earlier turns[\s\S]*zzturn200\./);
  const [page, , zip] = ok(['report', file, '--max-size', '200KB', '--zip']).lines;
  for (const each of [page, zip]) expect(statSync(each).size).toBeLessThanOrEqual(200_000);
  expect(read(page)).toMatch(/Turns 1 to \d+ are left out[\s\S]*zzturn200\./);
});

test('one long turn fits by keeping its prompt and its latest steps', () => {
  const file = thread(turn('zzprompt', ...Array.from({ length: 2000 }, (_, index) => command(`make zzstep${index}`))));
  const page = read(ok(['report', file, '--max-size', '100KB']).lines[0]);
  expect(page).toMatch(/early steps left out[\s\S]*zzprompt[\s\S]*zzstep1999/);
});
