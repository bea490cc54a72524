// Codex runs with its own network (loopback only), its own mounts (a throwaway home)
// and its own process tree (nothing outlives the run).

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { RELEASES } from './install.js';
import { HOME, RELEASES_MOUNT } from './world/places.js';

const LAUNCHER = fileURLToPath(new URL('../run.mjs', import.meta.url));
const NAMESPACES = ['--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'];

/** A container's first process has id 1 too, and a variable can be inherited, so it takes both. */
export const isIsolated = (): boolean => process.pid === 1 && process.env.RECORD_ISOLATED === '1';

/** Starts the running script again inside new namespaces, and returns its exit status. */
export function rerunIsolated(args: string[]): number {
  if (spawnSync('unshare', [...NAMESPACES, 'true']).status !== 0)
    throw new Error('Cannot create private namespaces. Running Codex here needs Linux, unshare and root.');
  const command = [process.execPath, LAUNCHER, ...process.argv.slice(1, 2), ...args];
  const env = { ...process.env, RECORD_ISOLATED: '1' };
  return spawnSync('unshare', [...NAMESPACES, ...command], { stdio: 'inherit', env }).status ?? 1;
}

export function furnishNamespaces(): void {
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: 'inherit' });
  run('ip', 'link', 'set', 'lo', 'up');
  mkdirSync(HOME, { recursive: true });
  run('mount', '-t', 'tmpfs', '-o', 'mode=755', 'tmpfs', HOME);
  mkdirSync(RELEASES_MOUNT, { recursive: true });
  run('mount', '--bind', '-o', 'ro', RELEASES, RELEASES_MOUNT);
}
