// What a script printed. A command's result keeps its envelope there, as text or as JSON, alone or among others.

import { LIMITS } from '../../../../common/limits.js';
import { identifier, isObject, list, number, object, parseJson, text } from '../../../storage/json.js';
import type { OutputPart } from '../../entry.js';
import { readFailure } from './failure.js';
import { parseCutJson, withoutCutNotice } from './truncation.js';

const FIGURES = String.raw`Exit code: (-?\d+)\r?\nWall time: ([\d.]+) seconds\r?\n(?:Total output lines: \d+\r?\n)?`;
const ENVELOPE = new RegExp(String.raw`(?:^|(?<=[\s:]))${FIGURES}Output:(?:\r?\n|$)`);
const SCRIPT_ERROR = 'Script error:\n';
const QUOTED_RESULT = /"wall_time_seconds"|Exit code: -?\d+\\nWall time: /;
/** Words of `Promise.allSettled`. */
const SETTLED = new Set<unknown>(['fulfilled', 'rejected']);

const MCP_RESULT_KEYS = new Set(['content', 'isError', '_meta']);

/** The words of an MCP tool's result, where they are all that it holds. */
function mcpWords(printed: string): string | undefined {
  const result = /^\{\s*"(?:content|isError|_meta)"/.test(printed) ? object(parseJson(printed)) : {};
  const words = list(result.content).map((part) => text(object(part).text));
  const isAll = words.every(Boolean) && Object.keys(result).every((key) => MCP_RESULT_KEYS.has(key));
  return isAll ? text(words.join('\n')) : undefined;
}

function splitAtEnvelopes(printed: string): OutputPart[] {
  const [lead = '', ...rest] = printed.includes('\nWall time: ') ? printed.split(ENVELOPE) : [printed];
  const parts: OutputPart[] = rest.length && /^(?:Error:)?\s*$/.test(lead) ? [] : [{ text: lead }];
  for (let at = 0; at < rest.length; at += 3)
    parts.push({ exitCode: Number(rest[at]), durationMs: Number(rest[at + 1]) * 1000, text: rest[at + 2] ?? '' });
  return parts;
}

function resultsIn(value: unknown, depth = 0): OutputPart[] {
  if (typeof value !== 'object' || value === null) return SETTLED.has(value) ? [] : splitAtEnvelopes(String(value));
  if (depth > LIMITS.jsonDepth) return [{ text: '[nested value left out]' }];
  if (!isObject(value) || typeof value.output !== 'string' || value.wall_time_seconds === undefined)
    return Object.values(value).flatMap((each) => resultsIn(each, depth + 1));
  const [exitCode, seconds] = [number(value.exit_code), number(value.wall_time_seconds)];
  return [
    { text: value.output, exitCode, sessionId: identifier(value.session_id), durationMs: seconds && seconds * 1000 },
  ];
}

/** JSON stands alone, or on lines of its own between the script's headings. */
function unquote(printed: string): OutputPart[] | undefined {
  const whole = parseCutJson(printed);
  if (whole) return resultsIn(whole);
  const pieces = printed.split(/^(["{[].*)$/m);
  const values = pieces.map((piece) => (QUOTED_RESULT.test(piece) ? parseCutJson(piece) : undefined));
  if (!values.some(Boolean)) return undefined;
  return pieces.flatMap((piece, at) => (values[at] ? resultsIn(values[at]) : piece.trim() ? [{ text: piece }] : []));
}

export function decodePrinted(whole: string): OutputPart[] {
  const isError = whole.startsWith(SCRIPT_ERROR);
  const printed = withoutCutNotice(isError ? whole.slice(SCRIPT_ERROR.length) : whole);
  const failure = isError ? readFailure(printed) : undefined;
  if (failure && !printed.startsWith('apply_patch')) return [failure];
  const words = mcpWords(printed);
  if (words) return [{ text: words }];
  const isBare = printed.startsWith('Exit code: ');
  const parts = (!isBare && QUOTED_RESULT.test(printed) && unquote(printed)) || splitAtEnvelopes(printed);
  if (isError && parts.every(({ exitCode }) => exitCode === undefined)) return [{ text: whole }];
  return parts.map((part) => ({ ...part, text: withoutCutNotice(part.text) }));
}
