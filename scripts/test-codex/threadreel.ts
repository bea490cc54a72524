// Runs the built CLI, as the recorded user would.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Thread } from '../../src/model/thread.js';
import type { Findings } from '../../src/sources/codex/diagnose.js';
import type { Codex } from '../recorder/world/codex.js';
import { HOME } from '../recorder/world/places.js';

export type Export = Thread<string>;
export type Row = Pick<Export['thread'], 'id' | 'title' | 'archived' | 'parentId' | 'forkedFromId' | 'cwd' | 'branch'>;

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export class Threadreel {
  /** `source` is the options that say where to read. */
  constructor(
    private readonly codex: Codex,
    private readonly source: string[],
  ) {}

  /** The files stay in `folder`. */
  export(ids: string[], folder: string): Export[] {
    const printed = this.run('export', ...ids, '--preset', 'none', '--format', 'json', '-o', `${folder}/`);
    return printed
      .trim()
      .split('\n')
      .map((file) => JSON.parse(readFileSync(path.resolve(HOME, file), 'utf8')));
  }

  list(): Row[] {
    return JSON.parse(this.run('list', '--json', '--archived', '--children'));
  }

  doctor(): Findings {
    return JSON.parse(this.run('doctor', '--json'));
  }

  private run(...args: string[]): string {
    const options = { cwd: HOME, env: this.codex.env, encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args, ...this.source], options);
    if (status !== 0) throw new Error(`threadreel ${args[0]} ${this.source.join(' ')} failed:\n${stderr}`);
    return stdout;
  }
}
