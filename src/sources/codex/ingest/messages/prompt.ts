// Messages in the user's role: what was typed, apart from what Codex and its clients add.

import type { ContextSource, Prompt } from '../../../../model/thread.js';
import type { Entry, Family, PromptEntry } from '../../entry.js';
import { newCall } from '../tools/call.js';
import { between, enclosingTag } from './elements.js';
import { readImportedRecord } from './imported.js';
import type { Content } from './parts.js';
import { decodeRequest } from './request.js';
import { decodeHandOff } from './speech.js';

const INJECTED_TAGS: [RegExp, ContextSource][] = [
  [/^(?:user_instructions|recommended_plugins)$/, 'instructions'],
  [/^environment_context$/, 'environment'],
  [/^skill$/, 'skill'],
  [/^hook_prompt$/, 'hook'],
  [/^(?:codex_internal_context|goal_context)$/, 'goal'],
  [/^(?:external_\w+|turn_aborted|subagent_notification|agent_message_board_notification|user_action)$/, 'other'],
];
const AGENTS_FILE = /^# AGENTS\.md instructions/i;
const INJECTED_OPENINGS = [
  /^Another language model started to solve this problem/i,
  /^You were originally given instructions from a user/i,
  /^Warning: (?:apply_patch was requested via|The maximum number of unified exec processes|Your account was flagged)/i,
];

const IMAGE_WRAPPER = /^(?:<image(?: name=[^\n]*)?>|<\/image>)$/;

function injectedSource(part: string): ContextSource | undefined {
  const trimmed = part.trim();
  if (AGENTS_FILE.test(trimmed) && trimmed.slice(-15).toLowerCase() === '</instructions>') return 'instructions';
  if (INJECTED_OPENINGS.some((opening) => opening.test(trimmed))) return 'other';
  const tag = enclosingTag(trimmed);
  return tag ? INJECTED_TAGS.find(([pattern]) => pattern.test(tag))?.[1] : undefined;
}

function decodeUserShell(whole: string): Entry {
  const result = between(whole, 'result') ?? '';
  const [header = '', exit, seconds] =
    /^Exit code: (-?\d+)\n(?:Duration: ([\d.]+) seconds\n)?Output:\n?/.exec(result) ?? [];
  const call = newCall('command', 'shell', {
    byUser: true,
    input: between(whole.slice(0, whole.indexOf('</command>') + 10), 'command'),
    output: result.slice(header.length),
    status: exit ? (exit === '0' ? 'ok' : 'failed') : 'unknown',
    exitCode: exit ? Number(exit) : undefined,
    durationMs: seconds ? Number(seconds) * 1000 : undefined,
  });
  return { type: 'call', call };
}

/** `kinds` are Codex's own labels for the parts, where it writes them. */
export function decodeUserMessage(
  { texts, images }: Content,
  family: PromptEntry['family'],
  kinds: string[] = [],
): Entry[] {
  const parts = texts.filter((part) => !IMAGE_WRAPPER.test(part));
  const whole = parts.join('\n');
  const tag = enclosingTag(whole);
  if (tag === 'user_shell_command' && family !== 'event') return [decodeUserShell(whole)];
  if (tag === 'realtime_delegation') return decodeHandOff(whole);
  const imported = readImportedRecord(whole);
  if (imported?.typed) return [{ type: 'prompt', family, prompt: { kind: 'prompt', text: imported.typed } }];
  if (imported) return family === 'event' ? [] : [{ type: 'context', source: 'other', text: whole }];
  const isLabelledTyped = kinds.some((kind) => kind.startsWith('user.'));
  const sources = parts.map(injectedSource);
  const typedParts = parts.filter((_, index) => !sources[index]);
  // Codex hides a whole message for one injected part, unless it knows that another was typed.
  const isMixed = typedParts.length > 0 && (family === 'event' || isLabelledTyped);
  const injected = isMixed
    ? undefined
    : (sources.find(Boolean) ?? (kinds.length && !isLabelledTyped ? 'other' : undefined));
  const { preamble, ...request } = injected ? { text: whole } : decodeRequest(typedParts.join('\n'));
  const prompt: Prompt<string> = { kind: 'prompt', ...request, images: images.length ? images : undefined };
  const context = [...(isMixed ? parts.filter((_, index) => sources[index]) : []), preamble]
    .filter(Boolean)
    .join('\n\n');
  return [{ type: 'prompt', family, prompt, preamble: context, injected, isCertain: isLabelledTyped && !injected }];
}

/** A tool's output that answers no call is input from a client: a task, or else context. */
export function decodeClientInput({ texts }: Content, family: Family): Entry[] {
  const whole = texts.join('\n');
  const { preamble, ...request } = decodeRequest(whole);
  if (!request.sender) return [{ type: 'context', source: 'other', text: whole }];
  return [{ type: 'prompt', family, prompt: { kind: 'prompt', ...request }, preamble, isCertain: true }];
}
