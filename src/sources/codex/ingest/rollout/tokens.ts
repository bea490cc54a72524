import type { Usage } from '../../../../model/thread.js';
import { type Json, number, object, text } from '../../../storage/json.js';
import type { Entry } from '../../entry.js';

const unreadable = (): Entry[] => [{ type: 'unknown', name: 'token count that is not in numbers' }];

/** One figure that is not a number spoils them all, since a wrong sum would pass for a right one. */
function decodeUsage(value: unknown): Usage | undefined {
  const stored = object(value);
  const [input, output] = [number(stored.input_tokens), number(stored.output_tokens)];
  if (input === undefined || output === undefined) return undefined;
  const cachedInput = number(stored.cached_input_tokens ?? 0);
  const reasoningOutput = number(stored.reasoning_output_tokens ?? 0);
  const total = number(stored.total_tokens ?? input + output);
  if (cachedInput === undefined || reasoningOutput === undefined || total === undefined) return undefined;
  return { input, cachedInput, output, reasoningOutput, total };
}

export function decodeUsageRecord(record: Json): Entry[] {
  if (!record.usage) return [];
  const usage = decodeUsage(record.usage);
  if (!usage) return unreadable();
  return [{ type: 'usage', turnId: text(record.turn_id), threadId: text(record.thread_id), usage }];
}

/** Without figures the event is only a rate-limit update, which is account data. */
export function decodeTokenCount(event: Json): Entry[] {
  const info = object(event.info);
  if (!info.total_token_usage || !info.last_token_usage) return [];
  const [total, last] = [decodeUsage(info.total_token_usage), decodeUsage(info.last_token_usage)];
  if (!total || !last) return unreadable();
  return [{ type: 'token-snapshot', total, last, contextWindow: number(info.model_context_window) }];
}
