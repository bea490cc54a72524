// The model’s context: token counts as it fills, and compaction.

import { encrypted, hex, int, skewed, uuid7 } from './random.js';
import { type Fields, inputText, MODEL, type Rollout } from './rollout.js';
import { MAX_OUTPUT_CHARS } from './tool-calls.js';

export const CONTEXT_WINDOW = 258_400;

/** Token telemetry after a model response that added `characters` to the context. */
export function usage(rollout: Rollout, characters: number): void {
  const [cached, output] = [rollout.contextTokens, skewed(250, 0.8, 8000)];
  rollout.contextTokens += Math.ceil(Math.min(characters, MAX_OUTPUT_CHARS) / 4);
  const last = {
    input_tokens: rollout.contextTokens,
    cached_input_tokens: cached,
    output_tokens: output,
    reasoning_output_tokens: output >> 1,
    total_tokens: rollout.contextTokens + output,
  };
  for (const key of Object.keys(last) as (keyof typeof last)[]) rollout.totals[key] += last[key];
  if (rollout.paginated) {
    rollout.record('token_usage_record', {
      thread_id: rollout.id,
      turn_id: rollout.turnId,
      session_id: rollout.id,
      response_id: `resp_${hex(50)}`,
      model: MODEL,
      usage: last,
      thread_token_usage: rollout.totals,
    });
  }
  rollout.event('token_count', {
    info: { total_token_usage: rollout.totals, last_token_usage: last, model_context_window: CONTEXT_WINDOW },
    rate_limits: {
      limit_id: 'codex',
      limit_name: null,
      primary: null,
      secondary: null,
      credits: null,
      plan_type: null,
    },
  });
}

/** Repeats earlier prompts, after the messages in `carried`. */
export function compact(rollout: Rollout, carried: Fields[] = []): void {
  rollout.now += skewed(30_000, 0.4, 120_000);
  const kept = rollout.typed
    .slice(-100)
    .map(({ text }) => ({ type: 'message', role: 'user', content: [inputText(text)] }));
  const summary = { type: 'compaction', encrypted_content: encrypted(int(6000, 18_000)) };
  rollout.record('compacted', { message: '', replacement_history: [...carried, ...kept, summary] });
  if (rollout.paginated) rollout.item('ContextCompaction', { id: uuid7(rollout.now) });
  else rollout.event('context_compacted');
  rollout.contextTokens = 25_000;
}
