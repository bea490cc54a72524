// Code mode: what a script ran is stored beside it with no link, or is not stored at all.

import { UNKNOWN_COMMAND } from '../../../model/markers.js';
import type { Action, Call, Turn } from '../../../model/thread.js';
import type { CallResult, CallStart, OutputPart } from '../entry.js';
import { withPrintedExits } from './printed-exits.js';
import type { Processes } from './processes.js';
import { nest, statusOfExit } from './processes.js';
import {
  inOrder,
  inPrintOrder,
  isResult,
  printsEach,
  repeated,
  stoppedEarly,
  sureOf,
  withoutResultsOf,
} from './script-commands.js';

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

function outcomeOf({ text, exitCode, status, sessionId, durationMs }: OutputPart): Partial<Call<string>> {
  if (sessionId) return { output: text };
  return { output: text, exitCode, durationMs, status: status ?? statusOfExit(exitCode ?? 0) };
}

/** What a poll hears of the end goes to its command, where that is known. */
function inferInput(script: Script, input: CallStart, part: OutputPart, { processes, at }: Hearing): void {
  const { text, exitCode, status = statusOfExit(exitCode ?? 0) } = part;
  const isTold = processes.hear(input.sessionId, part, at) && exitCode !== undefined;
  infer(script, input, isTold ? { output: text, status: 'ok' } : { output: text, exitCode, status });
}

/** Gives each input that the script sent the result that it got. Returns the other parts. */
function claimForInputs(script: Script, parts: OutputPart[], hearing: Hearing): OutputPart[] {
  const inputs = namedWith(script, 'input');
  const results = parts.filter(isResult);
  const senders = inOrder(
    script.named.filter(({ call }) => call.action === 'input' || call.action === 'command'),
    results.length,
  );
  const answers = (input: CallStart, part: OutputPart): boolean =>
    part.sessionId
      ? part.sessionId === input.sessionId
      : sessionFedBy(script.named) !== undefined || senders?.[results.indexOf(part)] === input;
  const left: OutputPart[] = [];
  for (const part of parts) {
    const [input] = inputs;
    if (input && isResult(part) && answers(input, part)) inferInput(script, inputs.shift() as CallStart, part, hearing);
    else left.push(part);
  }
  for (const input of inputs) infer(script, input, { status: 'unknown' });
  return left;
}

function pair(script: Script, results: OutputPart[], commands: CallStart[] | undefined, { processes }: Hearing): void {
  for (const [index, result] of results.entries()) {
    const command = commands?.[index] && infer(script, commands[index], outcomeOf(result));
    if (result.sessionId) processes.add(result.sessionId, command ?? script.call, script.turn);
  }
}

/** No file stores a command that was refused, could not start, or still runs. Returns the other parts. */
function claimBesideStored(
  script: Script,
  stored: Call<string>[],
  printed: OutputPart[],
  hearing: Hearing,
): OutputPart[] {
  const commands = namedWith(script, 'command').filter(
    (each) => !stored.some(({ input }) => input === each.call.input),
  );
  const unclaimed = withoutResultsOf(stored, printed);
  const parts = unclaimed ?? printed;
  const results = parts.filter((part) => (unclaimed ? isResult(part) : part.sessionId || part.status === 'denied'));
  const paired = inOrder(commands, results.length);
  pair(script, results, paired, hearing);
  return paired ? parts.filter((part) => !results.includes(part)) : parts;
}

/** The command that each result is from, in the order of the results. Undefined when the counts do not agree. */
function sendersOf({ call, named }: Script, count: number): CallStart[] | undefined {
  const printing = inPrintOrder(call, named).filter((each) => each.call.action === 'command');
  const commands = named.filter((each) => each.call.action === 'command');
  // An error is printed whether or not its command's result would have been.
  const beforeError = stoppedEarly(call) ? sureOf(commands).slice(0, printsEach(call, named) ? count : undefined) : [];
  return inOrder(printing, count) ?? repeated(printing, count) ?? inOrder(beforeError, count);
}

/** Without its results, a command is known only to have run, and after an error only the first ones are. */
function inferUnheard(script: Script, commands: CallStart[], parts: OutputPart[]): void {
  const { call, named } = script;
  const isPlainPrint = named.length === 1 && parts.length === 1 && call.status === 'ok';
  const ran = stoppedEarly(call) ? commands.slice(0, Math.max(1, parts.filter(isResult).length)) : commands;
  for (const command of ran) {
    const status = command.failsScript && call.status === 'ok' ? 'ok' : 'unknown';
    infer(script, command, { status, output: isPlainPrint ? parts[0]?.text : undefined });
  }
}

/** Older files store nothing of a script's commands, so they are read from its source. Returns the other parts. */
function claimForCommands(script: Script, printed: OutputPart[], hearing: Hearing): OutputPart[] {
  const commands = namedWith(script, 'command');
  const parts = printed.some(isResult) ? printed : withPrintedExits(script.call.input ?? '', printed);
  const results = parts.filter(isResult);
  const senders = sendersOf(script, results.length);
  if (!senders) {
    pair(script, printed.filter(isResult), undefined, hearing);
    inferUnheard(script, sureOf(commands), printed);
    return printed;
  }
  const last = senders.reduce((most, sender) => Math.max(most, commands.indexOf(sender)), -1);
  const silent = sureOf(stoppedEarly(script.call) ? commands.slice(0, last) : commands).filter(
    (each) => !senders.includes(each),
  );
  for (const command of silent) inferUnheard(script, [command], []);
  pair(script, results, senders, hearing);
  return parts.filter((part) => !isResult(part));
}

/** A patch that could not be applied leaves no record, and ends its script. */
function refusedPatch(script: Script): CallStart | undefined {
  const isRefused = script.call.status === 'failed' && script.printed.some(({ text }) => text.includes('apply_patch'));
  return isRefused ? namedWith(script, 'patch')[recorded(script, 'patch').length] : undefined;
}

/** Most scripts print just what their commands printed, which is already shown. */
function ownOutput({ call, named }: Script, parts: OutputPart[]): string {
  const shown = new Set([...(call.calls ?? []).map(({ output }) => output), ...(named.length ? ['{}'] : [])]);
  return parts.flatMap(({ text }) => (text === '' || shown.has(text) ? [] : text)).join('\n');
}

function endScript(script: Script, hearing: Hearing): void {
  const { call } = script;
  const hadRecords = Boolean(call.calls);
  const stored = recorded(script, 'command');
  const refused = refusedPatch(script);
  const threw = refused && script.printed.some(({ text }) => /^Script error:\s+apply_patch/.test(text));
  if (threw && stoppedEarly(call)) script.named = script.named.slice(0, script.named.indexOf(refused) + 1);
  const printed = claimForInputs(script, script.printed, hearing);
  const left = stored.length
    ? claimBesideStored(script, stored, printed, hearing)
    : claimForCommands(script, printed, hearing);
  call.output = ownOutput(script, left) || undefined;
  // Plans never leave a record.
  for (const plan of call.status === 'ok' ? namedWith(script, 'plan') : []) infer(script, plan, { status: 'ok' });
  if (refused && call.output?.includes('apply_patch')) infer(script, refused, { status: 'failed' });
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
