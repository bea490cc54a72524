// Replaces spans with labels. One value keeps one label, and a label tells nothing of its value.

import { mergeSpans, type Span } from '../detect/span.js';
import { colourCodesIn } from '../detect/text/view.js';
import { labelOf } from '../model/markers.js';

export interface Replaced {
  span: Span;
  label: string;
  /** Where the label starts in the masked text. */
  at: number;
}

/** What a replaced stretch leaves behind: its colours, a diff's lines, and the Markdown marks that pair with others. */
function structureIn(inside: string, { group, value }: Span, isDiff: boolean): string {
  const marks = group === 'rule' && !/[*`]/.test(value) ? inside.replace(/[^*`]+/g, '') : '';
  const lines = isDiff ? (inside.match(/\n[-+ ]?/g)?.join('') ?? '') : '';
  return colourCodesIn(inside) + marks + lines;
}

export class Labels {
  private readonly byValue = new Map<string, { kind: string; number: number }>();
  private readonly counts = new Map<string, number>();

  /** The owner is user 1, so other people's homes start at 2. */
  constructor(login: string | undefined) {
    this.numbered('user', (login ?? '').toLowerCase());
  }

  of({ kind, value, group, replacement }: Pick<Span, 'kind' | 'value' | 'group' | 'replacement'>): {
    label: string;
    kind: string;
  } {
    if (replacement !== undefined) return { label: replacement, kind };
    const entry = this.numbered(
      kind === 'home' ? 'user' : kind,
      group === 'secret' ? value.slice(0, 2000) : value.toLowerCase(),
    );
    if (kind === 'home')
      return { label: entry.kind === 'user' && entry.number === 1 ? '~' : `/home/user-${entry.number}`, kind };
    return { label: labelOf(entry.kind, entry.number), kind: entry.kind };
  }

  replace(text: string, spans: Span[], isDiff: boolean): { text: string; replaced: Replaced[] } {
    if (spans.length === 0) return { text, replaced: [] };
    const replaced: Replaced[] = [];
    const pieces: string[] = [];
    let [from, length] = [0, 0];
    for (const span of mergeSpans(spans)) {
      const { label, kind } = this.of(span);
      const inside = text.slice(span.start, span.end);
      const piece = text.slice(from, span.start) + label + structureIn(inside, span, isDiff);
      replaced.push({ span: { ...span, kind }, label, at: length + span.start - from });
      pieces.push(piece);
      length += piece.length;
      from = span.end;
    }
    pieces.push(text.slice(from));
    return { text: pieces.join(''), replaced };
  }

  private numbered(kind: string, value: string): { kind: string; number: number } {
    let entry = this.byValue.get(value);
    if (!entry) {
      entry = { kind, number: (this.counts.get(kind) ?? 0) + 1 };
      this.counts.set(kind, entry.number);
      this.byValue.set([...value].join(''), entry);
    }
    return entry;
  }
}
