// The records of the user and of the assistant.

import { words } from '../../common/lists.js';
import type { Image, Usage } from '../../model/thread.js';
import { isObject, type Json, number, object, objects, text } from '../storage/json.js';
import type { Entry, Result } from './entry.js';
import { entriesInText } from './typed.js';

/** The others repeat whole files, pictures and outputs. */
const DETAILS =
  words(`type structuredPatch interrupted backgroundTaskId returnCodeInterpretation agentId status answers task
  exitCode shellId`);
const FILLER = /^(?:\(no content\)|No response requested\.)?$/;
/** Some releases of 1.0 do not mark a compaction's summary. */
const SUMMARY = 'This session is being continued from a previous conversation';
const CLIENT = '<synthetic>';

const blocksOf = (content: unknown): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : objects(content);

export const textOf = (content: unknown): string =>
  blocksOf(content)
    .flatMap((block) => text(block.text) ?? [])
    .join('\n');

function imagesIn(content: unknown, keepsImages: boolean): Image<string>[] {
  return blocksOf(content).flatMap(({ type, source }) => {
    const { media_type: media, data } = object(source);
    return type === 'image'
      ? { data: keepsImages && text(data) ? `data:${text(media)};base64,${data}` : undefined }
      : [];
  });
}

function resultOf(block: Json, record: Json, keepsImages: boolean): Result {
  const detail = object(record.toolUseResult);
  return {
    type: 'result',
    callId: text(block.tool_use_id) ?? '',
    text: textOf(block.content),
    isError: block.is_error === true,
    images: imagesIn(block.content, keepsImages),
    detail: { ...Object.fromEntries(DETAILS.map((name) => [name, detail[name]])), denial: record.toolDenialKind },
  };
}

/** The words and pictures of one message are one prompt. */
export function spokenEntries(content: unknown, keepsImages: boolean): Entry[] {
  const entries = blocksOf(content).flatMap((block) => entriesInText(text(block.text) ?? ''));
  const prompts = entries.filter((entry) => entry.type === 'prompt');
  const images = imagesIn(content, keepsImages);
  if (prompts.length + images.length === 0) return entries;
  const typed = prompts.map((prompt) => prompt.text).join('\n\n');
  const prompt: Entry = { ...prompts[0], type: 'prompt', text: typed, images: images.length ? images : undefined };
  return [prompt, ...entries.filter(({ type }) => type !== 'prompt')];
}

export function senderOf({ origin, promptSource }: Json): 'agent' | 'automation' | undefined {
  const kind = text(object(origin).kind) ?? 'human';
  if (kind === 'peer' || kind === 'coordinator') return 'agent';
  return kind !== 'human' || promptSource === 'system' ? 'automation' : undefined;
}

export function userEntries(record: Json, keepsImages: boolean): Entry[] {
  const { content } = object(record.message);
  if (record.isCompactSummary || textOf(content).startsWith(SUMMARY))
    return [{ type: 'summary', text: textOf(content) }];
  const results = blocksOf(content).filter(({ type }) => type === 'tool_result');
  const spoken = spokenEntries(content, keepsImages).map((entry): Entry => {
    if (entry.type !== 'prompt') return entry;
    const sender = entry.sender ?? senderOf(record);
    if (record.isMeta && sender !== 'agent') return { type: 'context', source: 'other', text: entry.text };
    return { ...entry, sender, isQueued: results.length > 0 || undefined };
  });
  return [...results.map((block) => resultOf(block, record, keepsImages)), ...spoken];
}

function usageOf(stored: Json): Usage {
  const cachedInput = number(stored.cache_read_input_tokens) ?? 0;
  const cacheWrite = number(stored.cache_creation_input_tokens);
  const input = (number(stored.input_tokens) ?? 0) + cachedInput + (cacheWrite ?? 0);
  const output = number(stored.output_tokens) ?? 0;
  return { input, cachedInput, cacheWrite, output, total: input + output };
}

function blockEntries(block: Json): Entry[] {
  if (block.type === 'tool_use')
    return [{ type: 'call', id: text(block.id) ?? '', name: text(block.name) ?? 'tool', input: block.input }];
  const words = text(block.text ?? block.thinking)?.trim() ?? '';
  return FILLER.test(words) ? [] : [{ type: block.type === 'thinking' ? 'reasoning' : 'reply', text: words }];
}

export function assistantEntries(record: Json): Entry[] {
  const { id, model, usage, content } = object(record.message);
  if (model !== CLIENT) {
    const response: Entry = {
      type: 'response',
      id: text(id) ?? String(record.uuid),
      model: text(model),
      usage: isObject(usage) ? usageOf(usage) : undefined,
    };
    return [response, ...blocksOf(content).flatMap(blockEntries)];
  }
  const words = textOf(content).trim();
  if (record.isApiErrorMessage || words.startsWith('API Error')) return [{ type: 'error', text: words }];
  return FILLER.test(words) ? [] : [{ type: 'context', source: 'other', text: words }];
}
