// The model's Markdown. Tags in it stay text, nothing in it loads, and sanitize-html has the last word.

import { Marked, type Tokens } from 'marked';
import sanitizeHtml from 'sanitize-html';
import { escapeAttribute, escapeHtml, withVisibleControls } from '../escape.js';
import { isTooDeep } from '../markdown-limits.js';
import { pre } from './output.js';
import type { PageText } from './text.js';

const WEB_LINK = /^(?:https?:\/\/|mailto:)[^[\]]*$/i;
const FILE_LINK = /^(?:file:|[a-z]:[\\/]|[^:]*[\\/.][^:]*(?::[\d:-]+)?$)/i;
const CODE_SPAN = /(?<!`)`([^`\s](?:[^`\n]*[^`\s])?)`(?!`)/g;
const OTHER_SYNTAX = /[\\`*[|~@]|&#?\w{1,30};|\b_|_\b|:\/\/|www\.|^[ \t]|^[-+>=#]|^\d+[.)]|[ \t]$/m;

const SANITIZING: sanitizeHtml.IOptions = {
  allowedTags: 'p br hr h3 strong em del code pre span a blockquote ul ol li div table thead tbody tr th td'.split(' '),
  allowedAttributes: {
    '*': ['class'],
    a: ['href', 'rel'],
    span: ['title'],
    ol: ['start'],
    th: ['align'],
    td: ['align'],
    pre: ['tabindex'],
    div: ['tabindex'],
  },
  allowedSchemes: ['http', 'https', 'mailto'],
  allowProtocolRelative: false,
};

const webLink = (href: string, html: string): string =>
  `<a href="${escapeAttribute(href)}" rel="noreferrer">${html}</a>`;

export class Prose {
  private readonly marked: Marked;

  constructor(private readonly text: PageText) {
    this.marked = new Marked({
      breaks: true,
      // Read as tags, `Vec<String>` would lose its end; read as a definition, `[host-1]:5432` would vanish.
      tokenizer: { html: () => undefined, tag: () => undefined, def: () => undefined },
      renderer: {
        code: ({ text: source, lang }) => pre('code', text.code(source, lang?.split(/\s/)[0])),
        image: ({ href, text: alt, raw }) =>
          WEB_LINK.test(href) ? webLink(href, `Image: ${escapeHtml(alt || href)}`) : escapeHtml(raw),
        checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
        // One level, so that a reply cannot break the page's outline.
        heading({ tokens, depth }) {
          return tokens.length ? `<h3 class="level-${Math.min(depth, 3)}">${this.parser.parseInline(tokens)}</h3>` : '';
        },
        link({ href, tokens, raw }: Tokens.Link) {
          if (WEB_LINK.test(href)) return webLink(href, this.parser.parseInline(tokens) || escapeHtml(href));
          const isFile = FILE_LINK.test(href) && raw.startsWith('[') && !/^\[[a-z-]+-\d+\]/.test(raw);
          return isFile
            ? `<span class="file" title="${escapeAttribute(href)}">${this.parser.parseInline(tokens)}</span>`
            : escapeHtml(raw);
        },
      },
    });
  }

  html(markdown: string): string {
    const source = withVisibleControls(markdown).trimEnd();
    if (!OTHER_SYNTAX.test(source.replace(CODE_SPAN, 'x'))) return this.sentences(source);
    const html = isTooDeep(source) ? undefined : this.parsed(source);
    if (html === undefined) return `<p class="typed">${this.text.plain(source)}</p>`;
    const scrollable = html
      .replaceAll('<table>', '<div class="table" tabindex="0"><table>')
      .replaceAll('</table>', '</table></div>')
      .replace(/<th( [^>]*)?><\/th>/g, '<td></td>');
    const safe = sanitizeHtml(scrollable, SANITIZING);
    return safe.includes('[')
      ? safe.replace(/(?<=(?<!class="label")>)[^<]+/g, (between) => this.text.withLabels(between))
      : safe;
  }

  /** Most commentary is sentences with some code in them, which the parser would take ten times as long over. */
  private sentences(source: string): string {
    const html = this.text.plain(source.trim()).replace(CODE_SPAN, '<code>$1</code>');
    return `<p>${html.replace(/\n+/g, (breaks) => (breaks.length > 1 ? '</p><p>' : '<br>'))}</p>`;
  }

  private parsed(source: string): string | undefined {
    try {
      return this.marked.parse(source, { async: false });
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
}
