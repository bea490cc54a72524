// A prompt as it was typed, with its code and its mentions set apart. Every character stays in the page's text.

import { sum } from '../../common/lists.js';
import { typedParts } from '../../model/pasted.js';
import { Html } from './html.js';
import type { Markup } from './markup.js';

const INLINE = /`[^`\n]{1,300}`|\[[^[\]\n]{1,200}\]\((?!https?:)(?:[^()\n]|\([^()\n]{0,80}\)){1,1000}\)/g;
const LINE_LENGTH = 92;

/** A wide character takes the room of two. */
const widthOf = (line: string): number => line.length + (line.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** About how many lines it takes on a wide screen. */
export const linesTaken = (text: string): number =>
  sum(text.split('\n').map((line) => Math.ceil(widthOf(line) / LINE_LENGTH) || 1));

/** Marks have no size, and are copied with the words around them. */
function inline(sentences: string, text: Markup): string {
  const plain = (part: string): string => text.plain(part).markup;
  const mark = (part: string): string => `<span class="mark">${plain(part)}</span>`;
  let [html, from] = ['', 0];
  for (const { 0: found, index } of sentences.matchAll(INLINE)) {
    const nameEnd = found[0] === '`' ? -1 : found.indexOf('](');
    const name = found.slice(1, nameEnd);
    if (nameEnd > 0 && /^[a-z-]+-\d+$/.test(name)) continue;
    const chip = mark(found.charAt(0)) + plain(name) + mark(found.slice(nameEnd));
    html += `${plain(sentences.slice(from, index))}<code class="chip">${chip}</code>`;
    from = index + found.length;
  }
  return html + plain(sentences.slice(from));
}

export function typedHtml(typed: string, text: Markup): Html {
  const parts = typedParts(typed).map((part) =>
    part.isPasted ? `<code class="pasted">${text.coloured(part.text).markup}</code>` : inline(part.text, text),
  );
  return new Html(parts.join(''));
}

/** One line from the story, where only backticks are left of Markdown. */
export const excerptHtml = (line: string, text: Markup): Html => new Html(inline(line, text));
