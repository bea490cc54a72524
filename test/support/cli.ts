import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(ROOT, 'dist/cli.js');
export const DEMO = path.join(ROOT, 'examples/demo-home');
export const BUGFIX = '4a9a6153';

export const scratch = () => mkdtempSync(path.join(process.env.TEST_SCRATCH, 'x'));
export const read = (...parts) => readFileSync(path.join(...parts), 'utf8');

export function write(file, content) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

/** Runs the built CLI in an empty folder. */
export function run(args, { env = {}, cwd = scratch(), input = '' } = {}) {
  const result = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    // The test runner cannot end a test that waits here, such as for an editor that should have refused to start.
    timeout: 110_000,
  });
  return { ...result, cwd, lines: result.stdout.split('\n').filter(Boolean) };
}

export function ok(args, options?) {
  const result = run(args, options);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

export const exported = (args, format, options?) => ok([...args, '--format', format, '-o', '-'], options).stdout;
export const json = (args, options?) => JSON.parse(exported(args, 'json', options));

/** One clear message, the right exit code, and nothing left behind. */
export function expectRefusal(result, status, message) {
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/^\s+at |unexpected went wrong/m);
  expect(result.status).toBe(status);
  expect(readdirSync(result.cwd)).toEqual([]);
}

export function fingerprint(folder) {
  const files = readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => path.join(folder, name));
  return files.map((file) =>
    statSync(file).isFile()
      ? `${file} ${statSync(file).mtimeMs} ${createHash('sha1').update(readFileSync(file)).digest('hex')}`
      : file,
  );
}

/** The environment in which the CLI is killed at its nth change of a file. */
export const killedAt = (nth) => ({
  KILL_AT: String(nth),
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(ROOT, 'test/support/kill-at.cjs'))}`,
});

/** The names and contents of a folder's files, hidden ones too. */
export const everything = (folder) =>
  readdirSync(folder)
    .map((name) => `${name}\n${read(folder, name)}`)
    .join('\n');
