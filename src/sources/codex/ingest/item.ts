// Finished items. Rollouts write them in snake case; the API and thread_history_1.sqlite in camel case.

import { identifier, type Json, number, object, objects, prettyJson, strings, text } from '../../storage/json.js';
import type { Entry, Operation } from '../entry.js';
import { type DecodeOptions, decodeParts } from './messages/parts.js';
import { decodeClientInput, decodeUserMessage } from './messages/prompt.js';
import { decodeReply } from './messages/reply.js';
import { decodeReviewEnd, decodeReviewStart } from './messages/review.js';
import { unknown } from './rollout/unknown.js';
import { newCall } from './tools/call.js';
import {
  decodeAgentCall,
  decodeCommand,
  decodeDynamicCall,
  decodeFileChange,
  decodeImageGeneration,
  decodeMcpCall,
  decodeWebSearch,
  localPath,
} from './tools/operation.js';

export interface ItemPlace {
  turnId?: string;
  startedAt?: number;
  completedAt?: number;
  /** The store holds items alone, with no response items beside them. */
  sole?: boolean;
}

const EXTENSIONS = new Map([
  ['web.search', 'webSearch'],
  ['image_gen.generation', 'imageGeneration'],
  ['clock.sleep', 'sleep'],
]);

/** Migration numbers items afresh, so these ids match nothing. */
const MIGRATED_ID = /^item-\d+$/;

function decodeOperation(
  type: string,
  item: Json,
  options: DecodeOptions,
): Pick<Operation, 'call' | 'sessionId' | 'agentId'> | undefined {
  switch (type) {
    case 'commandExecution':
      return { call: decodeCommand(item), sessionId: identifier(item.process_id ?? item.processId) };
    case 'fileChange':
      return { call: decodeFileChange(item) };
    case 'mcpToolCall':
      return { call: decodeMcpCall(item, options) };
    case 'dynamicToolCall':
      return { call: decodeDynamicCall(item, options) };
    case 'collabAgentToolCall':
      return decodeAgentCall(item);
    case 'webSearch':
      return { call: decodeWebSearch(item) };
    case 'imageGeneration':
      return { call: decodeImageGeneration(item, options) };
    case 'imageView':
      return { call: newCall('image', 'view_image', { status: 'ok', input: localPath(item.path) }) };
    case 'sleep':
      return {
        call: newCall('tool', 'clock.sleep', {
          status: 'ok',
          input: prettyJson({ duration_ms: item.durationMs }),
          durationMs: number(item.durationMs),
        }),
      };
    default:
      return undefined;
  }
}

function decodeAgentMessageItem(item: Json, id: string | undefined, options: DecodeOptions): Entry {
  const withheld = ['hide', 'block'].includes(text(object(object(item.moderation).display).mode) ?? '');
  const said = withheld
    ? '[withheld by Codex]'
    : (text(item.text) ?? decodeParts(item.content, options).texts.join(''));
  return { ...decodeReply('event', id, said, item.phase), async: item.delivery === 'async' };
}

function decodeMessageItem(type: string, item: Json, place: ItemPlace, options: DecodeOptions): Entry[] | undefined {
  const id = MIGRATED_ID.test(text(item.id) ?? '') ? undefined : text(item.id);
  switch (type) {
    case 'userMessage':
      return decodeUserMessage(decodeParts(item.content, options), 'event').map((entry) => ({ ...entry, id }));
    case 'agentMessage':
      return [decodeAgentMessageItem(item, id, options)];
    case 'reasoning':
      return [
        {
          type: 'reasoning',
          family: 'event',
          id,
          parts: [...strings(item.summary_text ?? item.summary), ...strings(item.raw_content ?? item.content)],
        },
      ];
    case 'plan':
      return [{ type: 'proposed-plan', text: text(item.text)?.trim() ?? '' }];
    case 'contextCompaction':
      return [{ type: 'compaction', family: 'event' }];
    case 'enteredReviewMode':
      return [decodeReviewStart(item, place.turnId)];
    case 'exitedReviewMode':
      return [decodeReviewEnd(item)];
    case 'subAgentActivity': {
      const agentId = text(item.agent_thread_id ?? item.agentThreadId);
      return item.kind === 'started' && agentId
        ? [{ type: 'agent-started', callId: id, agentId, agentName: text(item.agent_path ?? item.agentPath) }]
        : [];
    }
    // In a rollout, a response item holds the same text.
    case 'hookPrompt':
      return place.sole
        ? [
            {
              type: 'context',
              source: 'hook',
              text: objects(item.fragments)
                .map((part) => text(part.text) ?? '')
                .join('\n'),
            },
          ]
        : [];
    case 'functionCallOutput':
      return decodeClientInput(decodeParts(item.output, options), 'event').filter(
        (entry) => place.sole || entry.type === 'prompt',
      );
    default:
      return undefined;
  }
}

export function decodeItem(item: Json, place: ItemPlace, options: DecodeOptions): Entry[] {
  const { turnId, startedAt, completedAt, sole } = place;
  const stored = text(item.type === 'Extension' ? item.kind : item.type) ?? '';
  const type = EXTENSIONS.get(stored) ?? stored.charAt(0).toLowerCase() + stored.slice(1);
  const operation = decodeOperation(type, item, options);
  if (operation) {
    // An item's own duration can be microseconds for a command that took much longer.
    const elapsed = startedAt && completedAt ? completedAt - startedAt : 0;
    if (elapsed > (operation.call.durationMs ?? 0)) operation.call.durationMs = elapsed;
    return [
      {
        type: 'operation',
        turnId,
        callId: text(item.id),
        sole,
        call: operation.call,
        sessionId: operation.sessionId,
        agentId: operation.agentId,
      },
    ];
  }
  const entries = decodeMessageItem(type, item, place, options) ?? unknown('item', stored);
  for (const entry of entries) entry.turnId = turnId;
  return entries;
}
