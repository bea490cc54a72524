// `codex proto`, the submission and event stream of the earliest releases.

import type { Thread } from '../thread.js';
import type { Codex } from '../world/codex.js';
import { LineProcess, overrides } from './line-process.js';
import type { OpenOptions, TurnOptions, Writer } from './writer.js';

interface Event {
  id: string;
  msg: { type: string; session_id?: string };
}

const TURN_ENDS = ['task_complete', 'turn_aborted', 'error'];

export class Proto implements Writer {
  readonly kind = 'proto';
  private process?: LineProcess<Event>;
  private lastId = 0;

  constructor(readonly codex: Codex) {}

  async open(thread: Thread, { model, approvalPolicy }: OpenOptions): Promise<void> {
    const config = { model, approval_policy: approvalPolicy, experimental_resume: thread.id && thread.rolloutPath() };
    this.process = new LineProcess(this.codex, ['proto', ...overrides(config)], ({ id, msg }) => {
      if (msg.type === 'exec_approval_request') this.submit({ type: 'exec_approval', id, decision: 'denied' });
    });
    const configured = await this.process.receive(({ msg }) => msg.type === 'session_configured');
    thread.id ??= configured.msg.session_id;
  }

  turn(_thread: Thread, text: string, { image, model }: TurnOptions): Promise<void> {
    if (model) this.submit({ type: 'override_turn_context', model });
    const items = [{ type: 'text', text }, ...(image ? [{ type: 'local_image', path: image }] : [])];
    return this.runTurn({ type: 'user_input', items });
  }

  async interrupt(): Promise<void> {
    this.submit({ type: 'interrupt' });
  }

  compact(): Promise<void> {
    return this.runTurn({ type: 'compact' });
  }

  async close(): Promise<void> {
    await this.process?.close();
  }

  private submit(op: object): void {
    this.process?.send({ id: String(++this.lastId), op });
  }

  private async runTurn(op: object): Promise<void> {
    await this.process?.after(
      () => this.submit(op),
      ({ msg }) => TURN_ENDS.includes(msg.type),
    );
  }
}
