// Text as markup. The page's script runs this too, on packed bodies, so it builds their one `pre` without a template.

import { colouredRuns, type Run } from '../../common/colour.js';
import { escapeHtml } from '../escape.js';
import { diffRows } from './diff.js';
import { Html } from './html.js';

export type Colourer = (source: string) => Run[][] | undefined;

const TAGS = { '+': 'ins', '-': 'del', ' ': 'span' };
const NO_COLOUR: Colourer = () => undefined;

/** HTML drops a line break that comes right after the tag. */
const pre = (kind: string, html: string): Html =>
  new Html(`<pre class="${kind}" tabindex="0">${html.startsWith('\n') ? '\n' : ''}${html}</pre>`);

export class Markup {
  private readonly label: RegExp;

  /** `labels` is a pattern for what redaction and the size limit wrote into the text. */
  constructor(readonly labels: string) {
    this.label = new RegExp(labels, 'g');
  }

  /** `escaped` must hold no tag. */
  withLabels(escaped: string): string {
    return /[[⟦]/.test(escaped) ? escaped.replace(this.label, '<span class="label">$&</span>') : escaped;
  }

  plain(text: string): Html {
    return new Html(this.withLabels(escapeHtml(text)));
  }

  coloured(text: string): Html {
    return text.includes('\x1b') ? new Html(this.runs(colouredRuns(text))) : this.plain(text);
  }

  /** `kind` is the block's classes. It starts with `diff`, with `output`, or else names some code. */
  block(kind: string, text: string, colour = NO_COLOUR): Html {
    if (kind === 'diff') return this.diff(text, colour);
    if (!kind.startsWith('output'))
      return pre(
        kind,
        colour(text)
          ?.map((runs) => this.runs(runs))
          .join('\n') ?? this.plain(text).markup,
      );
    const { markup } = this.coloured(text.trimEnd());
    return pre(kind, kind.includes('tail') ? `<span>${markup}</span>` : markup);
  }

  private diff(diff: string, colour: Colourer): Html {
    const rows = diffRows(diff, colour);
    const lines = rows.map(({ sign, number, runs }) => {
      if (sign === 'note') return `<span class="note">${this.runs(runs)}\n</span>`;
      return `<${TAGS[sign]}${number ? ` data-n="${number}"` : ''}>${this.runs(runs)}\n</${TAGS[sign]}>`;
    });
    return pre(rows.some(({ number }) => number) ? 'diff numbered' : 'diff', lines.join(''));
  }

  private runs(runs: Run[]): string {
    let html = '';
    for (const { style, text } of runs) {
      const escaped = this.withLabels(escapeHtml(text));
      html += style ? `<span class="${style}">${escaped}</span>` : escaped;
    }
    return html;
  }
}
