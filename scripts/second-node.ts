// Finds a current Node of another major version, for the test that installs the package there.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { installFromCondaForge } from './conda-forge.js';

const MAJOR = Number.parseInt(process.versions.node, 10);
const WANTED_MAJOR = MAJOR === 24 ? 22 : 24;
const PREFIX = path.resolve(import.meta.dirname, `../node_modules/.cache/node-${WANTED_MAJOR}`);

/** Before Node-API 10, SQLite needs its install script. */
function suits(node: string): boolean {
  const check = `process.versions.napi >= 10 && parseInt(process.versions.node) !== ${MAJOR}`;
  return existsSync(node) && spawnSync(node, ['-p', check], { encoding: 'utf8' }).stdout?.trim() === 'true';
}

function present(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), path.join(PREFIX, 'bin')];
  return folders.map((folder) => path.join(folder, 'node')).find(suits);
}

function install(env: NodeJS.ProcessEnv): string | undefined {
  installFromCondaForge(`nodejs=${WANTED_MAJOR}`, PREFIX, env);
  return present();
}

/** The one that SECOND_NODE names, or one on the PATH, or conda-forge's. `env` is for the installer. */
export function findSecondNode(env: NodeJS.ProcessEnv): string | undefined {
  const named = process.env.SECOND_NODE;
  if (named && !suits(named)) throw new Error(`SECOND_NODE must be the path of Node 22.14 or later, but not ${MAJOR}.`);
  return named ? path.resolve(named) : (present() ?? install(env));
}
