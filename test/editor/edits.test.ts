// Saved edits, as the commands and the library apply them.

import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { FORMATS } from '../../src/model/formats.js';
import { expectRefusal, exported, json, ok, read, run, write } from '../support/cli.js';
import { clientTurns } from '../support/client-thread.js';
import { editsFile, newUser, startEditor } from '../support/editor.js';
import { catalog, event, home, ID, idOf, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const THREAD = thread(...clientTurns());
const LATER = turn('Tell Harbourline about the discount', reply('Sent.'));
const numbersOf = ({ turns }) => turns.map(({ number }) => number);

describe('--save', () => {
  const REMOVED = /Harbourline|landlord|41 percent/;
  const [user, codexHome] = [
    newUser(),
    home({ [ID]: rollout(clientTurns()), [idOf(2)]: rollout([LATER], { id: idOf(2) }) }),
  ];
  const named = [ID, '--codex-home', codexHome];
  const flags = [
    '--turns',
    '1,3',
    '--mask',
    'Harbourline',
    '--strip',
    'outputs',
    '--title',
    'Tax',
    '--annotate',
    '3=Look',
  ];
  const first = exported([...named, ...flags, '--save'], 'html', user);

  test('makes a plain export write the same bytes, and the receipt says why', () => {
    const { stdout, stderr } = ok([...named, '-o', '-'], user);
    expect(stdout).toBe(first);
    expect(stdout).not.toMatch(REMOVED);
    expect(stderr).toContain('with saved edits');
  });

  test.each([[['report']], [['site', '-o', '.']]])('%j applies them, unless --no-edits', (command) => {
    const output = (...more) => {
      const { cwd, stdout } = ok([...command, ...named, ...more], user);
      return [stdout, ...readdirSync(cwd).map((name) => read(cwd, name))].join();
    };
    expect(output()).not.toMatch(REMOVED);
    expect(output('--no-edits')).toContain('Harbourline');
  });

  test('review applies them, unless --no-edits', () => {
    const labels = (...more) =>
      JSON.parse(ok(['review', '--json', ...named, ...more], user).stdout).removed.map(({ label }) => label);
    expect(labels()).toContain('[masked-1]');
    expect(labels('--no-edits')).not.toContain('[masked-1]');
  });

  test('the library applies them, unless `edits` is false', async () => {
    vi.stubEnv('XDG_CONFIG_HOME', user.env.XDG_CONFIG_HOME);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await renderThread(await loadThread(ID, { codexHome }))).toBe(first);
    expect(numbersOf(await loadThread(ID, { codexHome, edits: false }))).toEqual([1, 2, 3]);
  });

  test('they bear on no other thread, and the list marks the edited one', () => {
    expect(exported([idOf(2), '--codex-home', codexHome], 'markdown', user)).toContain('Harbourline');
    const marked = ok(['list', '--codex-home', codexHome], user).lines.filter((line) => line.includes('edited'));
    expect(marked).toEqual([expect.stringContaining(ID.slice(-8))]);
  });

  test('no flag loosens them', () => {
    expect(exported([...named, '--preset', 'none', '--turns', '1-3'], 'markdown', user)).not.toMatch(REMOVED);
    expectRefusal(run([...named, '--turns', '2'], user), 2, /earlier choice leaves out.*--no-edits.*--reset/);
    expectRefusal(run([...named, '--save', '--no-edits'], user), 2, /one of the two/);
  });
});

test('a second --save adds to the first, and a preset that was named is kept as a floor', () => {
  const user = newUser();
  ok([THREAD, '--save', '--turns', '1-2', '--mask', 'Harbourline', '--preset', 'publish'], user);
  ok([THREAD, '--save', '--turns', '2-3', '--mask', 'boiler', '--preset', 'share'], user);
  const replay = json([THREAD], user);
  expect([numbersOf(replay), replay.redaction.preset]).toEqual([[2], 'publish']);
  expect(JSON.parse(read(editsFile(user))).mask).toEqual([{ text: 'Harbourline' }, { text: 'boiler' }]);
  expect(json([THREAD, '--preset', 'outline'], user).redaction.preset).toBe('outline');
});

test.each([
  ['its turn is left out', async ({ leaveOut, turnKey }) => leaveOut(await turnKey(1))],
  ['it is left out', async ({ leaveOut, stepKey }) => leaveOut(await stepKey(1, 'Quillon'))],
  [
    'a word of it is masked only there',
    async ({ change, stepKey }) =>
      change({ type: 'mask-here', key: await stepKey(1, 'Quillon'), text: 'Quillon', before: '', after: '' }),
  ],
])('the first prompt does not live on in a title, a file’s name or an index when %s', async (_, remove) => {
  const [user, codexHome] = [newUser(), home({ [ID]: rollout([turn('Bill Quillon today', reply('Billed.')), LATER]) })];
  catalog(codexHome, [{ id: ID, title: 'Bill Quillon today' }]).close();
  const editor = await startEditor([ID, '--codex-home', codexHome], user);
  await remove(editor);
  for (const format of FORMATS) await editor.call('export', { format });
  for (const command of ['report', 'site']) ok([command, ID, '--codex-home', codexHome, '-o', editor.cwd], user);
  const names = readdirSync(editor.cwd);
  expect(names.length).toBeGreaterThan(FORMATS.length + 2);
  expect(names.filter((name) => /quillon/i.test(name + read(editor.cwd, name)))).toEqual([]);
});

describe('a thread that grows', () => {
  test('ships its new turn under the masks, and the receipt counts it', async () => {
    const [user, file] = [newUser(), thread(...clientTurns())];
    const { call, change, leaveOut, turnKey, stepKey } = await startEditor([file], user);
    await leaveOut(await turnKey(2));
    await leaveOut(await stepKey(1, 'node margins.js'));
    await change({ type: 'mask', text: 'Harbourline' });
    write(file, rollout([...clientTurns(), LATER]));
    const { stdout, stderr } = ok([file, '--format', 'markdown', '-o', '-'], user);
    expect(stdout).toMatch(/Tell .*masked-1.* about the discount/);
    expect(stdout).not.toMatch(/Harbourline|landlord|margin/);
    expect(stderr).toContain('1 turn new since your saved edits');
    expect((await call('export', { format: 'html' })).warning).toContain('1 turn added');
  });

  test('keeps a step out that was still running when it was left out', async () => {
    const [user, whole] = [newUser(), clientTurns()];
    const file = thread(whole[0].slice(0, 5));
    const { leaveOut, stepKey } = await startEditor([file], user);
    await leaveOut(await stepKey(1, 'node margins.js'));
    write(file, rollout(whole));
    expect(exported([file], 'markdown', user)).not.toContain('margin');
  });

  test('keeps its new turn out after --turns, and after "keep only"', async () => {
    const [flagged, clicked, file] = [newUser(), newUser(), thread(...clientTurns())];
    ok([file, '--save', '--turns', '3-9'], flagged);
    const { change, turnKey } = await startEditor([file], clicked);
    await change({ type: 'keep-only', key: await turnKey(3) });
    write(file, rollout([...clientTurns(), LATER]));
    for (const user of [flagged, clicked]) expect(numbersOf(json([file], user))).toEqual([3]);
  });
});

test.each([
  [
    'undone',
    (turns) => [...turns, [event('thread_rolled_back', { num_turns: 2 })], turns[1]],
    /turn 2, which was undone/,
  ],
  ['rewritten', ([first]) => [first, turn('Draft my answer to the landlord')], /turn 2, which was rewritten/],
])('a turn that is %s after it was edited stops the export, until the edit is dismissed', async (_, alter, message) => {
  const [user, file] = [newUser(), saved(rollout(clientTurns()))];
  const before = await startEditor([file], user);
  await before.change({ type: 'mask', text: 'Harbourline' });
  await before.leaveOut(await before.turnKey(2));
  write(file, rollout(alter(clientTurns())));
  for (const command of [['export'], ['report'], ['site', '-o', 'site']])
    expectRefusal(run([...command, file], user), 1, message);

  const { call, post, change } = await startEditor([file], user);
  const { lost } = await call('state');
  expect(lost).toEqual([{ key: expect.any(String), words: expect.stringMatching(message) }]);
  expect((await post('export', { format: 'html' })).status).toBe(409);
  await change({ type: 'dismiss', key: lost[0].key });
  expect(exported([file], 'markdown', user)).not.toContain('Harbourline');
});
