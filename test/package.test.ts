import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { BUGFIX, DEMO, exported, ROOT, read, write } from './support/cli.js';
import { installedWith } from './support/install.js';

let app: string;
const inApp = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: app, encoding: 'utf8', stdio: 'pipe' });

beforeAll(() => {
  app = installedWith(process.execPath);
  // Node 20 needs what the install script made. Compiling it again would prove nothing about this package.
  const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
  if (existsSync(path.join(ROOT, addon))) cpSync(path.join(ROOT, addon), path.join(app, addon));
}, 300_000);

test('the packed CLI exports the same page outside the checkout', () => {
  const args = [BUGFIX, '--codex-home', DEMO];
  expect(inApp(path.join(app, 'node_modules/.bin/threadreel'), ...args, '-o', '-')).toBe(exported(args, 'html'));
});

test('the shipped docs link only to files that are shipped', () => {
  const folder = path.join(app, 'node_modules/threadreel');
  const pages = ['README.md', ...readdirSync(path.join(folder, 'docs')).map((name) => `docs/${name}`)];
  const targets = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...read(folder, page).matchAll(/\]\(([\w./-]+)[#)]/g)].map(([, file]) => path.join(path.dirname(page), file)),
    );
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((target) => !existsSync(path.join(folder, target)))).toEqual([]);
});

test('the library example runs against the packed package', () => {
  cpSync(path.join(ROOT, 'examples/library.mjs'), path.join(app, 'library.mjs'));
  expect(inApp(process.execPath, 'library.mjs', DEMO)).toMatch(/^# Add gift cards[\s\S]*\[output stripped\]/);
});

test('the package exports its own names and nothing else', () => {
  const evaluate = (code) => inApp(process.execPath, '--input-type=module', '-e', code);
  expect(evaluate("console.log(Object.keys(await import('threadreel')).join())")).toBe(
    'ThreadreelError,blame,listThreads,loadPullRequest,loadThread,renderPullRequest,renderThread\n',
  );
  expect(() => evaluate("await import('threadreel/dist/cli.js')")).toThrow('ERR_PACKAGE_PATH_NOT_EXPORTED');
});

test('its types compile without any other package’s, and refuse a wrong option', () => {
  const source =
    "import { loadThread } from 'threadreel';\nconst title: string = (await loadThread('a')).thread.title;\n// @ts-expect-error\nloadThread(title, { preset: 'secret' });\n";
  write(path.join(app, 'use.ts'), source);
  expect(
    inApp(
      path.join(ROOT, 'node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'use.ts',
    ),
  ).toBe('');
});
