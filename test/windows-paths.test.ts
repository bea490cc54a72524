// A thread that was recorded on Windows, read beside a clone of its repository.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ok, scratch, write } from './support/cli.js';
import { home, ID, idOf, patch, rollout, turn } from './support/rollouts.js';

const REMOTE = 'https://example.com/odile/shop.git';
const FILE = 'src/Cart.ts';
const [OLD, NEW] = [
  'export const total = sumOfPrices(items);',
  'export const total = roundToCents(sumOfPrices(items));',
];

function clone(): string {
  const folder = scratch();
  const git = (args: string[], date?: string) =>
    execFileSync('git', ['-c', 'user.name=Odile', '-c', 'user.email=odile@example.com', ...args], {
      cwd: folder,
      env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      stdio: 'pipe',
    });
  git(['init']);
  git(['remote', 'add', 'origin', REMOTE]);
  for (const [line, date] of [
    [OLD, '2025-12-01T00:00:00Z'],
    [NEW, '2026-01-01T01:00:00Z'],
  ]) {
    write(path.join(folder, FILE), `${line}\n`);
    git(['add', '.']);
    git(['commit', '-m', 'Change the total'], date);
  }
  return folder;
}

const homeWith = (cwd: string, file: string): string[] => [
  '--codex-home',
  home({
    [ID]: rollout([turn('Round the total', patch(file, `-${OLD}\n+${NEW}`))], { cwd, git: { repository_url: REMOTE } }),
    [idOf(2)]: rollout([turn('Change another file', patch('src\\Tax.ts', '-a\n+b'))], {
      id: idOf(2),
      cwd,
      git: { repository_url: REMOTE },
    }),
  }),
];
const idsIn = (stdout: string): string[] => JSON.parse(stdout).map(({ id }) => id);

test.each([
  ['backslashes', 'C:\\work\\shop', 'src\\Cart.ts'],
  ['another case of the drive letter', 'c:\\work\\shop', 'C:\\work\\shop\\src\\Cart.ts'],
  ['another case of the names', 'C:\\work\\shop', 'C:/Work/SHOP/SRC/cart.ts'],
  ['a long-path prefix', '\\\\?\\C:\\work\\shop', 'C:\\work\\shop\\src\\Cart.ts'],
  ['a folder in /mnt/c', '/mnt/c/work/shop', 'C:\\work\\shop\\src\\cart.ts'],
  ['a file in /mnt/c', 'C:\\work\\shop', '/mnt/c/work/shop/src/Cart.ts'],
  ['a network share', '\\\\?\\UNC\\nas\\work\\shop', '\\\\nas\\work\\shop\\src\\Cart.ts'],
])('with %s, blame credits the thread and --file finds it', (_, cwd, file) => {
  const [stores, options] = [homeWith(cwd, file), { cwd: clone() }];
  expect(ok(['blame', `${FILE}:1`, ...stores], options).stdout).toContain('Round the total');
  expect(idsIn(ok(['list', '--json', '--file', FILE, ...stores], options).stdout)).toEqual([ID]);
});

test('on Linux, a name in another case is another file', () => {
  const [stores, options] = [homeWith('/home/odile/work/shop', 'src/cart.ts'), { cwd: clone() }];
  expect(ok(['blame', `${FILE}:1`, ...stores], options).stdout).not.toContain('Round the total');
  expect(ok(['list', '--json', '--file', FILE, ...stores], options).stdout).not.toContain(ID);
});
