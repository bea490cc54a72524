// Compares an export's calls with the truth's, one for one and in order.

import type { Action, Call, Item } from '../../src/model/thread.js';
import type { ToolCall, ToolKind } from '../recorder/truth.js';
import { byInput } from './calls.js';
import { differences, show } from './difference.js';

/** The truth has one kind for starting an agent, waiting for it and closing it. */
const ACTIONS: Partial<Record<ToolKind, Action[]>> = {
  shell: ['command'],
  stdin: ['input'],
  patch: ['patch'],
  plan: ['plan'],
  mcp: ['mcp'],
  web_search: ['search'],
  view_image: ['image'],
  tool_search: ['tool'],
  agent: ['agent', 'tool'],
};

/** The calls that did something, with the scripts around them taken away. */
function operations(items: Item<string>[], legacy: boolean): Call<string>[] {
  return items.flatMap((item): Call<string>[] => {
    if (item.kind !== 'call') return [];
    if (item.action !== 'script') return [item, ...operations(item.calls ?? [], legacy)];
    // What a call inferred from the source printed may be on the script.
    const inner = (item.calls ?? []).map((call) =>
      call.inferred ? { ...call, output: call.output ?? item.output } : call,
    );
    if (inner.length || !legacy) return operations(inner.sort(byInput), legacy);
    // In legacy history a script's commands leave only what it printed.
    return (item.commands ?? []).map((input): Call<string> => ({ ...item, input })).sort(byInput);
  });
}

function inScriptOrder(calls: ToolCall[]): ToolCall[] {
  return [...new Set(calls.map(({ call_id }) => call_id))].flatMap((id) =>
    calls.filter(({ call_id }) => call_id === id).sort((a, b) => byInput({ input: a.command }, { input: b.command })),
  );
}

/** What has to survive of the command, and the text in which it has to be. */
function commandParts({ kind, command }: ToolCall, call: Call<string>): [parts: string[], text: string] {
  if (command === null) return [[], ''];
  if (kind === 'mcp') return [[command], call.name];
  if (kind === 'plan') return [[command], (call.steps ?? []).map(({ text }) => text).join('\n')];
  if (kind !== 'patch') return [[command], call.input ?? ''];
  const pathsAndChangedLines = command.match(/(?<=^\*\*\* (?:\w+ File|Move to): ).+|^[+-].+/gm) ?? [];
  return [
    pathsAndChangedLines,
    (call.files ?? []).flatMap(({ path, movedTo, diff }) => [path, movedTo, diff]).join('\n'),
  ];
}

function compareCall(expected: ToolCall, call: Call<string> | undefined): string[] {
  if (!call) return ['missing'];
  const [parts, text] = commandParts(expected, call);
  const problems = parts.filter((part) => !text.includes(part)).map((part) => `${show(part)} is not in ${show(text)}`);
  if (expected.output_includes && !call.output?.includes(expected.output_includes))
    problems.push(`${show(expected.output_includes)} is not in the output ${show(call.output)}`);
  // Only a stand-in for a command is still a script, and it has no result of its own.
  if (call.action === 'script') return problems;
  const actions = ACTIONS[expected.kind];
  if (!actions?.includes(call.action)) problems.push(...differences(actions, call.action, 'action'));
  // The exit code of a process that took input sits on the call that started it.
  if (expected.exit_code !== null && expected.kind !== 'stdin')
    problems.push(...differences(expected.exit_code, call.exitCode, 'exitCode'));
  return [...problems, ...differences(expected.outcome, call.status, 'status')];
}

export function compareCalls(truth: ToolCall[], items: Item<string>[], legacy: boolean): string[] {
  const calls = operations(items, legacy);
  for (const [index, expected] of inScriptOrder(truth).entries()) {
    const problems = compareCall(expected, calls[index]);
    if (problems.length) return problems.map((problem) => `call ${index + 1} (${expected.kind}): ${problem}`);
  }
  return differences(truth.length, calls.length, 'calls');
}
