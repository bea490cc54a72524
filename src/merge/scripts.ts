// Code mode: what a script ran is stored beside it with no link, or is not stored at all.

import type { CallResult, CallStart, OutputPart } from '../model/entry.js';
import type { Action, Call, Turn } from '../model/thread.js';
import { nest, type Process, statusOfExit } from './processes.js';

export interface Script {
  call: Call<string>;
  turn: Turn<string>;
  named: CallStart[];
}

const namedWith = ({ named }: Script, action: Action): CallStart[] =>
  named.filter(({ call }) => call.action === action);
const recorded = ({ call }: Script, action: Action): Call<string>[] =>
  call.calls?.filter((each) => each.action === action) ?? [];

function infer(script: Script, { call }: CallStart, fields: Partial<Call<string>>): Call<string> {
  const inferred: Call<string> = { ...call, at: script.call.at, inferred: true, ...fields };
  nest(script.call, inferred);
  return inferred;
}

/** The process that a script does nothing but write to. */
export function sessionFedBy(named: CallStart[]): string | undefined {
  const [first] = named;
  return named.every(({ call, sessionId }) => call.action === 'input' && sessionId === first?.sessionId)
    ? first?.sessionId
    : undefined;
}

/** A result that names a session is a process that this script started or wrote to. Returns what no call took. */
function claimResults(script: Script, parts: OutputPart[], processes: Map<string, Process>): OutputPart[] {
  const inputs = namedWith(script, 'input');
  const unrecorded = namedWith(script, 'command').filter(
    ({ call }) => !script.call.calls?.some(({ input }) => input === call.input),
  );
  const left = parts.filter(({ text, sessionId, exitCode }) => {
    if (sessionId === undefined && exitCode === undefined) return true;
    const input =
      inputs[0] && (sessionId ? sessionId === inputs[0].sessionId : sessionFedBy(script.named))
        ? inputs.shift()
        : undefined;
    if (input) {
      infer(script, input, { output: text, exitCode, status: exitCode === undefined ? 'ok' : statusOfExit(exitCode) });
      const fed = processes.get(input.sessionId ?? '')?.call;
      if (fed?.action === 'command' && exitCode !== undefined)
        Object.assign(fed, { exitCode, status: statusOfExit(exitCode) });
      return false;
    }
    if (!sessionId) return true;
    const command = unrecorded.length === 1 ? unrecorded.shift() : undefined;
    processes.set(sessionId, {
      call: command ? infer(script, command, { output: text }) : script.call,
      turn: script.turn,
    });
    return !command;
  });
  for (const input of inputs) infer(script, input, { status: 'unknown' });
  return left;
}

/** Plans never leave a record, and neither does a patch that could not be applied. */
function inferUnrecorded(script: Script, printed: string): void {
  const { status } = script.call;
  if (status === 'ok') for (const plan of namedWith(script, 'plan')) infer(script, plan, { status: 'ok' });
  const refused =
    status === 'failed' && printed.includes('apply_patch')
      ? namedWith(script, 'patch')[recorded(script, 'patch').length]
      : undefined;
  if (refused) infer(script, refused, { status: 'failed' });
}

export function applyScriptResult(script: Script, result: CallResult, processes: Map<string, Process>): void {
  const { call } = script;
  const ended = result.status !== undefined && result.status !== 'running';
  call.status = result.status ?? (call.status === 'running' && call.durationMs === undefined ? 'unknown' : call.status);
  if (result.durationMs !== undefined) call.durationMs = (call.durationMs ?? 0) + result.durationMs;
  const parts = ended ? claimResults(script, result.parts, processes) : result.parts;
  // Most scripts print just what their commands printed, which is already shown.
  const shown = new Set([...(call.calls ?? []).map(({ output }) => output), ...(script.named.length ? ['{}'] : [])]);
  const own = parts.filter(({ text }) => text !== '' && !shown.has(text));
  const printed = own.map(({ text }) => text).join('\n');
  if (printed) call.output = call.output ? `${call.output}\n${printed}` : printed;
  if (ended) inferUnrecorded(script, printed);
  if (ended) script.named = [];
  const exits = call.calls ? [] : parts.flatMap(({ exitCode }) => exitCode ?? []);
  if (exits.length) call.exitCode = exits.find(Boolean) ?? 0;
  if (call.exitCode) call.status = 'failed';
  const viewer = recorded(script, 'image').findLast(({ images }) => !images) ?? call;
  if (result.images.length) viewer.images = [...(viewer.images ?? []), ...result.images];
}
