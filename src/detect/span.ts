import type { View } from './text/view.js';

/** A stretch of text to be replaced. */
export interface Span {
  start: number;
  end: number;
  /** Names the label, as in `[github-token-1]`. */
  kind: string;
  /** The detector or rule that found it. */
  rule: string;
  group: Group;
  /** With its colour codes and escapes undone. */
  value: string;
  /** Stands in for the label. */
  replacement?: string;
}

export type Group = 'secret' | 'identity' | 'path' | 'rule' | 'strip';

/** Overlapping spans become one, so that each stretch is replaced once. The one that starts first names it. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end)
      merged[merged.length - 1] = { ...(last.replacement ? span : last), start: last.start, end: span.end };
  }
  return merged;
}

/** Moves spans from a view's offsets to those of its text. */
export function inSource(spans: Span[], view: View): Span[] {
  for (const span of spans) [span.start, span.end] = [view.source(span.start), view.source(span.end, true)];
  return spans;
}

/** A settled text, with what is to be masked in it. */
export interface Scanned {
  text: string;
  spans: readonly Span[];
  /** How many values were known when their places were last added. */
  knowledge?: number;
}

const NO_SPANS: readonly Span[] = [];

export const scanned = (text: string, spans: readonly Span[] = NO_SPANS): Scanned => ({
  text,
  spans: spans.length ? spans : NO_SPANS,
});

/** A value that was found, apart from its place. */
export type Finding = Pick<Span, 'value' | 'kind' | 'rule' | 'group'>;
