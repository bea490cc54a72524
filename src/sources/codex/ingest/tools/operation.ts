// Finished calls as Codex showed them, from items and from the end events before them.

import type { Call, CallStatus } from '../../../../model/thread.js';
import { isObject, type Json, number, object, prettyJson, strings, text } from '../../../storage/json.js';
import { type DecodeOptions, decodeParts, imageFrom } from '../messages/parts.js';
import { describeAgents } from './agent-report.js';
import { newCall } from './call.js';
import { decodeChanges } from './patch.js';
import { executedCommand } from './shell.js';

const STATUS = new Map<unknown, CallStatus>([
  ['completed', 'ok'],
  ['failed', 'failed'],
  ['declined', 'denied'],
  ['interrupted', 'aborted'],
  ['in_progress', 'running'],
  ['inProgress', 'running'],
]);

function statusOf({ status, success }: Json): CallStatus {
  return STATUS.get(status) ?? (success === undefined ? 'unknown' : success ? 'ok' : 'failed');
}

function durationOf({ duration, durationMs }: Json): number | undefined {
  if (!isObject(duration)) return number(durationMs);
  return Math.round((number(duration.secs) ?? 0) * 1000 + (number(duration.nanos) ?? 0) / 1e6);
}

/** A stored path may be a `file://` URI, written on any platform. */
export function localPath(value: unknown): string | undefined {
  const stored = text(value);
  if (!stored?.startsWith('file:///')) return stored;
  const decoded = stored
    .slice(7)
    .replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  return decoded.replace(/^\/(?=[a-z]:)/i, '');
}

const streamsOf = ({ stdout, stderr }: Json): string | undefined =>
  text([text(stdout), text(stderr)].filter(Boolean).join('\n'));

export function decodeCommand(item: Json): Call<string> {
  const exitCode = number(item.exit_code ?? item.exitCode);
  const status = statusOf(item);
  const ended = exitCode !== undefined && (status === 'ok' || status === 'unknown');
  return newCall('command', 'exec_command', {
    status: ended ? (exitCode === 0 ? 'ok' : 'failed') : status,
    input: executedCommand(item.command),
    output: text(item.aggregated_output ?? item.aggregatedOutput) ?? streamsOf(item),
    exitCode: status === 'denied' ? undefined : exitCode,
    durationMs: durationOf(item),
    cwd: localPath(item.cwd),
    byUser: item.source === 'user_shell' || item.source === 'userShell' ? true : undefined,
  });
}

export function decodeFileChange(item: Json): Call<string> {
  const status = statusOf(item);
  return newCall('patch', 'apply_patch', {
    status,
    files: decodeChanges(item.changes),
    output: status === 'ok' ? undefined : streamsOf(item),
  });
}

export function decodeMcpCall(item: Json, options: DecodeOptions): Call<string> {
  const { server, tool, arguments: args } = object(item.invocation ?? item);
  const outcome = object(item.result);
  const result = object(outcome.Ok ?? outcome);
  const error = text(outcome.Err) ?? text(object(item.error).message);
  const { texts, images } = decodeParts(result.content ?? [], options);
  return newCall('mcp', `${text(server) ?? 'server'}.${text(tool) ?? 'tool'}`, {
    status: error || result.isError ? 'failed' : outcome.Ok ? 'ok' : statusOf(item),
    input: prettyJson(args),
    output: error ?? text(texts.join('\n')) ?? prettyJson(result.structuredContent),
    images: images.length ? images : undefined,
    durationMs: durationOf(item),
  });
}

export function decodeDynamicCall(item: Json, options: DecodeOptions): Call<string> {
  const { texts, images } = decodeParts(item.content_items ?? item.contentItems ?? [], options);
  return newCall('tool', [text(item.namespace), text(item.tool) ?? 'tool'].filter(Boolean).join('.'), {
    status: item.success === false ? 'failed' : statusOf(item),
    input: prettyJson(item.arguments),
    output: text(texts.join('\n')) ?? text(item.error),
    images: images.length ? images : undefined,
    durationMs: durationOf(item),
  });
}

export function decodeAgentCall(item: Json): { call: Call<string>; agentId?: string } {
  const name = (text(item.tool) ?? 'agent').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const [status, prompt] = [statusOf(item), text(item.prompt)];
  const targets = strings(item.receiver_thread_ids ?? item.receiverThreadIds);
  if (name === 'spawn_agent') return { call: newCall('agent', name, { status, input: prompt }), agentId: targets[0] };
  const input = prettyJson({ ...(prompt && { message: prompt }), ...(targets.length > 0 && { targets }) });
  return {
    call: newCall('tool', name === 'wait' ? 'wait_agent' : name, {
      status,
      input,
      output: describeAgents(object(item.agents_states ?? item.agentsStates)),
    }),
  };
}

export function decodeWebSearch(item: Json): Call<string> {
  const { query, queries, url, pattern } = object(item.action);
  const asked = [...new Set([text(query), ...strings(queries), text(pattern), text(url)])].filter(Boolean);
  const status = item.status === undefined ? 'ok' : statusOf(item);
  return newCall('search', 'web_search', {
    status,
    input: text(asked.join('\n')) ?? text(item.query),
    output: prettyJson(item.results),
  });
}

export function decodeImageGeneration(item: Json, options: DecodeOptions): Call<string> {
  const result = text(item.result);
  const image = {
    ...imageFrom(result && `data:image/png;base64,${result}`, options),
    path: text(item.saved_path ?? item.savedPath),
  };
  const failure = text(object(item.failure).type);
  return newCall('image', 'image_generation', {
    status: failure ? 'failed' : result ? 'ok' : statusOf(item),
    input: text(item.revised_prompt ?? item.revisedPrompt),
    output: failure === 'usageLimitExceeded' ? 'The usage limit for images was reached.' : failure,
    images: result || image.path ? [image] : undefined,
  });
}
