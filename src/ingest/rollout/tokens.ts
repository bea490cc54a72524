import type { Entry } from '../../model/entry.js';
import type { Usage } from '../../model/thread.js';
import { isObject, type Json, number, object } from '../json.js';

export function decodeUsage(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const [input, output] = [number(value.input_tokens), number(value.output_tokens)];
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    cachedInput: number(value.cached_input_tokens) ?? 0,
    output,
    reasoningOutput: number(value.reasoning_output_tokens) ?? 0,
    total: number(value.total_tokens) ?? input + output,
  };
}

/** Without `info` the event is only a rate-limit update, which is account data. */
export function decodeTokenCount(event: Json): Entry[] {
  const info = object(event.info);
  const [total, last] = [decodeUsage(info.total_token_usage), decodeUsage(info.last_token_usage)];
  return total && last
    ? [{ type: 'token-snapshot', total, last, contextWindow: number(info.model_context_window) }]
    : [];
}
