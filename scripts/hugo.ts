// Finds Hugo, for the tests that build a post with it.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { installFromCondaForge } from './conda-forge.js';

const PREFIX = path.resolve(import.meta.dirname, '../node_modules/.cache/hugo');

function present(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), path.join(PREFIX, 'bin')];
  return folders.map((folder) => path.join(folder, 'hugo')).find(existsSync);
}

/** The one that HUGO_PATH names, or one on the PATH, or conda-forge's. `env` is for the installer. */
export function findHugo(env: NodeJS.ProcessEnv): string | undefined {
  if (process.env.HUGO_PATH) return path.resolve(process.env.HUGO_PATH);
  if (!present()) installFromCondaForge('hugo', PREFIX, env);
  return present();
}
