// Events: what the user saw.

import { type Json, number, object, parseJson, strings, text } from '../../../storage/json.js';
import type { Entry } from '../../entry.js';
import { decodeItem } from '../item.js';
import { type DecodeOptions, imageFrom } from '../messages/parts.js';
import { decodeUserMessage } from '../messages/prompt.js';
import { decodeReply } from '../messages/reply.js';
import { decodeReviewEnd, decodeReviewStart } from '../messages/review.js';
import { decodeTokenCount } from './tokens.js';
import { unknown } from './unknown.js';

/** Legacy end events carry the same fields as the items that replaced them. */
const ITEM_TYPES = new Map([
  ['exec_command_end', 'CommandExecution'],
  ['patch_apply_end', 'FileChange'],
  ['mcp_tool_call_end', 'McpToolCall'],
  ['web_search_end', 'WebSearch'],
  ['image_generation_end', 'ImageGeneration'],
  ['view_image_tool_call', 'ImageView'],
  ['dynamic_tool_call_response', 'DynamicToolCall'],
  ['sub_agent_activity', 'SubAgentActivity'],
]);

/** Each repeats a record that is read elsewhere, or is internal to Codex. */
const REDUNDANT = new Set([
  'thread_settings_applied',
  'guardian_assessment',
  'raw_response_completed',
  'dynamic_tool_call_request',
  'collab_agent_interaction_end',
  'collab_waiting_end',
  'collab_close_end',
  'collab_resume_end',
  'undo_completed',
]);

/** A provider's error arrives as JSON inside the message. */
export function errorMessage(error: unknown): string | undefined {
  const message = text(object(error).message) ?? text(error);
  return (message?.startsWith('{') && text(object(object(parseJson(message)).error).message)) || message;
}

function decodeUserEvent(event: Json, options: DecodeOptions): Entry[] {
  if (event.kind && event.kind !== 'plain') return [];
  const images = [
    ...strings(event.local_images).map((path) => ({ path })),
    ...strings(event.images).map((url) => imageFrom(url, options)),
  ];
  return decodeUserMessage({ texts: [text(event.message) ?? ''], images }, 'event');
}

export function decodeEvent(event: Json, options: DecodeOptions): Entry[] {
  const turnId = text(event.turn_id);
  const type = text(event.type) ?? '';
  switch (type) {
    case 'item_completed':
      return decodeItem(
        object(event.item),
        { turnId, startedAt: number(event.started_at_ms), completedAt: number(event.completed_at_ms) },
        options,
      );
    case 'token_count':
      return decodeTokenCount(event);
    case 'task_started':
    case 'turn_started':
      return [{ type: 'turn-start', turnId, contextWindow: number(event.model_context_window) }];
    case 'task_complete':
    case 'turn_complete':
      return [
        {
          type: 'turn-end',
          turnId,
          status: event.error ? 'failed' : 'completed',
          durationMs: number(event.duration_ms),
          error: errorMessage(event.error),
        },
      ];
    case 'turn_aborted':
      return [
        {
          type: 'turn-end',
          turnId,
          status: event.reason === 'review_ended' ? 'completed' : 'interrupted',
          durationMs: number(event.duration_ms),
          error:
            errorMessage(event.error) ?? (event.reason === 'budget_limited' ? 'The token budget ran out.' : undefined),
        },
      ];
    case 'user_message':
      return decodeUserEvent(event, options);
    case 'agent_message':
      return [
        {
          ...decodeReply('event', undefined, text(event.message) ?? '', event.phase),
          async: event.delivery === 'async',
        },
      ];
    case 'agent_reasoning':
    case 'agent_reasoning_raw_content':
      return [{ type: 'reasoning', family: 'event', parts: [text(event.text) ?? ''] }];
    case 'context_compacted':
      return [{ type: 'compaction', family: 'event' }];
    case 'entered_review_mode':
      return [decodeReviewStart(event, turnId)];
    case 'exited_review_mode':
      return [decodeReviewEnd(event)];
    case 'thread_rolled_back':
      return [{ type: 'rollback', turns: number(event.num_turns) ?? 0 }];
    case 'thread_name_updated':
      return [{ type: 'name', name: text(event.thread_name) ?? '' }];
    case 'thread_goal_updated': {
      const { objective, status } = object(event.goal);
      const wanted = text(objective);
      return wanted ? [{ type: 'item', item: { kind: 'goal', text: wanted, state: text(status) ?? 'active' } }] : [];
    }
    case 'error':
      return [{ type: 'item', item: { kind: 'error', text: errorMessage(event) ?? 'The error was not recorded.' } }];
    case 'collab_agent_spawn_end': {
      const agentId = text(event.new_thread_id);
      return agentId ? [{ type: 'agent-started', callId: text(event.call_id), agentId }] : [];
    }
    default: {
      const itemType = ITEM_TYPES.get(type);
      if (itemType)
        return decodeItem({ ...event, type: itemType, id: event.call_id ?? event.event_id }, { turnId }, options);
      return REDUNDANT.has(type) ? [] : unknown('event', type);
    }
  }
}
