// What a tool answered, without the envelope that Codex puts around it for the model.

import type { CallStatus } from '../../../../model/thread.js';
import { isObject, list, number, object, parseJson, strings, text } from '../../../storage/json.js';
import type { CallResult, OutputPart } from '../../entry.js';
import { type DecodeOptions, decodeParts } from '../messages/parts.js';
import { decodeAgentReport } from './agent-report.js';
import { readFailure } from './failure.js';
import { decodePrinted } from './printed.js';
import { withoutCutNotice } from './truncation.js';

const HEADER_STARTS = [
  /^(?:Exit code|Chunk ID|Command|Wall time): /,
  /^Process (?:exited|running) /,
  /^Script (?:completed|failed|terminated|running)/,
];
const HEADER_END = /\nOutput:(?:\n|$)/g;
const SCRIPT_STATUS: Record<string, CallStatus> = {
  completed: 'ok',
  failed: 'failed',
  terminated: 'aborted',
  running: 'running',
};
const MCP_PART_TYPES = new Set<unknown>(['text', 'image', 'audio', 'resource', 'resource_link']);

function readHeader(whole: string, result: CallResult): OutputPart | undefined {
  if (!HEADER_STARTS.some((start) => start.test(whole))) return undefined;
  // The echoed command can span lines, and hold any of the header's words.
  const start = whole.startsWith('Command: ') ? Math.max(0, whole.indexOf('\nChunk ID: ')) : 0;
  HEADER_END.lastIndex = start;
  const end = HEADER_END.exec(whole);
  if (!end) return undefined;
  const header = whole.slice(start, end.index);
  const seconds = /^Wall time:? ([\d.]+)/m.exec(header)?.[1];
  const exit = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  const [, state, cellId] = /^Script (\w+)(?: with cell ID (\S+))?/.exec(header) ?? [];
  result.durationMs = seconds ? number(Number(seconds) * 1000) : undefined;
  result.status = SCRIPT_STATUS[state ?? ''];
  result.cellId = cellId;
  return {
    text: withoutCutNotice(whole.slice(end.index + end[0].length)),
    exitCode: exit ? Number(exit) : undefined,
    sessionId: /^Process running with session ID (\S+)/m.exec(header)?.[1],
  };
}

function readJson(part: OutputPart, result: CallResult, options: DecodeOptions): void {
  const value = parseJson(part.text);
  if (list(value).length > 0 && list(value).every((each) => MCP_PART_TYPES.has(object(each).type))) {
    const { texts, images } = decodeParts(value, options);
    part.text = texts.join('\n');
    result.images.push(...images);
  }
  const { output, metadata, agent_id: agentId, answers } = object(value);
  if (typeof output === 'string' && isObject(metadata)) {
    const seconds = number(metadata.duration_seconds);
    part.text = withoutCutNotice(output);
    part.exitCode = number(metadata.exit_code);
    result.durationMs = seconds === undefined ? undefined : seconds * 1000;
  }
  const report = decodeAgentReport(object(value));
  if (report) Object.assign(part, { text: report, status: 'ok' });
  result.agentId = text(agentId);
  if (isObject(answers))
    result.answers = new Map(Object.entries(answers).map(([id, each]) => [id, strings(object(each).answers)]));
}

export function decodeOutput(callId: string | undefined, output: unknown, options: DecodeOptions): CallResult {
  const { texts, images } = decodeParts(object(output).content ?? output, options);
  const [first = '', ...rest] = texts;
  const result: CallResult = { type: 'result', callId, parts: [], images };
  const enveloped = readHeader(first, result);
  if (enveloped && result.status) {
    result.parts = [enveloped.text, ...rest].filter(Boolean).flatMap(decodePrinted);
    return result;
  }
  const part = enveloped ?? readFailure(first) ?? { text: first };
  if (rest.length) part.text = [part.text, ...rest].filter(Boolean).join('\n');
  const fromProcess = part.exitCode !== undefined || part.sessionId !== undefined;
  if (!fromProcess && /^[[{]/.test(part.text)) readJson(part, result, options);
  if (part.status) result.status = part.status;
  else if (part.sessionId) result.status = 'running';
  else if (part.exitCode !== undefined) result.status = part.exitCode === 0 ? 'ok' : 'failed';
  result.parts = [part];
  return result;
}
