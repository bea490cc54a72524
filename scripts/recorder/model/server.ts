// A scripted Responses API on loopback. Each thread owns a queue of steps; one step answers one request.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf } from '../command.js';
import type { Thread } from '../thread.js';
import { MODEL_PORT } from '../world/places.js';
import { messageItem, summary } from './messages.js';
import { type ModelRequest, readRequest } from './request.js';
import type { OutputItem, ResponseShape } from './step.js';
import { stream, type Usage } from './stream.js';

interface Reply extends ResponseShape {
  items: OutputItem[];
}

/** Takes the next step. One whose tools are all missing from this release is merged into the step after it. */
function nextReply(thread: Thread, request: ModelRequest): Reply {
  // Codex also compacts unasked, for instance when the model changes.
  if (request.isCompaction && !thread.steps[0]?.some((action) => action.isSummary))
    thread.steps.unshift([summary('The conversation so far was short, and no files were changed.')]);
  const reply: Reply = { items: [] };
  for (let step = thread.steps.shift(); step; step = thread.steps.shift()) {
    let called = false;
    for (const { emit, isCall, shape } of step) {
      Object.assign(reply, shape);
      for (const { item, facts } of emit?.(request) ?? []) {
        reply.items.push(item);
        for (const fact of facts) thread.ledger.note(fact);
        if (isCall) called = true;
      }
    }
    if (called || !step.some((action) => action.isCall)) return reply;
  }
  throw new Error(
    `${thread.scenario}: unscripted request ending ${JSON.stringify(request.input.at(-1)).slice(0, 300)}`,
  );
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export class MockModel {
  /** The thread that receives every request that no child claims. */
  current?: Thread;
  /** Threads that Codex starts by itself: sub-agents and reviewers. */
  readonly children: Thread[] = [];
  private served = 0;

  constructor(private readonly report: (problem: string) => void) {}

  async listen(): Promise<void> {
    const server = createServer((incoming, response) =>
      this.handle(incoming, response).catch((error) => {
        this.report(`mock: ${messageOf(error)}`);
        if (!response.headersSent) response.writeHead(400);
        response.end();
      }),
    );
    await once(server.listen(MODEL_PORT, '127.0.0.1'), 'listening');
  }

  private async handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.method !== 'POST') return void response.writeHead(404).end();
    const request = await readRequest(incoming);
    if (request.wantsTitle) {
      const items = [messageItem(JSON.stringify({ title: this.current?.suggestTitle() }))];
      return stream(response, items, this.usageOf({ items }), 0);
    }

    const thread = this.threadOf(request);
    thread.id ??= request.threadId;
    thread.ledger.noteModel(request.model);
    for (const problem of thread.ledger.wrongResults(request)) this.report(`${thread.scenario}: ${problem}`);
    const reply = nextReply(thread, request);
    if (reply.refusal) return sendJson(response, reply.refusal.status, { error: reply.refusal.error });
    if (request.toCompactEndpoint)
      return sendJson(response, 200, {
        output: [...request.input.filter(({ role }) => role === 'user'), ...reply.items],
      });
    const usage = reply.hang ? undefined : this.usageOf(reply);
    if (usage) thread.ledger.bill(usage);
    thread.streaming = true;
    await stream(response, reply.items, usage, thread.pace);
    thread.streaming = false;
  }

  private threadOf({ threadId }: ModelRequest): Thread {
    if (!this.current) throw new Error('a request came before the first prompt');
    const known = this.children.find(({ id }) => id && id === threadId);
    const expected = this.children.find(({ id, steps }) => !id && steps.length);
    return known ?? (expected && threadId !== this.current.id ? expected : this.current);
  }

  /** No two responses in a recording report the same usage, so a doubled or lost one shows in the sum. */
  private usageOf({ items, inputTokens }: Reply): Usage {
    const serial = ++this.served;
    const input = inputTokens ?? 9000 + serial * 137;
    const reasoning = items.some(({ type }) => type === 'reasoning') ? 64 + serial : 0;
    const output = reasoning + 40 + serial * 3;
    return {
      input_tokens: input,
      input_tokens_details: { cached_tokens: Math.floor((input * 0.7) / 128) * 128 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: reasoning },
      total_tokens: input + output,
    };
  }
}
