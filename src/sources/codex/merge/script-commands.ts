// Which of a script's commands ran, and which of the printed results is whose.

import type { Call } from '../../../model/thread.js';
import type { CallStart, OutputPart } from '../entry.js';
import { offerOutput } from './processes.js';

export const isResult = ({ exitCode, status, sessionId }: OutputPart): boolean =>
  (exitCode ?? status ?? sessionId) !== undefined;

export const sureOf = (calls: CallStart[]): CallStart[] => calls.filter(({ isConditional }) => !isConditional);

/** The calls that this many results stand for by order: all of them, or those that surely ran. */
export const inOrder = (calls: CallStart[], count: number): CallStart[] | undefined =>
  [calls, sureOf(calls)].find(({ length }) => length > 0 && length === count);

/** Results that only a loop accounts for: it left early, or its length is not in the source. */
export function repeated(commands: CallStart[], count: number): CallStart[] | undefined {
  const sure = sureOf(commands);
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

/** Gives each stored command its printed result, which may hold more output. Undefined unless each has one. */
export function withoutResultsOf(stored: Call<string>[], parts: OutputPart[]): OutputPart[] | undefined {
  const left = [...parts];
  const pairs: [Call<string>, OutputPart][] = [];
  // An empty output fits any result, so it chooses last.
  for (const call of stored.toSorted((a, b) => (b.output?.length ?? 0) - (a.output?.length ?? 0))) {
    const own = call.output ?? '';
    const alike = left.filter(({ exitCode }) => exitCode !== undefined && exitCode === call.exitCode);
    const part = alike.find(({ text }) => text === own) ?? alike.find(({ text }) => text.endsWith(own));
    if (!part) return undefined;
    pairs.push([call, ...(left.splice(left.indexOf(part), 1) as [OutputPart])]);
  }
  for (const [call, { text }] of pairs) offerOutput(call, text);
  return left;
}

/** A script that threw while it awaited its commands one by one has run only some of them. */
export const stoppedEarly = ({ status, input = '' }: Call<string>): boolean =>
  status === 'failed' && !input.includes('Promise.');

/** Between any two of its calls it prints, so the results before an error are those of its first calls. */
export function printsEach({ input = '' }: Call<string>, calls: CallStart[]): boolean {
  const [, ...after] = input.split(/\btools\.\w+\(/);
  return after.length === calls.length && after.slice(0, -1).every((code) => code.includes('text('));
}

const TOOL_CALL = /(?:(text\(|(?:const|let|var) (\w+) ?=)\s*(?:JSON\.stringify\(\s*)?)?(?:\(?await )?tools\.\w+\(/g;

/** Where the source prints a call's result. Infinity if it never does, and undefined if that cannot be told. */
function printedAt(source: string, { 0: whole, 1: lead, 2: name, index }: RegExpExecArray): number | undefined {
  if (!lead)
    return whole.startsWith('await') && /(?:^|[;{\n])\s*$/.test(source.slice(0, index))
      ? Number.POSITIVE_INFINITY
      : undefined;
  if (!name) return index;
  const at = source.slice(index).search(new RegExp(String.raw`text\((?:JSON\.stringify\()?${name}\b`));
  return at < 0 ? undefined : index + at;
}

/** The calls whose results are printed, in that order. Where the source does not show it, all in their own. */
export function inPrintOrder({ input = '' }: Call<string>, calls: CallStart[]): CallStart[] {
  const places = Array.from(input.matchAll(TOOL_CALL), (match) => printedAt(input, match));
  if (places.length !== calls.length || places.includes(undefined)) return calls;
  const placeOf = (call: CallStart): number => places[calls.indexOf(call)] ?? 0;
  return calls.filter((call) => Number.isFinite(placeOf(call))).sort((a, b) => placeOf(a) - placeOf(b));
}
