// The terminal UI, typed into through a private tmux server.

import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../command.js';
import type { Thread } from '../thread.js';
import { until } from '../until.js';
import type { Codex } from '../world/codex.js';
import { HOME, REPO } from '../world/places.js';
import { threadArguments } from './exec.js';
import type { OpenOptions, Writer } from './writer.js';

export class Tui implements Writer {
  readonly kind = 'tui';
  private running = false;

  constructor(readonly codex: Codex) {}

  async open(thread: Thread, { model }: OpenOptions): Promise<void> {
    this.tmux('new-session', '-d', '-x', '120', '-y', '40', this.codex.binary, ...threadArguments(thread, model));
    this.running = true;
    await this.waitFor('the first screen', () => this.screen());
    await sleep(3000);
    // Codex offers a newer model before it takes a prompt.
    if (this.screen().includes('Use existing model')) {
      this.tmux('send-keys', 'Down', 'Enter');
      await sleep(2000);
    }
  }

  async turn(thread: Thread, text: string): Promise<void> {
    await this.enter(text);
    await this.waitFor('the scripted replies to be used', () => !thread.steps.length && !thread.streaming);
    await sleep(1500);
  }

  compact(thread: Thread): Promise<void> {
    return this.turn(thread, '/compact');
  }

  rename(thread: Thread, name: string): Promise<void> {
    return this.turn(thread, `/rename ${name}`);
  }

  async close(): Promise<void> {
    if (!this.running) return;
    this.running = false;
    if (this.codex.minor >= 36) await this.enter('/quit');
    await sleep(1500);
    try {
      this.tmux('kill-server');
    } catch {
      // The server ends by itself once Codex has quit.
    }
  }

  private tmux(...args: string[]): string {
    const options = { cwd: REPO, env: this.codex.env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('tmux', ['-S', `${HOME}/.tmux-socket`, ...args], options);
  }

  private screen(): string {
    return this.tmux('capture-pane', '-p').trim();
  }

  private async waitFor(what: string, probe: () => unknown): Promise<void> {
    await until(what, probe, 25_000).catch((error) => {
      throw new Error(`${messageOf(error)}\n${this.screen()}`);
    });
  }

  /** Pasted, because some releases read a typed "?" as a shortcut. */
  private async enter(text: string): Promise<void> {
    this.tmux('set-buffer', text);
    this.tmux('paste-buffer', '-p');
    await sleep(700);
    this.tmux('send-keys', 'Enter');
  }
}
