// Builds a call to whichever tool the release offers.

import { type Expectation, toolFact } from '../ledger.js';
import { newCallId, newId } from './ids.js';
import type { ModelRequest, ToolSpec } from './request.js';
import type { Action, Emission } from './step.js';

export const calling = (emit: (request: ModelRequest) => Emission[]): Action => ({ emit, isCall: true });

/** Gives nothing when the tool is not on offer. */
export function call(spec: ToolSpec | undefined, input: unknown, ...expectations: Expectation[]): Emission[] {
  if (!spec) return [];
  const common = { call_id: newCallId(), name: spec.name, namespace: spec.namespace, status: 'completed' };
  const item =
    spec.type === 'custom'
      ? { type: 'custom_tool_call', id: newId('ctc'), ...common, input }
      : { type: 'function_call', id: newId('fc'), ...common, arguments: JSON.stringify(input) };
  return [{ item, facts: expectations.map((expectation) => toolFact(spec.name, common.call_id, expectation)) }];
}

/** Calls `name` directly or, in code mode, from a script. */
export function callOrScript(
  request: ModelRequest,
  name: string,
  input: unknown,
  expectation: Expectation,
): Emission[] {
  return request.codeMode
    ? call(request.tool('exec'), `text(await tools.${name}(${JSON.stringify(input)}));`, expectation)
    : call(request.tool(name), input, expectation);
}

/** The last id that a tool result gave out. `pattern` has it in its first group. */
export function lastInResults({ results }: ModelRequest, pattern: RegExp): string | undefined {
  return [...JSON.stringify(results).matchAll(pattern)].at(-1)?.[1];
}
