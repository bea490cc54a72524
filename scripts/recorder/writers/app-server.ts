// `codex app-server` with the thread and turn methods.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Thread } from '../thread.js';
import type { Codex } from '../world/codex.js';
import { REPO } from '../world/places.js';
import { Rpc } from './rpc.js';
import type { OpenOptions, TurnOptions, Writer } from './writer.js';

interface NewThread {
  thread: { id: string };
}

const MCP_STARTUP_MS = 500;

const textInput = (text: string): object => ({ type: 'text', text, text_elements: [] });

export class AppServer implements Writer {
  readonly kind = 'app-server';
  private readonly rpc: Rpc;

  constructor(readonly codex: Codex) {
    this.rpc = new Rpc(codex);
  }

  async open(thread: Thread, { model, provider, approvalPolicy, start }: OpenOptions): Promise<void> {
    await this.rpc.initialize();
    if (thread.id) await this.ask(thread, 'thread/resume', { model });
    else {
      const params = { cwd: REPO, model, modelProvider: provider, approvalPolicy, ...start };
      thread.id = (await this.rpc.request<NewThread>('thread/start', params)).thread.id;
    }
    await sleep(MCP_STARTUP_MS);
  }

  turn(thread: Thread, text: string, { image, model, params }: TurnOptions): Promise<void> {
    const input = [...(image ? [{ type: 'localImage', path: image }] : []), textInput(text)];
    return this.runTurn(thread, 'turn/start', { input, model, ...params });
  }

  steer(thread: Thread, text: string): Promise<void> {
    return this.ask(thread, 'turn/steer', { expectedTurnId: thread.turnIds.at(-1), input: [textInput(text)] });
  }

  interrupt(thread: Thread): Promise<void> {
    return this.ask(thread, 'turn/interrupt', { turnId: thread.turnIds.at(-1) });
  }

  compact(thread: Thread): Promise<void> {
    return this.runTurn(thread, 'thread/compact/start');
  }

  review(thread: Thread, instructions: string): Promise<void> {
    return this.runTurn(thread, 'review/start', { target: { type: 'custom', instructions }, delivery: 'inline' });
  }

  userShell(thread: Thread, command: string): Promise<void> {
    return this.runTurn(thread, 'thread/shellCommand', { command });
  }

  async fork(thread: Thread, lastTurnId: string | undefined): Promise<string> {
    return (await this.ask<NewThread>(thread, 'thread/fork', { lastTurnId })).thread.id;
  }

  /** Only paginated threads can be reverted. */
  async dropLastTurn(thread: Thread): Promise<void> {
    await this.ask(thread, 'thread/revert', { beforeTurnId: thread.turnIds.pop() }).catch(() =>
      this.ask(thread, 'thread/rollback', { numTurns: 1 }),
    );
  }

  rename(thread: Thread, name: string): Promise<void> {
    return this.ask(thread, 'thread/name/set', { name });
  }

  archive(thread: Thread): Promise<void> {
    return this.ask(thread, 'thread/archive');
  }

  close(): Promise<void> {
    return this.rpc.close();
  }

  private ask<Result>(thread: Thread, method: string, params?: object): Promise<Result> {
    return this.rpc.request(method, { threadId: thread.id, ...params });
  }

  /** Sends a request that starts a turn, and waits for that turn to end. */
  private async runTurn(thread: Thread, method: string, params?: object): Promise<void> {
    await this.rpc.process.after(
      async () => {
        const { turn } = await this.ask<{ turn?: { id: string } }>(thread, method, params);
        if (turn) thread.turnIds.push(turn.id);
      },
      (message) => message.method === 'turn/completed' && message.params?.threadId === thread.id,
    );
  }
}
