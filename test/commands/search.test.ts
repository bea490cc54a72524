import { symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listThreads } from '../../dist/index.js';
import { folded } from '../../src/common/fold.js';
import { sieveFor } from '../../src/sources/storage/sift.js';
import { expectRefusal, exported, fingerprint, ok, ROOT, read, run, scratch, write } from '../support/cli.js';
import { command, home, idOf, patch, reply, response, rollout, thought, turn } from '../support/rollouts.js';
import { inTerminal } from '../support/terminal.js';

const injected = (text) =>
  response('message', {
    role: 'user',
    content: [{ type: 'input_text', text: `<environment_context>\n${text}\n</environment_context>` }],
  });

const homeOf = (...threads) =>
  home(Object.fromEntries(threads.map((turns, at) => [idOf(at + 1), rollout(turns, { id: idOf(at + 1) })])));

const KILN = homeOf(
  [
    turn('Start', injected('zzcontext'), thought('zzthought')),
    turn('Tune the Kiln ramp', command('make glaze', 'zzoutput'), patch('src/cone.ts', '+zzdiff'), reply('It cools.')),
  ],
  [turn('The ramp of the\nkiln door', reply('Un cafe\u0301 à l’ÉCOLE'))],
  [turn('窯の温度を上げてください', reply('ガス窯です'))],
);

function found(words, ...flags) {
  const { stdout } = run(['search', ...words, '--codex-home', KILN, '--json', ...flags]);
  return JSON.parse(stdout).map(({ thread }) => Number(thread.id.slice(-2)));
}

test.each([
  [['KILN'], [2, 1]],
  [['cools'], [1]],
  [['glaze'], [1]],
  [['cone.ts'], [1]],
  [['kiln', 'door'], [2]],
  [['kiln ramp'], [1]],
  [['"the kiln door"'], [2]],
  [['café'], [2]],
  [['cafe', 'ecole'], [2]],
  [['温度'], [3]],
  [['ｶﾞｽ'], [3]],
  [['カス'], []],
  [['zzcontext'], []],
  [['zzthought'], []],
  [['zzoutput'], []],
])('%j finds the threads %j', (words, threads) => {
  expect(found(words)).toEqual(threads);
});

test('--outputs looks further, and the filters less far', () => {
  expect(found(['zzoutput'], '--outputs')).toEqual([1]);
  expect(found(['kiln'], '--limit', '1')).toEqual([2]);
  expect(found(['kiln'], '--cwd', '/elsewhere')).toEqual([]);
});

test('a match has its turn and its words in place, and nothing is stored', () => {
  const [before, config] = [fingerprint(KILN), scratch()];
  const { stdout, cwd } = ok(['search', 'glaze', '--codex-home', KILN], { env: { XDG_CONFIG_HOME: config } });
  expect(stdout).toMatch(/^00000001 .* Start\n {2}turn 2 command +make glaze\n/);
  const [{ matches }] = JSON.parse(ok(['search', 'kiln ramp', '--codex-home', KILN, '--json']).stdout);
  expect(matches).toEqual([{ turn: 2, kind: 'prompt', text: 'Tune the Kiln ramp' }]);
  expect([fingerprint(KILN), fingerprint(config), fingerprint(cwd)]).toEqual([before, [], []]);
});

test('no match exits with 1, and no word with 2', () => {
  expectRefusal(run(['search', 'zznowhere', '--codex-home', KILN]), 1, /Not found in 3 threads/);
  expectRefusal(run(['search', '""', '--codex-home', KILN]), 2, /at least one word/);
});

test('a match cannot move the cursor', () => {
  const folder = homeOf([turn('Go', reply('kiln \x1b]0;title\x07\x1b[2J\x9b1m done'))]);
  expect(ok(['search', 'kiln', '--codex-home', folder]).stdout).not.toMatch(/[\x1b\x9b\x07]/);
});

test('compressed rollouts are searched', () => {
  const folder = path.join(ROOT, 'fixtures/recorded/0.177.3');
  const { id, title } = JSON.parse(read(folder, 'truth.json')).threads.find(({ scenario }) =>
    /compress/.test(scenario),
  );
  const { stdout } = ok(['search', title, '--codex-home', path.join(folder, 'home'), '--json']);
  expect(JSON.parse(stdout).map(({ thread }) => thread.id)).toContain(id);
});

test('--grep chooses threads for the other commands and the library', async () => {
  const flags = ['--grep', 'glaze', '--codex-home', KILN];
  expect(JSON.parse(ok(['list', '--json', ...flags]).stdout).map(({ id }) => id)).toEqual([idOf(1)]);
  expect(ok(['--all', ...flags]).lines).toEqual([expect.stringMatching(/00000001\.html$/)]);
  expect(ok(['site', '--all', '-o', 'site', ...flags]).stdout).not.toMatch(/0000000[23]/);
  expect((await listThreads({ codexHome: KILN, grep: 'glaze' })).map(({ id }) => id)).toEqual([idOf(1)]);
});

test('a thread that cannot be searched gets a warning, and is not named in another’s export', () => {
  const folder = homeOf([turn('Tune the kiln')]);
  const placeOf = (number) =>
    path.join(folder, `sessions/2026/01/01/rollout-2026-01-01T00-00-00-${idOf(number)}.jsonl`);
  write(`${placeOf(2)}.zst`, Buffer.from('28b52ffd0058ffffff000000', 'hex'));
  symlinkSync('gone', placeOf(3));
  for (const args of [['search'], ['list', '--grep'], ['--all', '--grep']]) {
    const { stderr } = ok([...args, 'kiln', '--codex-home', folder]);
    expect(stderr).toContain('warning: Thread 00000002 was searched only in part');
    expect(stderr).toContain('warning: Thread 00000003 was not searched');
  }
  expect(exported(['--last', '--grep', 'kiln', '--codex-home', folder], 'markdown')).not.toMatch(/0000000[23]/);
});

test('a match that repeats another is only counted', () => {
  const folder = homeOf([turn('Go', ...Array.from({ length: 4 }, () => command('make glaze')), command('rm glaze'))]);
  expect(ok(['search', 'glaze', '--codex-home', folder]).stdout).toMatch(/Go\n.*make glaze\n.*rm glaze\n +and 3 more/);
});

test('the picker looks inside threads', async () => {
  const terminal = inTerminal(['--codex-home', KILN]);
  await expect.poll(terminal.screen, { timeout: 20_000 }).toContain('Which thread?');
  terminal.type('glaze');
  await expect.poll(terminal.screen, { timeout: 20_000 }).toContain('Search inside');
  terminal.type('\r');
  await expect.poll(terminal.screen, { timeout: 20_000 }).toContain('make glaze');
  terminal.type('\r');
  expect(await terminal.exit).toBe(0);
  expect(terminal.screen()).toContain('start-00000001.html');
});

test('the sieve passes every spelling of a word, wherever it lies in the file', () => {
  const spellings = [
    (word) => word.toUpperCase(),
    (word) => word.normalize('NFD'),
    (word) => word.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
    (word) => word.replace(/[^a-z]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ];
  const words = ['kiln', 'crème', 'straße', 'печь', 'φούρνος', 'ガス', '가마', '温度', 'việt'];
  const sieves = new Map(words.map((word) => [word, sieveFor([folded(word)])]));
  const file = (text) => [{ bytes: Buffer.from(text) }];
  const property = fc.property(
    fc.constantFrom(...words),
    fc.constantFrom(...spellings),
    fc.integer({ min: 65_500, max: 65_540 }),
    (word, spell, offset) => {
      expect(sieves.get(word)(file(`${'.'.repeat(offset)}${spell(word)}.`))).toBe(true);
      expect(sieves.get(word)(file(`${spell(word.slice(0, -1))}.`))).toBe(false);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('a thread does not match when one of the words stands only where no search looks', async () => {
  expect(await listThreads({ codexHome: KILN, grep: 'ramp glaze' })).toHaveLength(1);
  expect(await listThreads({ codexHome: KILN, grep: 'ramp zzthought' })).toEqual([]);
});
