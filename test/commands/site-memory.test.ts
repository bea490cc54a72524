// A site never shows more than it did, unless it is told to forget.

import { cpSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  BUGFIX,
  DEMO,
  everything,
  fingerprint,
  killedAt,
  ok,
  ROOT,
  read,
  run,
  scratch,
  write,
} from '../support/cli.js';
import { clientTurns } from '../support/client-thread.js';
import { editsFile, newUser, startEditor } from '../support/editor.js';
import { home, ID, idOf, reply, rollout, thread, turn } from '../support/rollouts.js';
import { rolledBack } from '../support/steps.js';

const THREAD = thread(...clientTurns());
const REMOVALS = { '--turns': '1,3', '--mask': 'Harbourline', '--strip': 'outputs' };
const FLAGS = Object.entries(REMOVALS).flat();
const REMOVED = /harbourline|landlord|41 percent/i;

/** A site after its first run, and a way to run it again. */
function published(source, ...flags) {
  const [user, folder] = [newUser(), scratch()];
  const again = (...more) => run(['site', source, '-o', folder, ...more], user);
  const { status, stderr, lines } = again(...flags);
  expect(status, stderr).toBe(0);
  return { user, folder, again, page: lines[0] };
}

test('a run without the flags changes nothing and says why, and --reset lists what comes back', () => {
  const { folder, again } = published(THREAD, ...FLAGS, '--title', 'Tax', '--annotate', '3=Look here');
  const before = fingerprint(folder);
  for (const looser of [[], ['--preset', 'none', '--turns', '1-3', '--no-edits']])
    expect(again(...looser)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/turn 2 left out; 1 mask; outputs stripped.*--reset/),
    });
  expect(fingerprint(folder)).toEqual(before);
  expect(everything(folder)).not.toMatch(REMOVED);
  expect(again('--reset').stderr).toMatch(/shows again: turn 2; outputs; .*mask/);
  again();
  for (const text of ['Harbourline', 'landlord', '41 percent']) expect(everything(folder)).toContain(text);
  expect(everything(folder)).not.toContain('Look here');
});

test('later runs add to what is removed, and a stricter preset stays', () => {
  const { folder, again, page } = published(THREAD, '--mask', 'Harbourline');
  again('--mask', 'boiler', '--preset', 'conversation');
  again();
  expect(everything(folder)).not.toMatch(/harbourline|boiler|margins/i);
  expect(read(page)).toContain('preset <code>conversation');
});

test('what a rule file or a saved edit removed stays out after they are gone', () => {
  const rules = write(path.join(scratch(), 'rules.json'), '{"mask":[{"text":"Harbourline"}]}');
  const { user, folder, again } = published(THREAD, '--rules', rules);
  ok([THREAD, '--save', '--turns', '1,3'], user);
  again();
  rmSync(editsFile(user));
  expect(again().status).toBe(0);
  expect(everything(folder)).not.toMatch(/harbourline|landlord/i);
});

test('a value that is kept later stays masked, and a suspect that was never masked is no news', async () => {
  const { user, folder, again } = published(THREAD);
  const { change } = await startEditor([THREAD], user);
  await change({ type: 'harmless', text: 'Harbourline', isOn: true });
  expect(again().stderr).not.toContain('still masked');
  await change({ type: 'harmless', text: 'billing@fernpost.net', isOn: true });
  expect(again().stderr).toContain('1 allowed value still masked');
  expect(everything(folder)).not.toContain('billing@');
});

test('a new turn joins a page, unless that was published with --turns', () => {
  const file = thread(...clientTurns());
  const [open, closed] = [published(file, '--mask', 'Harbourline'), published(file, '--turns', '1-9')];
  write(file, rollout([...clientTurns(), turn('Thank Harbourline warmly')]));
  for (const { again } of [open, closed]) expect(again().status).toBe(0);
  expect(read(open.folder, 'index.html')).toContain('Thank [masked-1] warmly');
  expect(everything(closed.folder)).not.toContain('warmly');
});

test('the choices outlast a move of the site, and a page that was deleted or pruned', () => {
  const { user, folder, page } = published(THREAD, ...FLAGS);
  const moved = scratch();
  cpSync(folder, moved, { recursive: true });
  rmSync(path.join(moved, path.basename(page)));
  ok(['site', THREAD, '-o', moved], user);
  expect(read(moved, path.basename(page))).toBe(read(page));
  ok(['site', BUGFIX, '--codex-home', DEMO, '--prune', '-o', moved], user);
  ok(['site', THREAD, '-o', moved], user);
  expect(read(moved, path.basename(page))).toBe(read(page));
});

test('a damaged memory stops the run', () => {
  const { user, folder, again } = published(THREAD, ...FLAGS);
  const memory = path.join(user.env.XDG_CONFIG_HOME, 'threadreel/sites');
  for (const name of readdirSync(memory)) write(path.join(memory, name), '{');
  expect(again()).toMatchObject({ status: 1, stderr: expect.stringMatching(/is damaged.*--reset/) });
  expect(everything(folder)).not.toMatch(REMOVED);
});

describe('on another machine', () => {
  const { folder, page } = published(THREAD, ...FLAGS, '--preset', 'publish');
  const elsewhere = (...flags) => run(['site', THREAD, '-o', folder, ...flags], newUser());
  const without = (flag) => Object.entries(REMOVALS).flatMap((each) => (each[0] === flag ? [] : each));

  test.each([
    ['turn 2', without('--turns')],
    ['outputs', without('--strip')],
    ['[masked-1]', without('--mask')],
    ['[masked-1]', [...without('--mask'), '--mask', 'Friday']],
    ['the preset publish', [...FLAGS, '--preset', 'share']],
  ])('a run that would bring back %s is refused', (what, flags) => {
    const before = fingerprint(folder);
    const { status, stderr } = elsewhere(...flags);
    expect([status, fingerprint(folder)]).toEqual([1, before]);
    for (const words of [what, '--reset']) expect(stderr).toContain(words);
  });

  test('a script that repeats its flags goes ahead', () => {
    const before = read(page);
    expect([elsewhere(...FLAGS).status, read(page)]).toEqual([0, before]);
  });
});

test('a site of release 0.1.0 loses no removal, and takes the flags that made it', () => {
  const [user, folder, name] = [newUser(), scratch(), 'thread-a9711dfd.html'];
  cpSync(path.join(ROOT, 'fixtures/site-0.1.0'), folder, { recursive: true });
  const site = (...flags) => run(['site', BUGFIX, '--codex-home', DEMO, '-o', folder, ...flags], user);
  const before = read(folder, name);
  expect(site()).toMatchObject({ status: 1, stderr: expect.stringMatching(/bring back turn 2; outputs; .*mask/) });
  expect(read(folder, name)).toBe(before);
  expect(read(folder, 'index.html')).toContain(`href="${name}"`);
  const flags = [
    '--turns',
    '1,3',
    '--mask',
    'coupon',
    '--strip',
    'outputs',
    '--title',
    'A cent',
    '--annotate',
    '1=Look',
  ];
  expect(site(...flags)).toMatchObject({
    status: 0,
    lines: [path.join(folder, name), path.join(folder, 'index.html')],
  });
  expect(site()).toMatchObject({ status: 0, stderr: expect.stringContaining('0 files changed') });
  expect(read(folder, name)).not.toBe(before);
  expect(everything(folder)).not.toMatch(/coupon/i);
});

test('a run that is killed at any write leaves a site that the next run completes, with nothing back', () => {
  const codexHome = home({
    [ID]: rollout(clientTurns()),
    [idOf(2)]: rollout([turn('Count the boiler parts', reply('Nine.'))], { id: idOf(2) }),
  });
  const site = (folder, user, ...flags) => run(['site', ...flags, '--codex-home', codexHome, '-o', folder], user);
  const [user, start, whole] = [newUser(), scratch(), scratch()];
  site(start, user, ID, ...FLAGS);
  const copyOf = (folder = scratch()) => {
    cpSync(start, folder, { recursive: true });
    return folder;
  };
  const second = ['--all', '--mask', 'Friday', '--mask', 'boiler'];
  // The memory is then in place, so that each kill falls on the site's own files.
  site(copyOf(whole), user, ...second);
  const pagesOf = (folder) =>
    readdirSync(folder).map((name) => (name.startsWith('thread-') ? read(folder, name) : name));
  let nth = 1;
  for (
    let folder = copyOf();
    site(folder, { env: { ...user.env, ...killedAt(nth) } }, ...second).signal;
    folder = copyOf()
  ) {
    expect(everything(folder)).not.toMatch(REMOVED);
    const { status, stderr } = site(folder, user, ...second);
    expect(status, `after a kill at ${nth++}: ${stderr}`).toBe(0);
    expect(pagesOf(folder)).toEqual(pagesOf(whole));
    expect(read(folder, 'index.html').match(/href="thread-/g)).toHaveLength(2);
    expect(everything(folder)).not.toMatch(/Friday|boiler/);
  }
  expect(nth).toBeGreaterThan(8);
});

test('a later run cannot include the undone turns that the first left out', () => {
  const { folder, again } = published(thread(turn('Start'), turn('zzregret'), rolledBack()));
  expect(again('--include', 'undone').status).toBe(0);
  expect(everything(folder)).not.toContain('zzregret');
  again('--include', 'undone', '--reset');
  expect(everything(folder)).toContain('zzregret');
});
