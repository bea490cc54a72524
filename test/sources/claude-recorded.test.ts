// What real releases of Claude Code wrote, against what their script made happen.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { listThreads, loadThread } from '../../dist/index.js';
import { ROOT, read } from '../support/cli.js';
import { callsIn, ownItems, textsOf } from '../support/model.js';

const FIXTURES = path.join(ROOT, 'fixtures/claude');

function expectTruth(thread, truth) {
  const items = ownItems(thread);
  expect(thread.notes).toEqual([]);
  expect(textsOf(items, 'prompt')).toEqual(truth.user_prompts);
  expect(textsOf(items, 'reply')).toEqual(truth.assistant_messages);
  expect(textsOf(items, 'reasoning')).toEqual(truth.reasoning);
  expect(textsOf(items, 'error')).toEqual(truth.errors.map((words) => expect.stringContaining(words)));
  const { input = 0, cacheWrite = 0, output = 0 } = thread.usage ?? {};
  expect({ input, cache_write: cacheWrite, output }).toEqual(truth.tokens);
  const calls = callsIn(items);
  expect(calls.map(({ name, status, exitCode }) => [name, status, exitCode ?? null])).toEqual(
    truth.tool_calls.map(({ name, outcome, exit_code }) => [name, outcome, exit_code]),
  );
  for (const [index, { output_includes, child }] of truth.tool_calls.entries()) {
    if (output_includes) expect(calls[index].output).toContain(output_includes);
    if (!child) continue;
    expect(calls[index].output).toBe(child.assistant_messages.at(-1));
    expectTruth(calls[index].thread, child);
  }
}

describe.each(readdirSync(FIXTURES))('%s', (release) => {
  const claudeHome = path.join(FIXTURES, release);
  const { threads } = JSON.parse(read(claudeHome, 'truth.json'));

  test('the list has every thread, and the source of each fork', async () => {
    const listed = await listThreads({ claudeHome });
    expect(listed.map(({ id, forkedFromId }) => [id, forkedFromId ?? null]).sort()).toEqual(
      threads.map(({ id, forked_from_id }) => [id, forked_from_id]).sort(),
    );
  });

  test.each(threads)('$scenario', async (truth) => {
    const replay = await loadThread(truth.id, { claudeHome, preset: 'none' });
    expect(replay.thread).toMatchObject({ agentVersion: release, branch: 'fix/coupon-rounding' });
    expectTruth(replay, truth);
  });

  test('no thread gives the login away, even with its context', async () => {
    for (const { id } of threads)
      expect(JSON.stringify(await loadThread(id, { claudeHome, include: ['context'] }))).not.toContain('mira');
  });
});
