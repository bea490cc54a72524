// Faults that are reported for real Windows and that Wine does not have, simulated.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUGFIX, DEMO, exported, ok, ROOT, read, run, scratch, write } from './support/cli.js';

const HOME = ['--codex-home', DEMO];

const trapped = (trap: string, more = {}) => ({
  cwd: scratch(),
  env: {
    TRAP: trap,
    NODE_OPTIONS: `--require ${JSON.stringify(path.join(ROOT, 'test/support/windows-traps.cjs'))}`,
    TMPDIR: scratch(),
    XDG_CONFIG_HOME: scratch(),
    ...more,
  },
});

describe.each([
  ['rmSync does nothing', 'idleRemove'],
  ['a rename fails a few times', 'heldRename'],
  ['a removal fails a few times', 'heldRemove'],
])('when %s', (_, trap) => {
  test('the catalog is read, and no copy of it stays', () => {
    const user = trapped(trap);
    const { stores } = JSON.parse(ok(['doctor', '--json', ...HOME], user).stdout);
    expect(stores[0]).toMatchObject({ name: 'catalog', holds: '4 rows' });
    expect(readdirSync(user.env.TMPDIR)).toEqual([]);
  });

  test('a second --save ends, and both are kept', () => {
    const user = trapped(trap);
    ok([BUGFIX, ...HOME, '--save', '--title', 'Mended', '-o', 'saved.md'], user);
    expect(readdirSync(path.join(user.env.XDG_CONFIG_HOME, 'threadreel/edits'))).toHaveLength(1);
    ok([BUGFIX, ...HOME, '--save', '--mask', 'coupon', '-o', 'saved.md'], user);
    const later = exported([BUGFIX, ...HOME], 'markdown', user);
    expect(later).toContain('Mended');
    expect(later).not.toMatch(/\bcoupon\b/);
    expect(readdirSync(user.cwd)).toEqual(['saved.md']);
  });

  test('--prune removes the pages', () => {
    const user = trapped(trap);
    const pages = () => readdirSync(user.cwd).filter((name) => /-[0-9a-f]{8}\.html$|\.(?:tmp|lock)$/.test(name));
    ok(['site', '--all', '--limit', '2', ...HOME, '-o', '.'], user);
    expect(pages()).toHaveLength(2);
    ok(['site', '--last', ...HOME, '-o', '.', '--prune'], user);
    expect(pages()).toHaveLength(1);
  });
});

test('a rename that never succeeds is reported, and the old file stays', () => {
  const user = trapped('heldRename', { TRAP_TIMES: 'Infinity' });
  write(path.join(user.cwd, 'replay.md'), 'old');
  const { status, stderr } = run([BUGFIX, ...HOME, '-o', 'replay.md'], user);
  expect(stderr).toMatch(/Cannot write .*replay\.md/);
  expect(status).toBe(1);
  expect(readdirSync(user.cwd)).toEqual(['replay.md']);
  expect(read(user.cwd, 'replay.md')).toBe('old');
});

test('a replay can be written at the root of a drive', () => {
  const user = trapped('driveRoot');
  ok([BUGFIX, ...HOME, '-o', 'replay.md'], user);
  expect(readdirSync(user.cwd)).toEqual(['replay.md']);
});
