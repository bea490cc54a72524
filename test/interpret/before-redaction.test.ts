// Facts come from the raw text, so nothing that is removed afterwards can change them.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadThread } from '../../dist/index.js';
import { storyOf } from '../../src/pipeline/publish.js';
import { callsIn, ownItems } from '../support/model.js';
import { command, patch, thread, turn } from '../support/rollouts.js';
import { answered, interruptedTurn, misapplied, polled, started } from '../support/steps.js';

/** Each verdict here depends on words of the command or of its output. */
const STEPS = [
  () => command('npm test', 'Error: 1 failed', 1),
  () => command('npm run test'),
  () => command('npm test | tail', 'Error: 1 failed'),
  () => command('rg total src', '', 1),
  () => command('cd gone && rg total', 'bash: cd: gone: No such file or directory', 1),
  () => command('node report.js | grep total', 'TypeError: no rows', 1),
  () => command('diff cart.js old.js', '< total', 1),
  () => command('cat cart.js', 'cat: cart.js: No such file or directory', 1),
  () => command('rm cart.js old.js; ls', 'rm: old.js: No such file or directory'),
  () => command("cat > cart.js <<'EOF'\ntotal\nEOF"),
  () => answered('npm publish', 'exec command rejected by user'),
  () => [...started('npm run dev'), ...polled(1, '', '\x03')],
  () => [...started('npm test'), ...polled(137)],
  () => patch('cart.js', '-one\n+total'),
  () => misapplied('*** Update File: cart.js\n@@\n-one\n+total'),
];
const WORDS = ['npm', 'test', 'tail', 'rg', 'grep', 'diff', 'bash', 'TypeError', 'No such file', 'cart.js', 'total'];

const turns = fc.array(
  fc
    .tuple(fc.constantFrom(turn, interruptedTurn), fc.array(fc.constantFrom(...STEPS), { minLength: 2, maxLength: 6 }))
    .map(([make, steps]) => make('Go', ...steps.map((step) => step()))),
  { minLength: 1, maxLength: 3 },
);
const removals = fc.record({
  preset: fc.constantFrom('none', 'share', 'publish', 'outline'),
  mask: fc.subarray(WORDS),
  strip: fc.subarray(['prompts', 'commands', 'outputs', 'patches', 'reads'], { maxLength: 2 }),
});

const claimsOf = (replay) => ({
  calls: callsIn(ownItems(replay)).map(({ verdict, check, files }) => ({
    verdict,
    check: check?.result,
    applied: files?.map(({ applied }) => applied),
  })),
  failures: storyOf(replay).failures.map(({ word, isResolved }) => ({ word, isResolved })),
});

test('no mask or strip changes the verdict of a step that stays', async () => {
  await fc.assert(
    fc.asyncProperty(turns, removals, async (records, options) => {
      const file = thread(...records);
      expect(claimsOf(await loadThread(file, options))).toEqual(claimsOf(await loadThread(file, { preset: 'none' })));
    }),
    { seed: 7, numRuns: 80 },
  );
});
