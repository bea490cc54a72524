// Messages in the user's role: what was typed, apart from what Codex and its clients add.

import type { Entry, PromptEntry } from '../../model/entry.js';
import type { ContextSource, Prompt } from '../../model/thread.js';
import { objects, parseJson, text } from '../json.js';
import { newCall } from '../tools/call.js';
import type { Content } from './parts.js';

const INJECTED_TAGS: [RegExp, ContextSource][] = [
  [/^(?:user_instructions|recommended_plugins)$/, 'instructions'],
  [/^environment_context$/, 'environment'],
  [/^skill$/, 'skill'],
  [/^hook_prompt$/, 'hook'],
  [/^(?:codex_internal_context|goal_context)$/, 'goal'],
  [/^(?:external_\w+|turn_aborted|subagent_notification|agent_message_board_notification|user_action)$/, 'other'],
];
const AGENTS_FILE = /^# AGENTS\.md instructions/i;
const INJECTED_OPENING =
  /^(?:Another language model started to solve this problem|You were originally given instructions from a user|Warning: (?:apply_patch was requested via|The maximum number of unified exec processes|Your account was flagged))/i;

const IDE_OPENING =
  /^\s*(?:# (?:Context from my IDE setup|Files mentioned by the user|Response annotations|Diff comments)|<in-app-browser-context)/;
const REQUEST_HEADINGS = ['## My request for Codex:', '## My request:'];
const IMAGE_WRAPPER = /^(?:<image(?: name=[^\n]*)?>|<\/image>)$/;

/** The name of the element that spans the whole text. */
function enclosingTag(trimmed: string): string | undefined {
  const tag = /^<([\w-]+)[\s>]/.exec(trimmed)?.[1]?.toLowerCase();
  return tag && trimmed.slice(-tag.length - 3).toLowerCase() === `</${tag}>` ? tag : undefined;
}

function between(source: string, tag: string): string | undefined {
  const [start, end] = [source.indexOf(`<${tag}>`), source.lastIndexOf(`</${tag}>`)];
  return start >= 0 && end > start ? source.slice(start + tag.length + 2, end).trim() : undefined;
}

function injectedSource(part: string): ContextSource | undefined {
  const trimmed = part.trim();
  if (AGENTS_FILE.test(trimmed) && trimmed.slice(-15).toLowerCase() === '</instructions>') return 'instructions';
  if (INJECTED_OPENING.test(trimmed)) return 'other';
  const tag = enclosingTag(trimmed);
  return tag ? INJECTED_TAGS.find(([pattern]) => pattern.test(tag))?.[1] : undefined;
}

/** Takes the request out of the wrappers that clients put around it. */
export function decodeUserText(whole: string): { text: string; preamble?: string; sender?: Prompt<string>['sender'] } {
  if (IDE_OPENING.test(whole)) {
    const [at = -1, length = 0] =
      REQUEST_HEADINGS.map((heading) => [whole.lastIndexOf(heading), heading.length]).sort(
        ([a = 0], [b = 0]) => b - a,
      )[0] ?? [];
    if (at >= 0) return { text: whole.slice(at + length).trim(), preamble: whole.slice(0, at).trim() };
  }
  switch (enclosingTag(whole.trim())) {
    case 'send_user_message_question_reply': {
      const replies = objects(parseJson(between(whole, 'send_user_message_question_reply')));
      return {
        text:
          replies.map(({ question, answer }) => `${text(question) ?? ''}\n${text(answer) ?? ''}`.trim()).join('\n\n') ||
          whole,
      };
    }
    case 'codex_delegation':
      return { text: between(whole, 'input') ?? whole, sender: 'agent' };
    case 'realtime_delegation':
      return { text: between(whole, 'input') ?? whole, sender: 'voice' };
    case 'heartbeat':
      return { text: between(whole, 'instructions') ?? between(whole, 'heartbeat') ?? whole, sender: 'automation' };
    default:
      return {
        text: whole,
        sender: whole.startsWith('Automation: ') && whole.includes('\nAutomation ID:') ? 'automation' : undefined,
      };
  }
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
  if (family !== 'event' && enclosingTag(whole.trim()) === 'user_shell_command') return [decodeUserShell(whole)];
  const byForm = parts.map(injectedSource).find(Boolean);
  const byLabel = kinds.length > 0 && !kinds.some((kind) => kind.startsWith('user.')) ? 'other' : undefined;
  const injected = byForm ?? byLabel;
  const { text: typed, preamble, sender } = injected ? { text: whole } : decodeUserText(whole);
  const prompt: Prompt<string> = { kind: 'prompt', text: typed, sender, images: images.length ? images : undefined };
  return [{ type: 'prompt', family, prompt, preamble, injected }];
}
