import { execFileSync, spawnSync } from 'node:child_process';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];

/** Does nothing where there is no installer. */
export function installFromCondaForge(wanted: string, prefix: string, env: NodeJS.ProcessEnv): void {
  const installer = INSTALLERS.find((name) => spawnSync(name, ['--version']).status === 0);
  if (!installer) return;
  const source = ['--override-channels', '--channel', 'conda-forge', wanted];
  execFileSync(installer, ['create', '--yes', '--quiet', '--prefix', prefix, ...source], { env, stdio: 'pipe' });
}
