import { interpret } from '../interpret/index.js';
import { reopen } from '../redact/reopen.js';
import { AGENTS, sourceOf } from '../sources/index.js';
import type { Publishable } from './publish.js';

/**
 * A parsed JSON export, ready to be published again. One of 0.2.0 or before gets its facts now, from its redacted
 * text.
 */
export function fromExport(parsed: unknown): Publishable {
  const replay = reopen(parsed);
  const { agent } = sourceOf(replay.thread.agent);
  if (replay.thread.agent === undefined) interpret(replay, agent, AGENTS);
  replay.thread.agent = agent.id;
  return { replay };
}
