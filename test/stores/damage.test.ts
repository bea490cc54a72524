import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { DEMO, expectRefusal, json, ROOT, read, run } from '../support/cli.js';
import { callsIn, ownItems, textsOf } from '../support/model.js';
import { command, event, reply, response, rollout, saved, thread, tool, turn } from '../support/rollouts.js';

const SHOWCASES = ['0.8.0', '0.50.0', '0.177.3'].flatMap((release) => {
  const folder = path.join(ROOT, 'fixtures/recorded', release);
  const threads = JSON.parse(read(folder, 'truth.json')).threads.filter(({ scenario }) =>
    scenario.startsWith('bugfix'),
  );
  return threads.map((truth) => ({
    bytes: readFileSync(path.join(folder, 'home', truth.rollouts[0])),
    prompts: truth.user_prompts,
  }));
});
const SEEDED = { seed: 7, numRuns: 60 };

test('a rollout cut at any byte exports the prompts before the cut', async () => {
  const property = fc.asyncProperty(fc.constantFrom(...SHOWCASES), fc.nat(), async ({ bytes, prompts }, at) => {
    const kept = bytes.subarray(0, at % bytes.length);
    const replay = await loadThread(saved(kept));
    const got = textsOf(ownItems(replay), 'prompt');
    expect(got).toEqual(prompts.slice(0, got.length));
    const wholeLines = kept.subarray(0, kept.lastIndexOf('\n') + 1).toString();
    expect(got.length).toBeGreaterThanOrEqual(prompts.filter((prompt) => wholeLines.includes(prompt)).length - 1);
    expect(await renderThread(replay)).toMatch(/<\/html>\s*$/);
  });
  await fc.assert(property, SEEDED);
});

test('a value of any type in any field never stops an export', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...SHOWCASES),
    fc.jsonValue({ maxDepth: 1 }),
    fc.integer({ min: 5, max: 60 }),
    async ({ bytes }, odd, every) => {
      let count = 0;
      const lines = bytes
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.stringify(JSON.parse(line, (key, value) => (key && ++count % every === 0 ? odd : value))));
      const replay = await loadThread(saved(lines.join('\n')));
      expect(await renderThread(replay)).not.toMatch(/>(?:undefined|NaN)|\[object Object\]/);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});

test('torn, NUL-filled and unknown lines cost only themselves, and are named by line', () => {
  const lines = rollout([
    turn('One', reply('First')),
    turn('Two', event('hologram', { secret: 'unjudged' }), reply('Second')),
  ]).split('\n');
  lines.splice(5, 0, '{"timestamp":"2026', '\0'.repeat(300));
  const replay = json([saved(lines.join('\n'))]);
  expect(textsOf(ownItems(replay), 'reply')).toEqual(['First', 'Second']);
  expect(replay.notes.map(({ message }) => message)).toEqual([
    expect.stringContaining('lines 6-7'),
    expect.stringMatching(/hologram.*line 10/),
  ]);
  expect(JSON.stringify(replay)).not.toContain('unjudged');
});

test('a byte order mark and CRLF change nothing', () => {
  const clean = rollout([turn('One', command('ls', 'a\nb\n'), reply('Done'))]);
  expect(json([saved(`\ufeff${clean.replaceAll('\n', '\r\n')}`)])).toEqual(json([saved(clean)]));
});

test('an output whose call is missing stays, with a note', () => {
  const replay = json([
    thread(turn('One', response('function_call_output', { call_id: 'lost', output: 'Left over' }))),
  ]);
  expect(callsIn(ownItems(replay))).toMatchObject([{ orphan: true, output: 'Left over' }]);
  expect(replay.notes).toMatchObject([{ code: 'orphan-calls' }]);
});

test('arguments nested past the limit are left out, and say so', () => {
  const deep = JSON.parse(`${'['.repeat(500)}${']'.repeat(500)}`);
  const [call] = callsIn(ownItems(json([thread(turn('One', tool('deep', { deep }, 'ok')))])));
  expect(call.input).toContain('levels left out');
});

test('a result nested past the limit is shown as it stands', async () => {
  const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
  expect(await renderThread(await loadThread(thread(turn('One', tool('deep', {}, deep)))))).toContain(deep);
});

test('zstd that asks for a huge window is refused', () => {
  const frame = Buffer.concat([Buffer.from('28b52ffd00f8', 'hex'), Buffer.alloc(32)]);
  expectRefusal(run([saved(frame), '--codex-home', DEMO]), 1, /needs a window over/);
});
