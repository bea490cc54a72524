// Response items: what the model saw.

import { type Json, object, objects, prettyJson, strings, text } from '../../../storage/json.js';
import type { Entry } from '../../entry.js';
import { decodeAgentMessage } from '../messages/agent-message.js';
import { type DecodeOptions, decodeParts } from '../messages/parts.js';
import { decodeClientInput, decodeUserMessage } from '../messages/prompt.js';
import { decodeReply } from '../messages/reply.js';
import { decodeCall, newCall } from '../tools/call.js';
import { decodeImageGeneration, decodeWebSearch } from '../tools/operation.js';
import { decodeOutput } from '../tools/output.js';
import { unknown } from './unknown.js';

const textsOf = (parts: unknown): string[] => objects(parts).flatMap((part) => text(part.text) ?? []);

function decodeMessage(item: Json, family: 'model' | 'sole', options: DecodeOptions): Entry[] {
  const content = decodeParts(item.content, options);
  if (item.role === 'assistant') return [decodeReply('model', text(item.id), content.texts.join(''), item.phase)];
  if (item.role !== 'user') return [{ type: 'context', source: 'instructions', text: content.texts.join('\n\n') }];
  const kinds = strings(object(item.internal_chat_message_metadata_passthrough).content_item_kinds);
  return decodeUserMessage(content, family, kinds);
}

function toolNames(tools: unknown, prefix = ''): string[] {
  return objects(tools).flatMap(({ name, tools: members }) =>
    members && !prefix ? toolNames(members, `${text(name)}.`) : prefix + (text(name) ?? ''),
  );
}

export function decodeResponseItem(item: Json, family: 'model' | 'sole', options: DecodeOptions): Entry[] {
  const callId = text(item.call_id);
  switch (item.type) {
    case 'message':
      return decodeMessage(item, family, options);
    case 'reasoning':
      return [
        {
          type: 'reasoning',
          family: 'model',
          id: text(item.id),
          parts: [...textsOf(item.summary), ...textsOf(item.content)],
        },
      ];
    case 'function_call':
    case 'custom_tool_call':
      return [decodeCall(callId, text(item.name) ?? 'tool', text(item.namespace), item.arguments ?? item.input)];
    case 'local_shell_call':
      return [decodeCall(callId ?? text(item.id), 'local_shell', undefined, item.action)];
    case 'function_call_output':
    case 'custom_tool_call_output':
    case 'local_shell_call_output':
      // A proxy can leave the id empty. Only an output without one answers no call.
      if (typeof item.call_id === 'string') return [decodeOutput(callId, item.output, options)];
      return decodeClientInput(decodeParts(item.output, options), 'model');
    case 'web_search_call':
      return [{ type: 'call', callId: text(item.id), call: decodeWebSearch(item) }];
    case 'image_generation_call':
      return [{ type: 'call', callId: text(item.id), call: decodeImageGeneration(item, options) }];
    case 'tool_search_call':
      return [{ type: 'call', callId, call: newCall('tool', 'tool_search', { input: prettyJson(item.arguments) }) }];
    case 'tool_search_output':
      // The definitions are instructions; the names are the result.
      return [
        { type: 'result', callId, status: 'ok', parts: [{ text: toolNames(item.tools).join('\n') }], images: [] },
      ];
    case 'agent_message':
      return decodeAgentMessage(item);
    case 'compaction':
    case 'compaction_summary':
    case 'context_compaction':
    case 'additional_tools':
    case 'configuration_update':
    case 'ghost_snapshot':
      return [];
    default:
      return unknown('response item', item.type);
  }
}
