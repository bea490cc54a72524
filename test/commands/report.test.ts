import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { BUGFIX, DEMO, expectRefusal, ok, read, run } from '../support/cli.js';
import { filler, githubToken } from '../support/fakes.js';
import { command, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const TROUBLED = [
  turn('zzfirst', command('npm test', 'zzrecovered', 1), command('npm test')),
  turn('zzsecond', command('make deploy', 'zzstuck', 2)),
  turn('zzthird', reply('zzanswer')),
];

test('it leads with what stayed wrong, and the prompts up to there are the steps', () => {
  const [page, text] = ok(['report', thread(...TROUBLED)]).lines.map((file) => read(file));
  expect(text).toMatch(
    /seeing\?[\s\S]*\$ make deploy[\s\S]*zzstuck[\s\S]*reproduce the bug\?[\s\S]*zzfirst[\s\S]*zzsecond/,
  );
  expect(text).toContain('1 failure that recovered later');
  expect(text).not.toMatch(/zzrecovered|zzthird/);
  expect(page).toMatch(/Went wrong<\/dt>\s*<dd><ul class="rows failures">\s*<li><code>make deploy/);
});

test('--focus centres it on one turn, and leaves only the prompts of the turns before it', () => {
  const [page, text] = ok(['report', thread(...TROUBLED), '--focus', '3']).lines.map((file) => read(file));
  expect(text).toMatch(/#### Turn 3[\s\S]*zzanswer[\s\S]*zzfirst[\s\S]*zzthird/);
  expect(text).not.toContain('zzstuck');
  expect(page).toMatch(/data-focus="turn-3"[\s\S]*zzsecond/);
  expect(page).not.toContain('zzstuck');
  expectRefusal(run(['report', thread(...TROUBLED), '--focus', '4']), 2, /no turn 4 .* 1-3/);
});

test.each([
  ['codex-tui', '3-cli.yml&version=0.130.0', 'What version of Codex CLI is running?'],
  ['codex_vscode', '2-extension.yml&version=Codex+core+0.130.0', 'Which IDE are you using?'],
  ['Codex Desktop', '1-codex-app.yml&version=Codex+core+0.130.0', 'What version of the Codex App'],
  ['a_script', '4-bug-report.yml', 'What issue are you seeing?'],
])('a thread of %s follows its own form', (originator, query, field) => {
  const { stderr, lines } = ok(['report', saved(rollout(TROUBLED, { originator }))]);
  expect(stderr).toContain(`https://github.com/openai/codex/issues/new?template=${query}\n`);
  expect(read(lines[1])).toContain(`### ${field}`);
});

test('the text has the facts', () => {
  const [page, text] = ok(['report', BUGFIX, '--codex-home', DEMO, '--focus', '1']).lines;
  for (const fact of [
    '| Codex version | `0.177.3` |',
    '| Model | `gpt-5.5` |',
    '| Sandbox | `workspace-write` |',
    BUGFIX,
    path.basename(page),
  ])
    expect(read(text)).toContain(fact);
  expect(read(text)).toMatch(/\$ node scripts\/test\.js[\s\S]*expected 4036, got 4035[\s\S]*Checkout is a cent short/);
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
      turn(`zzturn${index + 1}. ${filler(30)}`, command(`make part${index}`, filler(60), 1), reply(filler(30))),
    ),
  );
  const text = read(ok(['report', file]).lines[1]);
  expect(text.length).toBeLessThan(65_536);
  expect(text).toMatch(/leaves out \d+ earlier turns[\s\S]*zzturn200\./);
  const [page, , zip] = ok(['report', file, '--max-size', '200KB', '--zip']).lines;
  for (const each of [page, zip]) expect(statSync(each).size).toBeLessThanOrEqual(200_000);
  expect(read(page)).toMatch(/Turns 1 to \d+ are left out[\s\S]*zzturn200\./);
  const focused = ok(['report', file, '--max-size', '200KB', '--focus', '100']).lines[0];
  expect(read(focused)).toMatch(/zzturn100\.[\s\S]*Turns 101 to 200 are left out/);
});

test('one long turn fits by keeping its prompt and its latest steps', () => {
  const file = thread(turn('zzprompt', ...Array.from({ length: 2000 }, (_, index) => command(`make zzstep${index}`))));
  const page = read(ok(['report', file, '--max-size', '100KB']).lines[0]);
  expect(page).toMatch(/early steps left out[\s\S]*zzprompt[\s\S]*zzstep1999/);
});

test('the CLI’s form has a place for codex doctor', () => {
  const [, text] = ok(['report', thread(...TROUBLED)]).lines.map((file) => read(file));
  expect(text).toMatch(/Codex doctor report\s[\s\S]*codex doctor --json/);
});
