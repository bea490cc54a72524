// What Codex's clients render beyond CommonMark: TeX, and bold that touches CJK punctuation.

import { createRequire } from 'node:module';
import type { TokenizerAndRendererExtension, Tokens } from 'marked';
import type Temml from 'temml';
import { OWN_WORDS } from '../../model/markers.js';
import { escapeHtml } from '../escape.js';

export const MATH_TAGS = `math semantics annotation mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover
  munder munderover mtable mtr mtd mstyle mpadded mphantom menclose mmultiscripts mprescripts none`.split(/\s+/);
export const MATH_ATTRIBUTES = `display encoding mathvariant stretchy fence form separator accent movablelimits lspace
  rspace width displaystyle scriptlevel linethickness columnalign minsize maxsize symmetric`.split(/\s+/);

const DISPLAY = /^(?:\\\[([\s\S]{1,4000}?)\\\]|\$\$([\s\S]{1,4000}?)\$\$)/;
/** One dollar sign is more often money or a variable, so that form needs a TeX command or index inside. */
const INLINE =
  /^(?:\\\(([\s\S]{1,2000}?)\\\)|\$(?=[^$\n]{0,200}(?:\\[a-z]{2}|[_^]\{))([^\s$](?:[^$\n]{0,400}[^\s$\\])?)\$(?!\w))/;
const BLOCK = new RegExp(` {0,3}${DISPLAY.source.slice(1)}[ \\t]*(?:\\n|$)`, 'y');
/** Markdown escapes brackets the same way, as in `\[1\]`. */
const LOOKS_LIKE_TEX = /[\\^_=+<>]/;
const BOLD = /^\*\*([^\s*](?:[^*\n]{0,400}[^\s*])?)\*\*/;
const WIDE = /[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]/;

function mathml({ raw, text, isDisplay }: Tokens.Generic): string {
  const source = `<code>${escapeHtml(raw.trim())}</code>`;
  // A label would be taken apart into letters.
  if (text.search(OWN_WORDS) >= 0) return source;
  try {
    const temml: typeof Temml = createRequire(import.meta.url)('temml');
    return temml.renderToString(text.trim(), {
      displayMode: isDisplay,
      annotate: true,
      throwOnError: true,
      maxExpand: 200,
    });
  } catch {
    return source;
  }
}

function formula(match: RegExpExecArray | null, type: string, isDisplay: boolean): Tokens.Generic | undefined {
  return match ? { type, raw: match[0], text: match[1] ?? match[2], isDisplay } : undefined;
}

export const TEX: TokenizerAndRendererExtension[] = [
  {
    name: 'formulaBlock',
    level: 'block',
    // It often follows its sentence with no blank line, and its own lines may look like a list or a heading.
    start: (rest) => /\n {0,3}(?:\\\[|\$\$)[ \t]*\n/.exec(rest.slice(0, 2000))?.index,
    tokenizer(rest) {
      BLOCK.lastIndex = 0;
      return formula(BLOCK.exec(rest), 'formulaBlock', true);
    },
    renderer: (token) => `<div class="formula" tabindex="0">${mathml(token)}</div>`,
  },
  {
    name: 'formula',
    level: 'inline',
    start: (rest) => rest.indexOf('$'),
    tokenizer(rest) {
      const display = formula(DISPLAY.exec(rest), 'formula', true);
      return display && LOOKS_LIKE_TEX.test(display.text) ? display : formula(INLINE.exec(rest), 'formula', false);
    },
    renderer: mathml,
  },
];

/** CommonMark wants a space beside punctuation at the edge of emphasis, and Chinese and Japanese have none. */
export const WIDE_BOLD: TokenizerAndRendererExtension = {
  name: 'wideBold',
  level: 'inline',
  tokenizer(rest) {
    const [raw = '', text = ''] = BOLD.exec(rest) ?? [];
    if (!raw || !WIDE.test(rest.slice(0, raw.length + 1))) return undefined;
    return { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) };
  },
  renderer: () => false,
};
