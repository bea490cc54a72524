// Every recorded thread, from Codex 0.8 on, against what its script made happen.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { fingerprint, ok, ROOT, read, scratch } from '../support/cli.js';
import { callsIn, ownItems, pageText, squeezed, stringsIn, textsOf } from '../support/model.js';

const RECORDED = path.join(ROOT, 'fixtures/recorded');

describe.each(readdirSync(RECORDED))('Codex %s', (release) => {
  const home = path.join(RECORDED, release, 'home');
  const { threads } = JSON.parse(read(RECORDED, release, 'truth.json'));
  const exportAll = (...flags) =>
    ok([...threads.map(({ id }) => id), '--codex-home', home, '-o', `${scratch()}/`, ...flags]).lines.map((file) =>
      read(file),
    );
  let before, replays, pages;

  beforeAll(() => {
    before = fingerprint(home);
    replays = exportAll('--preset', 'none', '--format', 'json').map((text) => JSON.parse(text));
    pages = exportAll();
  });

  test('list shows each thread once, and the home stays as it was', () => {
    const listed = JSON.parse(ok(['list', '--json', '--archived', '--children', '--codex-home', home]).stdout);
    expect(listed.map(({ id }) => id).sort()).toEqual(threads.map(({ id }) => id).sort());
    expect(fingerprint(home)).toEqual(before);
  });

  test.each(threads.map((truth, index) => [truth.scenario, truth, index]))('%s', (scenario, truth, index) => {
    const replay = replays[index];
    const items = ownItems(replay);
    const minor = Number(truth.releases[0].split('.')[1]);
    const isReviewer = scenario === 'review-child';
    expect(replay.notes).toEqual([]);
    expect(replay.thread.archived).toBe(truth.archived);
    if (truth.title)
      expect(squeezed(truth.title).startsWith(squeezed(replay.thread.title).replace(/…$/, ''))).toBe(true);
    expect(textsOf(items, 'prompt')).toEqual(truth.user_prompts.map((text) => text.trim()));
    const inherited = replay.turns.filter(({ origin }) => origin === 'inherited').flatMap((turn) => turn.items);
    // Up to 0.80 a fork does not name its source, and a sub-agent's copy of its parent is left out.
    if (!truth.parent_id) expect(textsOf(inherited, 'prompt')).toEqual(truth.inherited_prompts);
    if (minor > 80)
      expect(replay.thread.forkedFromId).toBe(truth.parent_id ? undefined : (truth.forked_from_id ?? undefined));

    const said = squeezed(stringsIn(items).join(''));
    const isLostToInterrupt = minor <= 23 && truth.aborted_turns > 0;
    const replies = isReviewer || isLostToInterrupt || scenario === 'plan-mode' ? [] : truth.assistant_messages;
    for (const { text } of replies)
      expect(textsOf(items, 'reply').filter((each) => each === text.trim())).toHaveLength(
        replies.filter((each) => each.text === text).length,
      );
    for (const summary of minor > 8 && !isLostToInterrupt ? truth.reasoning_summaries : [])
      expect(said).toContain(squeezed(summary));

    const calls = callsIn(items);
    for (const { kind, command, exit_code, outcome } of truth.tool_calls) {
      if (kind !== 'shell' || (outcome === 'aborted' && minor <= 36)) continue;
      const found = calls.filter((call) => call.input === command || call.commands?.includes(command));
      expect(found, command).not.toEqual([]);
      if (exit_code !== null && found.some(({ exitCode }) => exitCode !== undefined))
        expect(found.map(({ exitCode }) => exitCode)).toContain(exit_code);
    }

    const lacksSomeUsage =
      (minor === 36 && truth.compactions + truth.aborted_turns > 0) || scenario.startsWith('migrated-');
    if (minor <= 23 && truth.releases.length === 1) expect(replay.usage).toBeNull();
    else if (minor > 23 && !lacksSomeUsage) {
      const { input, cached_input: cachedInput, output, reasoning_output: reasoningOutput, total } = truth.tokens;
      expect(replay.usage).toEqual({ input, cachedInput, output, reasoningOutput, total });
      expect(items.filter(({ kind }) => kind === 'compaction')).toHaveLength(truth.compactions);
    }

    expect(pages[index]).not.toContain('/home/mira');
    for (const undone of truth.rolled_back_prompts) expect(pages[index]).not.toContain(undone);
    for (const prompt of truth.user_prompts.filter((text) => /^[\w .,?]+$/.test(text)))
      expect(pageText(pages[index])).toContain(prompt);
  });
});
