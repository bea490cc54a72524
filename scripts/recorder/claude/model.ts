// A Messages API on loopback, which answers from the script.

import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { MODEL_PORT } from '../world/places.js';
import type { Step, Turn } from './scenarios.js';

interface Request {
  model?: string;
  tools?: unknown[];
  messages?: { role: string; content: unknown }[];
}

/** Of every response. */
export const USAGE = {
  input_tokens: 12,
  cache_creation_input_tokens: 300,
  cache_read_input_tokens: 4000,
  output_tokens: 50,
};

let lastId = 0;
const nextId = (prefix: string): string => `${prefix}_${String(++lastId).padStart(8, '0')}`;

/** The newest prompt names the turn, and the responses since then say how far it is. */
function stepFor({ messages = [], tools }: Request, turns: Turn[]): Step | undefined {
  let answered = 0;
  for (const { role, content } of tools?.length ? messages.toReversed() : []) {
    const turn = role === 'user' && turns.find(({ prompt }) => JSON.stringify(content).includes(prompt));
    if (turn) return turn.steps[answered];
    if (role === 'assistant') answered++;
  }
  return undefined;
}

function stream(response: ServerResponse, model: string | undefined, { thinking, text, uses = [] }: Step): void {
  const send = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  let index = 0;
  function block(start: object, ...deltas: object[]): void {
    send('content_block_start', { index, content_block: start });
    for (const delta of deltas) send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
    index++;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const usage = { ...USAGE, output_tokens: 1 };
  send('message_start', {
    message: { id: nextId('msg'), type: 'message', role: 'assistant', model, content: [], usage },
  });
  if (thinking)
    block(
      { type: 'thinking', thinking: '', signature: '' },
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature: btoa('a made-up signature') },
    );
  if (text) block({ type: 'text', text: '' }, { type: 'text_delta', text });
  for (const { name, input } of uses)
    block(
      { type: 'tool_use', id: nextId('toolu'), name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    );
  send('message_delta', { delta: { stop_reason: uses.length ? 'tool_use' : 'end_turn' }, usage: USAGE });
  send('message_stop');
  response.end();
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }));
}

export async function serveModel(turns: Turn[]): Promise<void> {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!/^\/v1\/messages(?:\?|$)/.test(request.url ?? '')) return refuse(response, 404, 'Not scripted.');
    const asked: Request = JSON.parse(body);
    const step = stepFor(asked, turns) ?? { error: 'Not scripted.' };
    return step.error ? refuse(response, 400, step.error) : stream(response, asked.model, step);
  });
  await once(server.listen(MODEL_PORT, '127.0.0.1'), 'listening');
}
