// Puts a call, a file or a message into the few words of one line.

import { uncoloured } from '../common/colour.js';
import { plural, shortLine, unmarked } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import { requestIn } from '../model/request.js';
import type { CallStep, Line, PlacedFinding } from '../model/story.js';
import type { Call, Cargo, FileChange, Finding } from '../model/thread.js';

type StepLine = Pick<CallStep, 'verb' | 'subject' | 'isCode' | 'showsInput'>;

const LONGEST_SUBJECT = 200;
const FILE_VERBS = { add: 'Added', update: 'Edited', delete: 'Deleted' };
const LOOK_VERBS: Partial<Record<Cargo, string>> = { contents: 'Read', hits: 'Searched', listing: 'Listed' };
const KEY_NAMES: Record<string, string> = { '\n': '⏎', '\r': '⏎', '\t': '⇥', '\x1b': 'Esc' };
const LIST_MARK = /^\s*(?:[-*+]|\d{1,3}[.)]) /;
const SHORTEST_LINE = 60;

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

function toolLine(call: Call<Clean>, root: string | undefined): StepLine {
  const { name, input = '{', carries = [] } = call;
  const verb = LOOK_VERBS[carries[0] ?? 'other'];
  if (isStripped(call, 'step')) return about('', name);
  return verb && !input.startsWith('{') ? withInput(verb, relativePath(input, root)) : about('Called', name, true);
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
      return toolLine(call, root);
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
  return shortLine(unmarked(uncoloured(markdown.trim().slice(0, limit * 8))), limit);
}

export const promptOpening = (typed: string, limit: number): string => opening(requestIn(typed), limit);

const NAMED_ERROR = /^\s*(?:E\s+)?[\w.]*(?:Error|Exception)\b[^\n]{0,60}: \S/;
/** A timeout, or a tool or cmdlet that speaks in its own name. */
const OWN_REPORT = /^(?:command timed out\b|(?:rg|grep|sed|cat|ls|find|fatal): |[A-Z][a-z]+-[A-Z]\w+ ?: \S)/;
const POWERSHELL_DETAIL = /^\s*\+ (?:CategoryInfo|FullyQualifiedErrorId)/;
const COMPLAINT =
  /\b(?:error|fail(?:ed|ure)?|fatal|panic(?:ked)?|cannot|denied|not (?:found|ok|recognized)|no such)\b|[✗✖×]/i;
const NO_COMPLAINT = /\b0 (?:errors|fail)|\bfail(?:ed)?:? 0|^\s*(?:[>+$]|at |Script error:$)/i;
const ERROR_REACH = 20_000;

/** The line of a failure's output that best says what went wrong. */
export function errorLine(output: string, limit: number): string {
  const ends =
    output.length > 2 * ERROR_REACH ? `${output.slice(0, ERROR_REACH)}\n${output.slice(-ERROR_REACH)}` : output;
  const lines = uncoloured(ends)
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && !POWERSHELL_DETAIL.test(line));
  const line =
    lines.find((each) => OWN_REPORT.test(each)) ??
    lines.findLast((each) => NAMED_ERROR.test(each)) ??
    lines.find((each) => COMPLAINT.test(each) && !NO_COMPLAINT.test(each)) ??
    lines.at(-1);
  return shortLine(line ?? '', limit);
}

/** A message's first paragraphs and list items, each on one line. */
export function openingLines(markdown: string, limit: number): Line[] {
  const lines: Line[] = [];
  let room = limit;
  for (const line of markdown
    .slice(0, limit * 8)
    .replace(/```[\s\S]*?(?:```|$)/g, '…')
    .split('\n')) {
    const text = opening(line.replace(LIST_MARK, ''), Math.max(room, SHORTEST_LINE));
    if (text) lines.push({ text: room > 0 ? text : '…', isItem: LIST_MARK.test(line) });
    if (text && room <= 0) break;
    room -= text.length;
  }
  return lines;
}
