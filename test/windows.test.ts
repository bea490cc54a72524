// What a user gets from the tarball on Windows' Node, under Wine. Wine has no virus scanner and no real console.

import { cpSync, existsSync, readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { findWindowsNode, hasWine } from '../scripts/wine.js';
import { BUGFIX, DEMO, exported, ok, ROOT, read, run, scratch } from './support/cli.js';
import { send } from './support/editor.js';
import { installedWith, REAL_ENV } from './support/install.js';
import { APPDATA, PROFILE, TEMP, Wine } from './support/wine.js';

const INSTALL_MS = 300_000;
const APP = `${PROFILE}\\app`;
const DRIVER = 'better-sqlite3-napi';
/** npm runs on this Node, which may be too old for the optional driver that Windows' Node would get. */
const FOR_WINDOWS = [
  '--no-engine-strict',
  `${DRIVER}@${JSON.parse(read(ROOT, 'package.json')).optionalDependencies[DRIVER]}`,
];
const ON_LINUX = ['--codex-home', DEMO];

const node = hasWine() ? findWindowsNode(REAL_ENV) : undefined;
if (!node && process.env.REQUIRE_WINE)
  throw new Error('Install Wine, and either install micromamba or set WINDOWS_NODE to the path of a node.exe.');

describe.skipIf(!node)('under Wine, with a space and non-ASCII letters in every path', () => {
  let wine: Wine;
  const start = (...args: string[]) => wine.start([`${APP}\\node_modules\\threadreel\\dist\\cli.js`, ...args]);
  const inProfile = (name: string): string => wine.local(`${PROFILE}\\${name}`);

  async function threadreel(...args: string[]) {
    const result = await start(...args).ended;
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  beforeAll(() => {
    wine = new Wine(node);
    wine.boot();
    renameSync(installedWith(process.execPath, ...FOR_WINDOWS), wine.local(APP));
    cpSync(DEMO, inProfile('.codex'), { recursive: true });
  }, INSTALL_MS);
  afterAll(() => wine.stop());
  afterEach(() => expect.poll(() => readdirSync(wine.local(TEMP))).toEqual([]));

  test('Node is Windows’, and has these folders', async () => {
    const facts = 'JSON.stringify([process.platform, os.homedir(), os.tmpdir(), process.env.APPDATA, process.cwd()])';
    const { stdout, stderr } = await wine.start(['-p', facts]).ended;
    expect(JSON.parse(stdout), stderr).toEqual(['win32', PROFILE, TEMP, APPDATA, PROFILE]);
  });

  test('the catalog is read, and the home stays as it was', async () => {
    const { stores } = JSON.parse((await threadreel('doctor', '--json')).stdout);
    expect(stores[0]).toMatchObject({ name: 'catalog', holds: '4 rows' });
    expect(readdirSync(inProfile('.codex'))).toEqual(readdirSync(DEMO));
  });

  test.each([
    ['list', ['list']],
    ['search', ['search', 'coupon']],
  ])('%s prints what it does on Linux', async (_, args) => {
    const { stdout } = await threadreel(...args);
    expect(stdout).toContain(BUGFIX);
    expect(stdout).toBe(ok([...args, ...ON_LINUX]).stdout);
  });

  test('export writes the page that it does on Linux', async () => {
    const { stdout } = await threadreel(BUGFIX, '-o', 'mes rejeux\\été.html');
    expect(stdout).toContain('mes rejeux\\été.html');
    expect(read(inProfile('mes rejeux\\été.html'))).toBe(exported([BUGFIX, ...ON_LINUX], 'html'));
  });

  test('a thread that only the history database holds is read, and its open copy goes after the run', async () => {
    const recorded = path.join(ROOT, 'fixtures/recorded/0.177.3/home');
    const folder = inProfile('sans fichiers');
    cpSync(recorded, folder, { recursive: true, filter: (file) => !file.endsWith('sessions') });
    const args = ['--last', '--format', 'markdown', '-o', '-', '--codex-home'];
    const { stdout, stderr } = await threadreel(...args, 'sans fichiers');
    expect(stderr).not.toMatch(/not (?:be )?read/);
    expect(stdout).toBe(ok([...args, folder]).stdout);
  });

  test('a large catalog that Codex holds open is read, and gets no second name', async () => {
    const folder = inProfile('très grand');
    cpSync(DEMO, folder, { recursive: true });
    const hold = `const catalog = new (require('./app/node_modules/${DRIVER}'))('très grand/state_5.sqlite');
      catalog.exec('CREATE TABLE ballast AS SELECT zeroblob(65e6); PRAGMA wal_checkpoint(TRUNCATE)');
      console.log('open');
      setInterval(() => catalog.open, 1000);`;
    const codex = wine.start(['-e', hold]);
    try {
      await expect.poll(codex.stdout, { timeout: 60_000 }).toContain('open');
      const { stores } = JSON.parse((await threadreel('doctor', '--json', '--codex-home', 'très grand')).stdout);
      expect(stores[0]).toMatchObject({ name: 'catalog', holds: '4 rows' });
      expect(readdirSync(wine.local(TEMP))).toEqual([]);
    } finally {
      codex.child.kill('SIGKILL');
      await codex.ended;
    }
  });

  test('-o NUL makes no file', async () => {
    await threadreel(BUGFIX, '--format', 'summary', '-o', 'NUL');
    expect(readdirSync(wine.local(PROFILE))).not.toContain('NUL');
  });

  test('nothing is written into the home, however its path is spelled', async () => {
    const { status, stderr } = await start(BUGFIX, '-o', `${PROFILE.toLowerCase()}/.CODEX/replay.html`).ended;
    expect(stderr).toContain('Pass another place with -o.');
    expect(status).toBe(1);
    expect(readdirSync(inProfile('.codex'))).toEqual(readdirSync(DEMO));
  });

  test('site runs twice, and --prune removes pages', async () => {
    const site = (...args: string[]) => threadreel('site', '-o', 'mon sité', ...args);
    const pages = () => readdirSync(inProfile('mon sité')).filter((name) => /-[0-9a-f]{8}\.html$/.test(name));
    await site('--all');
    const all = pages();
    expect(all.length).toBeGreaterThan(1);
    await site(BUGFIX);
    expect(pages()).toEqual(all);
    const { stdout } = await site(BUGFIX, '--prune');
    expect(pages()).toEqual([path.win32.basename(stdout.split('\n')[0])]);
    expect(readdirSync(inProfile('mon sité')).filter((name) => /\.(?:tmp|lock)$/.test(name))).toEqual([]);
  });

  test('report writes the files that it does on Linux', async () => {
    await threadreel('report', BUGFIX, '--zip', '-o', 'signalé');
    const folder = scratch();
    ok(['report', BUGFIX, '--zip', '-o', folder, ...ON_LINUX]);
    expect(readdirSync(inProfile('signalé'))).toEqual(readdirSync(folder));
  });

  test.each([
    ['codex', ['list', '--app-server'], /could not be started\. Install Codex.*/],
    ['gh', [BUGFIX, '--gist', '--yes'], /--gist needs GitHub.*/],
    ['git', ['pr'], /This needs git.*/],
  ])('a missing %s gets the advice that it does on Linux', async (program, args, advice) => {
    const onLinux = run(program === 'codex' ? args : [...args, ...ON_LINUX], { env: { PATH: scratch() } });
    const { status, stderr } = await start(...args).ended;
    expect(onLinux.stderr).toMatch(advice);
    expect(stderr).toContain(advice.exec(onLinux.stderr)[0]);
    expect(status).toBe(onLinux.status);
  });

  // These two come last, since saved edits change every later page.
  test('edits are saved twice, and a later export has both', async () => {
    await threadreel(BUGFIX, '--save', '--title', 'Arrondi réparé', '-o', 'saved.md');
    await threadreel(BUGFIX, '--save', '--mask', 'coupon', '-o', 'saved.md');
    expect(readdirSync(wine.local(`${APPDATA}\\threadreel\\edits`))).toEqual([expect.stringMatching(/\.json$/)]);
    const { stdout } = await threadreel(BUGFIX, '--format', 'markdown', '-o', '-');
    expect(stdout).toContain('Arrondi réparé');
    expect(stdout).not.toMatch(/\bcoupon\b/);
  });

  test('the editor serves its page on loopback, saves a change and exports', async () => {
    const editor = start('edit', BUGFIX, '--no-open', '-o', 'édité.html');
    try {
      await expect.poll(editor.stdout, { timeout: 60_000 }).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/\n/);
      const address = editor.stdout().trim();
      const call = async (name: string, body = {}) => {
        const headers = { origin: new URL(address).origin };
        const answer = await send(address + name, { method: 'POST', headers, body: JSON.stringify(body) });
        expect(answer.status, answer.body).toBe(200);
        return JSON.parse(answer.body);
      };
      expect((await send(address)).body).toMatch(/^<!doctype html>/i);
      const { key } = (await call('state')).turns[0];
      await call('change', { type: 'keep', keys: [key], isOn: false });
      const edits = wine.local(`${APPDATA}\\threadreel\\edits`);
      expect(read(edits, readdirSync(edits)[0])).toContain(key);
      await call('export', { format: 'html' });
      expect(existsSync(inProfile('édité.html'))).toBe(true);
    } finally {
      editor.child.kill('SIGKILL');
      await editor.ended;
    }
  });
});
