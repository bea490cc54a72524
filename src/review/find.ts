// Where a text still stands in what would be published.

import { mergeSpans, type Scanned, type Span } from '../detect/span.js';
import type { Proof } from '../editor/proof.js';
import type { Found } from '../editor/protocol.js';
import type { Place } from '../model/walk.js';
import { ruleOf } from '../policy/edits/apply.js';
import { keyOf } from '../policy/edits/spots.js';
import type { Masks } from '../redact/masks.js';
import type { Shown } from '../redact/shown.js';

const MOST_PLACES = 5000;
const MOST_SPELLINGS = 50;

function keysOf({ within }: Place<Scanned>): string[] {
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

/** In every spelling that a mask would take. A label is found as it stands. */
export function find({ texts, values, reading }: Proof, text: string): Found {
  const masks = values.has(text) ? undefined : reading.masks.of([ruleOf({ text })])[0];
  const [spellings, places] = [new Set<string>(), new Map<string, string[]>()];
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
