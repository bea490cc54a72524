// How sub-agents stand, which the tools that wait for them or close them report in JSON. It holds their answers.

import { isObject, type Json, object, prettyJson, text } from '../../../storage/json.js';

const ENDINGS = ['completed', 'errored'];

/** Rollouts write `"running"` or `{ completed: answer }`, and the API writes `{ status, message }`. */
function describeState(state: unknown): string {
  const fields = object(state);
  const ending = ENDINGS.find((key) => key in fields);
  const name = ending ?? text(fields.status) ?? text(state);
  if (!name) return prettyJson(state) ?? '';
  const said = text(fields[ending ?? 'message']);
  return name.replaceAll('_', ' ') + (said ? `:\n${said}` : '');
}

export const describeAgents = (states: Json): string | undefined =>
  text(
    Object.entries(states)
      .map(([id, state]) => `Agent ${id} ${describeState(state)}`)
      .join('\n\n'),
  );

/** Undefined for any other JSON, so the shapes are matched whole. */
export function decodeAgentReport(report: Json): string | undefined {
  const { status, previous_status: previous, message, timed_out: timedOut } = report;
  switch (Object.keys(report).sort().join()) {
    case 'message,timed_out':
      return text(message);
    case 'status,timed_out':
      if (!isObject(status)) return undefined;
      return text([describeAgents(status), timedOut && 'The wait timed out.'].filter(Boolean).join('\n\n'));
    case 'previous_status':
      return `Agent ${describeState(previous)}`;
    case 'status':
      return ENDINGS.includes(Object.keys(object(status)).join()) ? `Agent ${describeState(status)}` : undefined;
    default:
      return undefined;
  }
}
