// Writes a response as the server-sent events of the Responses API.

import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from './ids.js';
import type { OutputItem } from './step.js';

export interface Usage {
  input_tokens: number;
  input_tokens_details: { cached_tokens: number };
  output_tokens: number;
  output_tokens_details: { reasoning_tokens: number };
  total_tokens: number;
}

/** How an item looks when it is announced. Calls are not. */
function opening(item: OutputItem): object | undefined {
  if (item.type === 'message') return { ...item, content: [] };
  if (item.type === 'reasoning') return { ...item, summary: [] };
  return item.type === 'web_search_call' ? { type: item.type, id: item.id, status: 'in_progress' } : undefined;
}

/** Without `usage` the response never completes. */
export async function stream(
  response: ServerResponse,
  items: OutputItem[],
  usage: Usage | undefined,
  pace: number,
): Promise<void> {
  const id = newId('resp');
  const send = (type: string, fields: object): void => {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('response.created', { response: { id } });
  for (const [output_index, item] of items.entries()) {
    const place = { item_id: item.id, output_index };
    const announced = opening(item);
    if (announced) send('response.output_item.added', { output_index, item: announced });
    await sleep(pace * (0.5 + Math.random()));
    for (const { text } of item.content ?? [])
      send('response.output_text.delta', { ...place, content_index: 0, delta: text });
    for (const [summary_index, { text }] of (item.summary ?? []).entries()) {
      send('response.reasoning_summary_part.added', { ...place, summary_index });
      send('response.reasoning_summary_text.delta', { ...place, summary_index, delta: text });
      send('response.reasoning_summary_text.done', { ...place, summary_index, text });
    }
    send('response.output_item.done', { output_index, item });
  }
  if (!usage) return;
  send('response.completed', { response: { id, status: 'completed', usage, output: [] } });
  response.end();
}
