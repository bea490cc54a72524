// Turns a replay's text into markup: as typed, as a terminal showed it, or as highlighted code.

import { CUT_MARKER } from '../../model/cut.js';
import type { Replay } from '../../model/replay.js';
import { escapeHtml } from '../escape.js';
import { hasControls, playOutput, type Run } from '../terminal.js';
import { Highlighter } from './highlight.js';

/** HTML drops a line break that comes right after the tag. */
export const pre = (kind: string, html: string): string =>
  `<pre class="${kind}" tabindex="0">${html.startsWith('\n') ? '\n' : ''}${html}</pre>`;

export class PageText {
  readonly highlighter = new Highlighter();
  private readonly label: RegExp;

  /** Only the kinds that were masked in this thread count as labels. */
  constructor({ redaction }: Replay) {
    const kinds = redaction.masked.map(({ kind }) => kind.replace(/[^\w-]/g, ''));
    this.label = new RegExp(
      `\\[(?:${kinds.length ? `(?:${kinds.join('|')})-\\d+|` : ''}[a-z]+ stripped)\\]|${CUT_MARKER.source}`,
      'g',
    );
  }

  /** `html` must hold no attribute with a thread's text in it. */
  withLabels(html: string): string {
    return html.includes('[') ? html.replace(this.label, '<span class="label">$&</span>') : html;
  }

  plain(text: string): string {
    return this.withLabels(escapeHtml(text));
  }

  runs(runs: Run[]): string {
    return runs
      .map(({ style, text }) => (style ? `<span class="${style}">${this.plain(text)}</span>` : this.plain(text)))
      .join('');
  }

  terminal(output: string): string {
    return hasControls(output) ? this.runs(playOutput(output)) : this.plain(output);
  }

  code(source: string, language: string | undefined): string {
    const lines = this.highlighter.lines(source, language);
    return lines ? lines.map((runs) => this.runs(runs)).join('\n') : this.plain(source);
  }
}
