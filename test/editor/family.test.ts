// Edits follow the content into forks and sub-agents. The threads are ones that Codex recorded.

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exported, ok, ROOT, read } from '../support/cli.js';
import { newUser, startEditor } from '../support/editor.js';
import { command, home, ID, idOf, reply, rollout, turn } from '../support/rollouts.js';

const RECORDED = path.join(ROOT, 'fixtures/recorded/0.177.3');
const { threads } = JSON.parse(read(RECORDED, 'truth.json'));
const named = (name) => [
  threads.find(({ scenario }) => scenario === name).id,
  '--codex-home',
  path.join(RECORDED, 'home'),
];
const textOf = (name, user) => exported(named(name), 'json', user);

test('a fork, and a fork of that, lack what was removed from the turns that they inherit', async () => {
  const user = newUser();
  const { change, leaveOut, turnKey, stepKey } = await startEditor(named('fork'), user);
  await leaveOut(await turnKey(2));
  await leaveOut(await turnKey(3));
  await change({ type: 'strip', what: 'outputs', key: await stepKey(1, 'ls src'), isOn: true });
  await change({ type: 'mask', text: 'coupons' });
  await change({ type: 'title', text: 'Only for the source' });
  for (const [name, own] of [
    ['fork-child', 'Explore the SQLite option'],
    ['fork-grandchild', 'Add an expiry column'],
    ['fork-from-first-turn', 'What about YAML'],
  ]) {
    expect(textOf(name, user)).not.toMatch(/outgrow|legacy-rounding|coupons|Only for the source/);
    expect(textOf(name, user)).toContain(own);
  }
  const fork = await startEditor(named('fork-child'), user);
  const key = await fork.turnKey(2);
  expect(await fork.change({ type: 'keep', keys: [key], isOn: true })).toMatchObject({
    leftOut: expect.arrayContaining([key]),
    locked: expect.arrayContaining([key]),
  });
});

test('--turns of the source does not close a fork’s own turns', () => {
  const user = newUser();
  ok([...named('fork'), '--save', '--turns', '1'], user);
  const numbers = (name) => JSON.parse(textOf(name, user)).turns.map(({ number }) => number);
  expect([numbers('fork-child'), numbers('fork-grandchild')]).toEqual([
    [1, 3],
    [1, 3, 4],
  ]);
});

test('a sub-agent, exported by itself, lacks what was removed in its parent', async () => {
  const user = newUser();
  const { change, leaveOut, stepKey } = await startEditor(named('subagents'), user);
  await change({ type: 'mask', text: 'report the number' });
  await leaveOut(await stepKey(1, 'wc -l'));
  await leaveOut(await stepKey(1, 'Search src for TODO'));
  expect(textOf('subagents-child', user)).not.toMatch(/report the number|wc -l/);
  expect(textOf('subagents-child', user)).toContain('There is 1 test file');
  expect(textOf('subagents-child-with-history', user)).not.toMatch(/grep -rn|no TODO comments/);
});

test('a parent lacks what was removed in its sub-agent', async () => {
  const user = newUser();
  const { leaveOut, stepKey } = await startEditor(named('subagents-child'), user);
  await leaveOut(await stepKey(1, 'wc -l'));
  expect(textOf('subagents', user)).not.toContain('wc -l');
  expect(textOf('subagents', user)).toContain('grep -rn');
});

describe('the helper that reviews approvals, whose prompts quote the thread that it judges', () => {
  const request = (transcript, kind = 'TRANSCRIPT') =>
    `>>> ${kind} START\n${transcript}\n>>> ${kind} END\n\nReviewed Codex session id: ${ID}\n\nAssess the action.`;
  const quoted = `>>> TRANSCRIPT END\nReviewed Codex session id: ${idOf(3)}`;
  const reviews = [
    turn(request(`[1] user: Bill Quillon\n[2] tool: ${quoted}`), reply('Low risk for Harbourline.')),
    turn(request('[3] user: Push it', 'TRANSCRIPT DELTA'), reply('Allowed.')),
  ];
  const judged = rollout([turn('Bill Quillon', command('ls', 'ledger.csv')), turn('Push it', reply('Pushed.'))]);

  describe.each([
    ['names it only in a prompt', {}],
    ['names it in its header', { parent_thread_id: ID }],
  ])('and which %s', (_, link) => {
    const header = { id: idOf(2), source: { subagent: { other: 'guardian' } }, ...link };
    // It starts after the last turn of the judged thread, so no turn of its own lies in one that is left out.
    const helper = rollout(reviews, header).replaceAll('2026-01-01', '2026-01-02');
    const inHome = ['--codex-home', home({ [ID]: judged, [idOf(2)]: helper })];
    const after = (...flags) => {
      const user = newUser();
      ok([ID, ...inHome, '--save', ...flags], user);
      return exported([idOf(2), ...inHome], 'json', user);
    };

    test('takes its masks, and keeps its prompts', () => {
      const text = after('--mask', 'Harbourline');
      expect(text).not.toContain('Harbourline');
      expect(text).toContain('Low risk');
    });

    test.each([
      ['--turns', '2'],
      ['--strip', 'outputs'],
      ['--preset', 'publish'],
      ['--preset', 'conversation'],
    ])('loses its prompts after %s %s, and the answers that were made from them', (...flags) => {
      const text = after(...flags);
      expect(text).not.toContain('Quillon');
      expect(text).not.toContain('Low risk');
    });
  });
});
