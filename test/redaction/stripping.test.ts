import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { exported, json, ok, ROOT, read } from '../support/cli.js';
import { command, event, patch, reply, response, saved, thought, thread, turn } from '../support/rollouts.js';

const FORMATS = ['html', 'markdown', 'json'];
const KINDS = ['prompts', 'replies', 'reasoning', 'commands', 'outputs', 'patches'];
const marked = (number) => {
  const mark = (kind) => `zz${kind}${number}`;
  return turn(
    mark('prompts'),
    thought(mark('reasoning')),
    command(mark('commands'), mark('outputs')),
    patch('a.js', `+${mark('patches')}`),
    reply(mark('replies')),
  );
};

test('exactly the stripped kinds and the other turns leave every format', async () => {
  const file = thread(marked(1), marked(2), marked(3));
  const property = fc.asyncProperty(
    fc.subarray(KINDS),
    fc.subarray([1, 2, 3], { minLength: 1 }),
    fc.constantFrom(...FORMATS),
    async (strip, turns, format) => {
      const text = await renderThread(await loadThread(file, { strip, turns: turns.join() }), { format });
      for (const kind of KINDS) {
        for (const number of [1, 2, 3])
          expect(text.includes(`zz${kind}${number}`), `${kind} ${number}`).toBe(
            turns.includes(number) && !strip.includes(kind),
          );
      }
      expect(/\[\w+ stripped\]/.test(text)).toBe(strip.length > 0);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 80 });
});

test('a stripped prompt leaves the title and the file name too', () => {
  const [file] = ok([thread(marked(1)), '--strip', 'prompts']).lines;
  expect(file + read(file)).not.toContain('zzprompts');
});

test('context and undone turns come only when asked for, under any preset', () => {
  const context = response('message', { role: 'developer', content: [{ type: 'input_text', text: 'zzcontext' }] });
  const file = thread(turn('Kept', context, reply('Yes')), turn('zzundone', reply('No')), [
    event('thread_rolled_back', { num_turns: 1 }),
  ]);
  expect(exported([file, '--preset', 'none'], 'html')).not.toMatch(/zzcontext|zzundone/);
  expect(json([file]).turns[1]).toMatchObject({ origin: 'undone', items: [] });
  expect(exported([file, '--include', 'context,undone'], 'html')).toMatch(/zzcontext[\s\S]*zzundone/);
});

/** Codex's own words, which say what a record is. With a canary in them, nothing would be read at all. */
const STRUCTURE = /^(?:type|role|timestamp|status|phase|name|namespace|tool|server|source|kind)$|(?:^|_)id$|Id$/;

function withCanary(value, key = '', isForeign = false) {
  if (Array.isArray(value)) return value.map((each) => withCanary(each, key, isForeign));
  if (typeof value === 'string' && key === 'arguments' && value.startsWith('{'))
    return JSON.stringify(withCanary(JSON.parse(value), key, true));
  if (typeof value === 'string') return STRUCTURE.test(key) && !isForeign ? value : `${value} zzcanary`;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([name, each]) => [
    name.includes('/') ? `${name} zzcanary` : name,
    withCanary(each, name, isForeign),
  ]);
  return { ...Object.fromEntries(entries), zzcanary: 'zzcanary' };
}

test('a canary in every string and key of the fixtures reaches no format under outline', async () => {
  const fixtures = path.join(ROOT, 'fixtures');
  const rollouts = readdirSync(fixtures, { recursive: true }).filter(
    (name) => /rollout-[^/]*\.jsonl$/.test(name) && !name.includes('lfs-pointer'),
  );
  let shown = 0;
  for (const name of rollouts) {
    const lines = readFileSync(path.join(fixtures, name), 'utf8')
      .split('\n')
      .map((line) => {
        try {
          return JSON.stringify(withCanary(JSON.parse(line)));
        } catch {
          return line;
        }
      });
    const file = saved(lines.join('\n'));
    const replay = await loadThread(file, { preset: 'outline', include: ['context', 'images', 'undone'] });
    for (const format of FORMATS)
      expect(
        /.{0,80}zzcanary/.exec(await renderThread(replay, { format }))?.[0],
        `${name} as ${format}`,
      ).toBeUndefined();
    if (JSON.stringify(await loadThread(file)).includes('zzcanary')) shown++;
  }
  expect(shown).toBe(rollouts.length);
});
