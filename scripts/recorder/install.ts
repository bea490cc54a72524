// Fetches an agent's releases from npm into a folder outside the project.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UsageError } from './command.js';

const PACKAGE = '@openai/codex';
const VERSION = /^\d+\.\d+\.\d+(?:-[\w.]+)?$/;

export const RELEASES = path.resolve(process.env.CODEX_RELEASES ?? path.join(os.tmpdir(), 'codex-releases'));

export function resolveRelease(wanted: string, name = PACKAGE): string {
  const release =
    wanted === 'latest' ? execFileSync('npm', ['view', name, 'version'], { encoding: 'utf8' }).trim() : wanted;
  if (!VERSION.test(release)) throw new UsageError(`"${release}" is no release. Give one such as 0.144.6, or latest.`);
  return release;
}

export function install(version: string, name = PACKAGE, folder = version): void {
  const prefix = path.join(RELEASES, folder);
  // npm writes the lock file last, so an install that was cut short is done again.
  if (existsSync(path.join(prefix, 'package-lock.json'))) return;
  mkdirSync(prefix, { recursive: true });
  const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `${name}@${version}`], { stdio: 'inherit' });
}
