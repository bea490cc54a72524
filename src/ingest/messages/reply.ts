// Assistant text, without the markup that Codex's clients draw as widgets.

import type { EntryOf, Family } from '../../model/entry.js';
import type { Finding } from '../../model/thread.js';
import { findingOf, verdictIn } from './review.js';

const ATTRIBUTES = String.raw`\{((?:"(?:[^"\\\n]|\\.){0,4000}"|[^"{}\n]){0,400})\}`;
const BLOCK_DIRECTIVE = new RegExp(String.raw`^\s*::+([a-z][\w-]*)${ATTRIBUTES}\s*$`);
const INLINE_DIRECTIVE = new RegExp(
  String.raw`(?<![\w:\x60]):+(codex-[\w-]+|git-[\w-]+)(?:\[([^\]\n]{0,400})\])?${ATTRIBUTES}`,
  'g',
);
const FILE_CITATION = /【F:([^†】\n]{1,500})(?:†L(\d+)(?:-L(\d+))?)?】/g;
const WEB_CITATION = / ?\ue200[^\ue200\ue201]{0,500}\ue201/g;
const HAS_MARKUP = /:[a-z][\w-]{0,40}[[{]|【F:|\ue200/;
const FENCE = /^\s*(```|~~~)/;

function attributesOf(source: string): Record<string, string | undefined> {
  const pairs = [...source.matchAll(/\b(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S+))/g)];
  return Object.fromEntries(pairs.map(([, name, quoted, bare]) => [name, quoted?.replace(/\\(["\\])/g, '$1') ?? bare]));
}

/** Removes a block that starts on a line of its own or ends the text. It may be unclosed, if the answer was cut short. */
function extractBlock(source: string, tag: string): [rest: string, inside?: string] {
  const open = `<${tag}>`;
  const start = source.indexOf(open);
  const end = start < 0 ? -1 : source.indexOf(`</${tag}>`, start);
  const after = end < 0 ? '' : source.slice(end + open.length + 1);
  const standsAlone = start === 0 || source[start - 1] === '\n' || (end >= 0 && after.trim() === '');
  if (start < 0 || !standsAlone) return [source];
  return [source.slice(0, start) + after, source.slice(start + open.length, end < 0 ? undefined : end).trim()];
}

function rewriteInline(line: string): string {
  return line
    .replace(WEB_CITATION, '')
    .replace(FILE_CITATION, (_, path, from, to) => ` (\`${path}${from ? `:${from}` : ''}${to ? `-${to}` : ''}\`)`)
    .replace(
      INLINE_DIRECTIVE,
      (_, name, label, attributes) =>
        label ?? (name === 'codex-file-citation' ? `\`${attributesOf(attributes).path}\`` : ''),
    );
}

function rewriteDirectives(source: string, findings: Finding<string>[]): string {
  let fenced = false;
  const lines = source.split('\n').flatMap((line) => {
    if (FENCE.test(line)) fenced = !fenced;
    if (fenced) return line;
    const [, name, attributes] = BLOCK_DIRECTIVE.exec(line) ?? [];
    if (!name) return rewriteInline(line);
    const { title, body, summary, file, start, end, priority } = attributesOf(attributes ?? '');
    if (name !== 'code-comment') return name === 'inbox-item' ? [title, summary].filter(Boolean).join(': ') : [];
    findings.push(
      findingOf({
        title,
        body,
        path: file,
        priority: Number(priority),
        startLine: Number(start),
        endLine: Number(end),
      }),
    );
    return [];
  });
  return lines.join('\n');
}

export function decodeReply(family: Family, id: string | undefined, source: string, phase: unknown): EntryOf<'reply'> {
  // The citation names memory files and other threads. Codex hides it too.
  const [cited] = extractBlock(source, 'oai-mem-citation');
  const [prose, plan] = extractBlock(cited, 'proposed_plan');
  const findings: Finding<string>[] = [];
  const text = HAS_MARKUP.test(prose) ? rewriteDirectives(prose, findings) : prose;
  return {
    type: 'reply',
    family,
    id,
    plan,
    verdict: verdictIn(text),
    reply: {
      kind: 'reply',
      text: text.trimEnd().replace(/^\n+/, ''),
      phase: phase === 'final_answer' ? 'final' : phase ? 'commentary' : undefined,
      findings: findings.length ? findings : undefined,
    },
  };
}
