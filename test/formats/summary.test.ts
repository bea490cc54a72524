import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { DEMO, exported, ok } from '../support/cli.js';
import { command, patch, reply, thread, turn } from '../support/rollouts.js';

test('it gives the overview, and then a line for each turn', () => {
  const text = exported(['Add gift cards to checkout', '--codex-home', DEMO], 'summary');
  expect(text).toMatch(/^### Add gift cards to checkout\n[\s\S]*\*\*Asked\*\* \(turn 1\): Let customers pay/);
  expect(text).toContain('**Last answer** (turn 7): Gift cards work');
  expect(text).toContain('- `src/gift-cards.js` +17 −0 (new, 2 edits)');
  expect(text).toContain('- ✗ `npm run lint` exit 1, not run again');
  expect(text.match(/^- \*\*\d\.\*\*/gm)).toHaveLength(7);
  expect(text).toContain('2 values masked');
});

test('it does not replace the Markdown of the same thread', () => {
  expect(ok([thread(turn('Go')), '--format', 'summary']).lines[0]).toMatch(/go-00000001\.summary\.md$/);
});

test('code that an excerpt cuts is still code', () => {
  const text = exported([thread(turn('Go', reply(`Run \`make ${'glaze '.repeat(200)}\` now`)))], 'summary');
  expect(text).toMatch(/Run `make [a-z ]+…`\n/);
});

test('any thread stays under 4,000 characters, and every turn is listed or counted', async () => {
  const text = fc.tuple(fc.constantFrom('<', '@a ', '`', 'word ', '窯', '#1 ', '*'), fc.integer({ min: 1, max: 400 }));
  const property = fc.asyncProperty(text, fc.integer({ min: 1, max: 90 }), async ([piece, times], count) => {
    const words = `a${piece.repeat(times)}`;
    const turns = Array.from({ length: count }, (_, at) =>
      turn(words, patch(`${words}${at}`, '+x'), command(`npm run test:${at} ${words}`, '', 1), reply(words)),
    );
    const summary = await renderThread(await loadThread(thread(...turns)), { format: 'summary' });
    const [listed, rest] = [summary.match(/^- \*\*\d+\./gm), /and (\d+) more turn/.exec(summary)?.[1] ?? 0];
    expect(summary.length).toBeLessThan(4000);
    expect(listed.length + Number(rest)).toBe(count);
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});
