// Code mode: what a script ran is stored beside it with no link, or is not stored at all.

import { UNKNOWN_COMMAND } from '../../../model/markers.js';
import type { Action, Call, Turn } from '../../../model/thread.js';
import type { CallResult, CallStart, OutputPart } from '../entry.js';
import type { Processes } from './processes.js';
import { nest, statusOfExit } from './processes.js';

export interface Script {
  call: Call<string>;
  turn: Turn<string>;
  named: CallStart[];
  /** What it printed while it was still running. */
  printed: OutputPart[];
}

/** Where a script's results go, and when they came. */
interface Hearing {
  processes: Processes;
  at: number | undefined;
}

const namedWith = ({ named }: Script, action: Action): CallStart[] =>
  named.filter(({ call }) => call.action === action);
const recorded = ({ call }: Script, action: Action): Call<string>[] =>
  call.calls?.filter((each) => each.action === action && !each.inferred) ?? [];
const isResult = ({ exitCode, status, sessionId }: OutputPart): boolean =>
  (exitCode ?? status ?? sessionId) !== undefined;

function infer(script: Script, { call }: CallStart, fields: Partial<Call<string>>): Call<string> {
  const input = call.action === 'command' ? call.input || UNKNOWN_COMMAND : call.input;
  const inferred: Call<string> = { ...call, input, at: script.call.at, inferred: true, ...fields };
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

/** Gives each input that the script sent the result that it got. Returns the other parts. */
function claimForInputs(script: Script, parts: OutputPart[], hearing: Hearing): OutputPart[] {
  const inputs = namedWith(script, 'input');
  const left = parts.filter((part) => {
    const { text, sessionId, exitCode } = part;
    const [input] = inputs;
    if (!input || !isResult(part) || !(sessionId ? sessionId === input.sessionId : sessionFedBy(script.named)))
      return true;
    inputs.shift();
    const status = part.status ?? statusOfExit(exitCode ?? 0);
    infer(script, input, { output: text, exitCode, status });
    hearing.processes.hear(input.sessionId, part, hearing.at);
    return false;
  });
  for (const input of inputs) infer(script, input, { status: 'unknown' });
  return left;
}

function outcomeOf({ text, exitCode, status, sessionId, durationMs }: OutputPart): Partial<Call<string>> {
  if (sessionId) return { output: text };
  return { output: text, exitCode, durationMs, status: status ?? statusOfExit(exitCode ?? 0) };
}

/** Results that only a loop accounts for: it left early, or its length is not in the source. */
function repeated(commands: CallStart[], count: number): CallStart[] | undefined {
  const sure = commands.filter(({ isConditional }) => !isConditional);
  const [first] = commands;
  if (!first || sure.length === commands.length || count <= sure.length) return undefined;
  // Which of the others ran is not known, so they keep only their place.
  const unnamed = { ...first, call: { ...first.call, input: undefined, cwd: undefined } };
  const leading = commands.slice(
    0,
    commands.findIndex(({ isConditional }) => isConditional),
  );
  return Array.from({ length: count }, (_, index) => leading[index] ?? unnamed);
}

/**
 * Older files store nothing of a script's commands, and no file stores one that was refused or still runs.
 * Their results are paired with the source by order, when the counts agree. Returns the other parts.
 */
function claimForCommands(script: Script, parts: OutputPart[], hearing: Hearing): OutputPart[] {
  const { call, turn, named } = script;
  const stored = recorded(script, 'command');
  const commands = namedWith(script, 'command').filter(
    (each) => !stored.some(({ input }) => input === each.call.input),
  );
  const results = parts.filter((part) => (stored.length ? part.sessionId || part.status === 'denied' : isResult(part)));
  const sure = commands.filter(({ isConditional }) => !isConditional);
  const paired =
    [commands, sure].find(({ length }) => length > 0 && length === results.length) ??
    (stored.length ? undefined : repeated(commands, results.length));
  for (const [index, result] of results.entries()) {
    const command = paired?.[index] && infer(script, paired[index], outcomeOf(result));
    if (result.sessionId) hearing.processes.add(result.sessionId, command ?? call, turn);
  }
  if (paired) return parts.filter((part) => !results.includes(part));
  if (stored.length) return parts;
  const isPlainPrint = named.length === 1 && sure.length === 1 && parts.length === 1 && call.status === 'ok';
  for (const command of sure) {
    const status = command.failsScript && call.status === 'ok' ? 'ok' : 'unknown';
    infer(script, command, { status, output: isPlainPrint ? parts[0]?.text : undefined });
  }
  return parts;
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

/** Most scripts print just what their commands printed, which is already shown. */
function ownOutput({ call, named }: Script, parts: OutputPart[]): string {
  const shown = new Set([...(call.calls ?? []).map(({ output }) => output), ...(named.length ? ['{}'] : [])]);
  return parts.flatMap(({ text }) => (text === '' || shown.has(text) ? [] : text)).join('\n');
}

function endScript(script: Script, hearing: Hearing): void {
  const { call } = script;
  const hadRecords = Boolean(call.calls);
  const left = claimForCommands(script, claimForInputs(script, script.printed, hearing), hearing);
  call.output = ownOutput(script, left) || undefined;
  inferUnrecorded(script, call.output ?? '');
  const exits = hadRecords ? [] : left.flatMap(({ exitCode }) => exitCode ?? []);
  if (exits.length) call.exitCode = exits.find(Boolean) ?? 0;
  if (call.exitCode) call.status = 'failed';
  script.named = [];
  script.printed = [];
}

export function applyScriptResult(script: Script, result: CallResult, hearing: Hearing): void {
  const { call } = script;
  const hadEnded = !['running', 'unknown'].includes(call.status);
  call.status = result.status ?? (call.status === 'running' && call.durationMs === undefined ? 'unknown' : call.status);
  if (result.durationMs !== undefined) call.durationMs = (call.durationMs ?? 0) + result.durationMs;
  if (!hadEnded) script.printed = script.printed.concat(result.parts);
  if (!hadEnded && result.status !== undefined && result.status !== 'running') endScript(script, hearing);
  else call.output = [call.output, ownOutput(script, result.parts)].filter(Boolean).join('\n') || undefined;
  const viewer = recorded(script, 'image').findLast(({ images }) => !images) ?? call;
  if (result.images.length) viewer.images = [...(viewer.images ?? []), ...result.images];
}
