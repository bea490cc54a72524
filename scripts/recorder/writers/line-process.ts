// A Codex process that speaks one JSON value a line.

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../until.js';
import type { Codex } from '../world/codex.js';
import { REPO } from '../world/places.js';

export type Config = Record<string, string | boolean | undefined>;

function debug(text: string): void {
  if (process.env.RECORD_DEBUG) console.error(text.slice(0, 400));
}

/** Arguments that override config.toml. */
export function overrides(config: Config): string[] {
  return Object.entries(config).flatMap(([key, value]) =>
    value === undefined ? [] : ['-c', `${key}=${JSON.stringify(value)}`],
  );
}

export class LineProcess<Message> {
  private readonly inbox: Message[] = [];
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<unknown>;
  private closing?: Promise<void>;

  constructor(codex: Codex, args: string[], onMessage: (message: Message) => void) {
    this.child = spawn(codex.binary, args, { cwd: REPO, env: codex.env });
    this.exited = once(this.child, 'exit');
    this.child.stdin.on('error', (error) => debug(error.message));
    createInterface({ input: this.child.stderr }).on('line', debug);
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      debug(line);
      if (!line.startsWith('{')) return;
      const message: Message = JSON.parse(line);
      this.inbox.push(message);
      onMessage(message);
    });
  }

  send(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** The first message that passes `test`, from the one at `start` on. */
  receive(test: (message: Message) => boolean, start = 0): Promise<Message> {
    return until('a message from Codex', () => this.inbox.slice(start).find(test));
  }

  /** Runs `action`, then waits for a later message that passes `test`. */
  async after(action: () => unknown, test: (message: Message) => boolean): Promise<Message> {
    const start = this.inbox.length;
    await action();
    return this.receive(test, start);
  }

  close(): Promise<void> {
    this.closing ??= this.end();
    return this.closing;
  }

  private async end(): Promise<void> {
    // Codex may still be writing the last records.
    await sleep(250);
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill('SIGKILL'), 4000);
    await this.exited;
    clearTimeout(timer);
  }
}
