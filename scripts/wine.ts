// Finds Wine and a Node for Windows, for the test that installs the package there.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const MAJOR = 22;
const PREFIX = path.resolve(import.meta.dirname, `../node_modules/.cache/node-${MAJOR}-windows`);
const DEBIAN_PACKAGES = ['wine', 'wine64'];

const runs = (program: string): boolean => spawnSync(program, ['--version']).status === 0;

export const hasWine = (): boolean => runs('wine');

/** Only as root on Debian or Ubuntu. */
export function installWine(): void {
  if (hasWine() || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  console.error(`No Wine was found. Installing ${DEBIAN_PACKAGES.join(', ')} with apt.`);
  const apt = (...args: string[]) =>
    execFileSync('apt-get', args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  apt('update');
  apt('install', '--yes', '--no-install-recommends', ...DEBIAN_PACKAGES);
}

/** The one that WINDOWS_NODE names, or conda-forge's. `env` is for the installer. */
export function findWindowsNode(env: NodeJS.ProcessEnv): string | undefined {
  const named = process.env.WINDOWS_NODE;
  if (named && !existsSync(named))
    throw new Error('WINDOWS_NODE must be the path of the node.exe of Node 22.14 or later.');
  if (named) return path.resolve(named);
  const node = path.join(PREFIX, 'node.exe');
  if (existsSync(node)) return node;
  if (!runs('micromamba')) return undefined;
  const source = ['--override-channels', '--channel', 'conda-forge', '--platform', 'win-64', `nodejs=${MAJOR}`];
  execFileSync('micromamba', ['create', '--yes', '--quiet', '--no-deps', '--prefix', PREFIX, ...source], {
    env,
    stdio: 'pipe',
  });
  return node;
}
