// `codex exec`: one process for each turn, so every later turn is a resume.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Thread } from '../thread.js';
import type { Codex } from '../world/codex.js';
import { REPO } from '../world/places.js';
import type { OpenOptions, Writer } from './writer.js';

/** The terminal UI takes the same arguments. */
export function threadArguments({ id }: Thread, model: string | undefined): string[] {
  return [...(model ? ['-m', model] : []), ...(id ? ['resume', id] : [])];
}

export class Exec implements Writer {
  readonly kind = 'exec';
  private model?: string;

  constructor(readonly codex: Codex) {}

  async open(_thread: Thread, { model }: OpenOptions): Promise<void> {
    this.model = model;
  }

  async turn(thread: Thread, text: string): Promise<void> {
    const args = ['exec', ...threadArguments(thread, this.model), text];
    await once(
      spawn(this.codex.binary, args, { cwd: REPO, env: this.codex.env, stdio: 'ignore', timeout: 60_000 }),
      'exit',
    );
  }

  async close(): Promise<void> {}
}
