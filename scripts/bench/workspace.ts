// The folder that holds the inputs and outputs. Each input is made once, when a group first asks for it.

import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { GENERATOR_VERSION, writeHome } from './generate/home.js';
import type { Mode } from './generate/rollout.js';

export const KB = 1e3;
export const MB = 1e6;

export class Workspace {
  /** Emptied before each measured run. */
  readonly outputs: string;
  readonly page: string;

  constructor(
    private readonly folder: string,
    private readonly scale: number,
  ) {
    this.outputs = path.join(folder, 'outputs');
    this.page = path.join(this.outputs, 'replay.html');
  }

  scaled(amount: number): number {
    return Math.ceil(amount * this.scale);
  }

  /** `name` must hold all that decides the content, since a kept folder is reused by name. */
  input(name: string, make: (folder: string) => void): string {
    const folder = path.join(this.folder, `inputs-${GENERATOR_VERSION}`, name);
    const finished = `${folder}.finished`;
    if (existsSync(finished)) return folder;
    console.error(`  making ${name}`);
    makeEmpty(folder);
    make(folder);
    writeFileSync(finished, '');
    return folder;
  }

  /** The path of a rollout of about this size. */
  thread(bytes: number, mode: Mode = 'paginated'): string {
    const home = this.input(`thread-${mode}-${bytes}`, (folder) => writeHome(folder, mode, [bytes]));
    const file = readdirSync(home, { recursive: true, encoding: 'utf8' }).find((name) => name.includes('rollout-'));
    if (!file) throw new Error(`${home} holds no rollout.`);
    return path.join(home, file);
  }
}

export function makeEmpty(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
