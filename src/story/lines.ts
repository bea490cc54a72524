// Puts a call, a file or a message into the few words of one line.

import { uncoloured } from '../common/colour.js';
import { plural, shortLine, withoutLinks } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import { typedParts } from '../model/pasted.js';
import type { Clean } from '../model/replay.js';
import type { CallStep, PlacedFinding } from '../model/story.js';
import type { Call, FileChange, Finding } from '../model/thread.js';

type StepLine = Pick<CallStep, 'verb' | 'subject' | 'isCode' | 'showsInput'>;

const LONGEST_SUBJECT = 200;
const FILE_VERBS = { add: 'Added', update: 'Edited', delete: 'Deleted' };
const KEY_NAMES: Record<string, string> = { '\n': '⏎', '\r': '⏎', '\t': '⇥', '\x1b': 'Esc' };
const BLOCK_MARKS = /^[ \t]*(?:```.*|#{1,6} |> ?|[-|: ]{3,}$)/gm;
const BULLETS = /^[ \t]*[-*] /gm;
/** How far into a prompt its own words are looked for. */
const PROMPT_START = 20_000;

export function relativePath(file: string, root: string | undefined): string {
  return root && file.startsWith(root) && /[\\/]/.test(file.charAt(root.length)) ? file.slice(root.length + 1) : file;
}

export function fileLine(
  { path, movedTo, change, whole }: FileChange<Clean>,
  root: string | undefined,
): Pick<StepLine, 'verb' | 'subject'> {
  const name = relativePath(path, root);
  return movedTo
    ? { verb: 'Moved', subject: `${name} → ${relativePath(movedTo, root)}` }
    : { verb: whole ? 'Wrote' : FILE_VERBS[change], subject: name };
}

function withInput(verb: string, input: string, isCode = true): StepLine {
  const showsInput = input.length <= LONGEST_SUBJECT && !input.includes('\n');
  return { verb, subject: showsInput ? input : shortLine(input, LONGEST_SUBJECT / 2), isCode, showsInput };
}

function about(verb: string, subject: string, isCode = false): StepLine {
  return { verb, subject: shortLine(subject, LONGEST_SUBJECT), isCode, showsInput: false };
}

function patchLine({ files = [], status }: Call<Clean>, root: string | undefined): StepLine {
  const [only] = files;
  const names = files.map(({ path }) => path.split(/[\\/]/).at(-1));
  const line = only && files.length === 1 ? fileLine(only, root) : { verb: 'Edited', subject: names.join(', ') };
  return about(status === 'ok' ? line.verb : 'Patch', line.subject, true);
}

const keyName = (key: string): string => KEY_NAMES[key] ?? `^${String.fromCharCode(key.charCodeAt(0) + 64)}`;

export function stepLine(call: Call<Clean>, root: string | undefined): StepLine {
  const { name, input = '', steps = [] } = call;
  switch (call.action) {
    case 'command':
      return withInput(call.byUser ? 'User ran' : call.status === 'denied' ? 'Asked to run' : 'Ran', input);
    case 'input':
      return withInput(input ? 'Typed' : 'Waited', input.replace(/[\0-\x1f]/g, keyName));
    case 'patch':
      return patchLine(call, root);
    case 'script':
      return call.calls?.length
        ? about('Script', plural(call.calls.length, 'call'))
        : about('Ran script', call.commands?.join('; ') || input, true);
    case 'plan':
      return about('Plan', `${steps.filter(({ status }) => status === 'completed').length} of ${steps.length} done`);
    case 'search':
      return withInput(/^https?:/.test(input) ? 'Opened' : 'Searched the web', input.replaceAll('\n', ' · '), false);
    case 'question':
      return about('Asked', call.questions?.[0]?.text ?? input);
    case 'agent':
      return withInput(`Sub-agent ${call.thread?.thread.agentName ?? ''}`.trim(), input, false);
    case 'image':
      return withInput(name.includes('view') ? 'Viewed' : 'Image', relativePath(input, root));
    case 'mcp':
    case 'tool':
      return isStripped(call, 'step') ? about('', name) : about('Called', name, true);
  }
}

export function placedFindings(findings: Finding<Clean>[] | undefined, root: string | undefined): PlacedFinding[] {
  return (findings ?? []).map((finding) => {
    const { path, startLine, endLine } = finding;
    const lines =
      startLine === undefined ? '' : `:${startLine}${endLine && endLine !== startLine ? `-${endLine}` : ''}`;
    return { ...finding, place: path ? relativePath(path, root) + lines : '' };
  });
}

/** A message's own first words on one line. Nothing is paraphrased. */
export function opening(markdown: string, limit: number): string {
  const start = withoutLinks(uncoloured(markdown.trim().slice(0, limit * 8)));
  const unmarked = start.replace(BLOCK_MARKS, '').replace(BULLETS, '• ');
  return shortLine(unmarked.replace(/\*\*(?![/*])(?<![/*]\*\*)/g, ''), limit);
}

/** The same for a prompt. What was pasted into it gives way to what was written, where there is any. */
export function promptOpening(typed: string, limit: number): string {
  const parts = typedParts(typed.slice(0, PROMPT_START)).filter(({ text }) => text.trim());
  if (parts.every(({ isPasted }) => isPasted)) return opening(typed, limit);
  const written = parts.map(({ text, isPasted }, index) => (!isPasted ? text : parts[index - 1]?.isPasted ? '' : '…'));
  return opening(written.join('\n'), limit);
}
