// Where a text still stands in what would be published.

import { mergeSpans, type Span } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import type { Found } from '../model/preview.js';
import type { Place } from '../model/walk.js';
import type { Shown } from '../redact/mask.js';
import type { Masks } from '../redact/masks.js';

const MOST_PLACES = 5000;
const MOST_SPELLINGS = 50;

function keysOf({ within }: Place<unknown>): string[] {
  return within ? [...keysOf({ within: within.outer }), keyOf(within.holder)] : [];
}

/** The finds of `masks` in a text, without those that a label has taken. */
export function standingIn({ source, replaced }: Shown, masks: Masks): Span[] {
  const spans = masks.find(source);
  if (spans.length === 0) return spans;
  let next = 0;
  return mergeSpans(spans).filter(({ start, end }) => {
    while ((replaced[next]?.span.end ?? Infinity) <= start) next++;
    const label = replaced[next]?.span;
    return !label || label.start > start || label.end < end;
  });
}

export const spellingOf = ({ source }: Shown, { start, end }: Span): string => source.text.slice(start, end);

/** The finds of `masks` or, without any, the places of the label `text`. */
export function findIn(texts: Shown[], text: string, masks: Masks | undefined): Found {
  const spellings = new Set<string>();
  const places = new Map<string, string[]>();
  let count = 0;
  for (const shown of texts) {
    const found = masks
      ? standingIn(shown, masks).map((span) => spellingOf(shown, span))
      : shown.replaced.flatMap(({ label }) => (label === text ? label : []));
    if (found.length === 0) continue;
    count += found.length;
    for (const spelling of found) if (spellings.size < MOST_SPELLINGS) spellings.add(spelling);
    const keys = keysOf(shown.place);
    if (places.size < MOST_PLACES) places.set(keys.join(), keys);
  }
  return {
    count,
    spellings: [...spellings],
    places: [...places.values()].sort((a, b) => Math.sign(b.length) - Math.sign(a.length)),
  };
}
