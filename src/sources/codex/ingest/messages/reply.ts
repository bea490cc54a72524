// Assistant text, without the markup that Codex's clients draw as widgets.

import { codeTest, replaceInProse } from '../../../../common/code-spans.js';
import type { Finding } from '../../../../model/thread.js';
import { object, parseJson, text } from '../../../storage/json.js';
import type { EntryOf, Family } from '../../entry.js';
import { between } from './elements.js';
import { takeImportedCalls } from './imported.js';
import { findingOf, verdictIn } from './review.js';

const ATTRIBUTES = String.raw`\{((?:"(?:[^"\\\n]|\\.){0,4000}"|[^"{}\n]){0,400})\}`;
const BLOCK_DIRECTIVE = new RegExp(String.raw`^[ \t]*::+([a-z][\w-]*)${ATTRIBUTES}[ \t\r]*(?:\n|$)`, 'gm');
const INLINE_DIRECTIVE = new RegExp(
  String.raw`(?<![\w:\x60]):+(codex-[\w-]+|git-[\w-]+)(?:\[([^\]\n]{0,400})\])?${ATTRIBUTES}`,
  'g',
);
const DIRECTIVE_END = /^[ \t]*:{3,}[ \t\r]*(?:\n|$)/gm;
/** Some providers' models put their reasoning before the answer. It may be cut short, or lack its opening tag. */
const THINKING = /^\s*<(think(?:ing)?|thought)>([\s\S]*?)(?:<\/\1>|$)|^([^`]*?)\n<\/think>(?=\n)/;
const FILE_CITATION = /【F:([^†】\n]{1,500})(?:†L(\d+)(?:-L(\d+))?)?】/g;
/** A web citation, or a chart that Desktop draws from a file. */
const WIDGET = /( ?)\ue200([^\ue200-\ue202]{0,40})\ue202?([^\ue200\ue201]{0,2000})\ue201/g;
const HAS_MARKUP = /:[a-z][\w-]{0,40}[[{]|【F:|\ue200/;

function attributesOf(source: string): Record<string, string | undefined> {
  const pairs = [...source.matchAll(/\b(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S+))/g)];
  return Object.fromEntries(pairs.map(([, name, quoted, bare]) => [name, quoted?.replace(/\\(["\\])/g, '$1') ?? bare]));
}

/** Removes a block that starts a line or ends the text. It may be unclosed, if the answer was cut short. */
function extractBlock(source: string, tag: string): [rest: string, inside?: string] {
  const open = `<${tag}>`;
  const start = source.lastIndexOf(open);
  const end = start < 0 ? -1 : source.indexOf(`</${tag}>`, start);
  const after = end < 0 ? '' : source.slice(end + open.length + 1);
  const standsAlone = start === 0 || source[start - 1] === '\n' || (end >= 0 && after.trim() === '');
  if (start < 0 || !standsAlone || codeTest(source)(start)) return [source];
  return [source.slice(0, start) + after, source.slice(start + open.length, end < 0 ? undefined : end).trim()];
}

const chartNamed = (path: string | undefined): string =>
  `*A visualization${path ? `, \`${path.split(/[\\/]/).at(-1)}\`,` : ''} is not part of this replay.*`;

function inlineDirective([, name, label, attributes = '']: RegExpExecArray): string {
  const { path, file } = attributesOf(attributes);
  if (name === 'codex-inline-vis') return chartNamed(file ?? path);
  return label ?? (name === 'codex-file-citation' ? `\`${path}\`` : '');
}

function blockDirective([, name, attributes = '']: RegExpExecArray, findings: Finding<string>[]): string {
  const { title, subject, body, summary, file, path, start, end, priority } = attributesOf(attributes);
  if (name === 'writing') return subject ? `**${subject}**\n\n` : '';
  if (name === 'inbox-item') return `${[title, summary].filter(Boolean).join(': ')}\n`;
  if (name === 'codex-inline-vis') return `${chartNamed(file ?? path)}\n`;
  const numbers = { priority: Number(priority), startLine: Number(start), endLine: Number(end) };
  if (name === 'code-comment') findings.push(findingOf({ title, body, path: file, ...numbers }));
  return '';
}

function rewriteMarkup(source: string, findings: Finding<string>[]): string {
  const rewrites: [RegExp, (match: RegExpExecArray) => string][] = [
    [BLOCK_DIRECTIVE, (match) => blockDirective(match, findings)],
    [DIRECTIVE_END, () => ''],
    [INLINE_DIRECTIVE, inlineDirective],
    [FILE_CITATION, ([, path, from, to]) => ` (\`${path}${from ? `:${from}` : ''}${to ? `-${to}` : ''}\`)`],
    [
      WIDGET,
      ([, gap, kind, data]) => (kind === 'visualize' ? gap + chartNamed(text(object(parseJson(data)).path)) : ''),
    ],
  ];
  return rewrites.reduce((prose, [pattern, rewrite]) => replaceInProse(prose, pattern, rewrite), source);
}

/** A scheduled run answers in an element, of which only the message is for people. */
function withoutHeartbeat(source: string): string {
  const [rest, heartbeat] = extractBlock(source, 'heartbeat');
  if (heartbeat === undefined) return source;
  const message = between(heartbeat, 'message') ?? '';
  return [rest.trim(), rest.includes(message) ? '' : message].filter(Boolean).join('\n\n') || '*Nothing to report.*';
}

export function decodeReply(family: Family, id: string | undefined, source: string, phase: unknown): EntryOf<'reply'> {
  const [thinking = '', , tagged, untagged] = THINKING.exec(source) ?? [];
  const { prose: said, calls } = takeImportedCalls(source.slice(thinking.length));
  // The citation names memory files and other threads. Codex hides it too.
  const [cited] = extractBlock(said, 'oai-mem-citation');
  const [prose, plan] = extractBlock(withoutHeartbeat(cited), 'proposed_plan');
  const findings: Finding<string>[] = [];
  const shown = HAS_MARKUP.test(prose) ? rewriteMarkup(prose, findings) : prose;
  return {
    type: 'reply',
    family,
    id,
    plan,
    calls,
    thought: (tagged ?? untagged)?.trim(),
    verdict: verdictIn(shown),
    reply: {
      kind: 'reply',
      text: shown.trimEnd().replace(/^\n+/, ''),
      phase: phase === 'final_answer' ? 'final' : phase ? 'commentary' : undefined,
      findings: findings.length ? findings : undefined,
    },
  };
}
