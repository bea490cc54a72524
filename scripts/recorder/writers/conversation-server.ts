// `codex app-server` before it had threads and turns.

import type { Thread } from '../thread.js';
import type { Codex } from '../world/codex.js';
import { REPO } from '../world/places.js';
import { Rpc } from './rpc.js';
import type { OpenOptions, TurnOptions, Writer } from './writer.js';

export class ConversationServer implements Writer {
  readonly kind = 'app-server';
  private readonly rpc: Rpc;
  /** Every turn has to repeat these. */
  private readonly settings: { cwd: string; model: string; approvalPolicy: string };

  constructor(readonly codex: Codex) {
    this.rpc = new Rpc(codex);
    this.settings = { cwd: REPO, model: codex.model, approvalPolicy: 'on-request' };
  }

  async open(thread: Thread, { model, approvalPolicy }: OpenOptions): Promise<void> {
    if (model) this.settings.model = model;
    if (approvalPolicy) this.settings.approvalPolicy = approvalPolicy;
    await this.rpc.initialize();
    const { conversationId } = await (thread.id
      ? this.rpc.request<{ conversationId: string }>('resumeConversation', { path: thread.rolloutPath() })
      : this.rpc.request<{ conversationId: string }>('newConversation', this.settings));
    thread.id = conversationId;
    await this.rpc.request('addConversationListener', { conversationId });
  }

  async turn(thread: Thread, text: string, { image, model }: TurnOptions): Promise<void> {
    if (model) this.settings.model = model;
    const params = {
      ...this.settings,
      conversationId: thread.id,
      sandboxPolicy: { mode: this.codex.sandbox },
      effort: 'medium',
      summary: 'detailed',
      items: [{ type: 'text', data: { text } }, ...(image ? [{ type: 'localImage', data: { path: image } }] : [])],
    };
    await this.rpc.process.after(
      () => this.rpc.request('sendUserTurn', params),
      ({ method = '' }) => /task_complete|turn_aborted/.test(method),
    );
  }

  interrupt(thread: Thread): Promise<void> {
    return this.rpc.request('interruptConversation', { conversationId: thread.id });
  }

  archive(thread: Thread): Promise<void> {
    return this.rpc.request('archiveConversation', { conversationId: thread.id, rolloutPath: thread.rolloutPath() });
  }

  close(): Promise<void> {
    return this.rpc.close();
  }
}
