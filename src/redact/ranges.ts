// "Only here": some occurrences of a text in one step. The text is no known value, and may stand elsewhere.

import { mergeSpans, type Scanned, type Span, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import type { Item } from '../model/thread.js';
import { type Place, Walk } from '../model/walk.js';
import type { RangeRule } from '../policy/policy.js';
import { Masks } from './masks.js';

export const ONLY_HERE = 'only here';

export interface Occurrence {
  within: Scanned;
  span: Span;
}

/** A copy of the item, in which `choose` has said for each occurrence in its own texts whether it is masked. */
export function markOccurrences(
  item: Item<Scanned>,
  text: string,
  choose: (occurrence: Occurrence, index: number) => boolean,
): Item<Scanned> {
  const masks = new Masks([{ rule: ONLY_HERE, kind: 'masked', text }]);
  let index = 0;
  function mark(value: Scanned, { within }: Place<Scanned>): Scanned {
    const found = within?.holder === item ? mergeSpans(masks.find(value)) : [];
    const chosen = found.filter((span) => choose({ within: value, span }, index++));
    return chosen.length ? scanned(value.text, value.spans.concat(chosen)) : value;
  }
  return new Walk<Scanned, Scanned>({
    keepsKeys: true,
    image: (data) => data,
    text: (value, _, place) => mark(value, place),
  }).item(item, {});
}

/** A script repeats what its calls were given and what they printed, so there every occurrence goes. */
export function withRanges<Kind extends Item<Scanned>>(item: Kind, rules: RangeRule[]): Kind {
  const nested = item.kind === 'call' && item.action === 'script' ? (item.calls ?? []) : [];
  let marked: Item<Scanned> = item;
  for (const { step, text, occurrences } of rules) {
    if (step === item[KEY]) marked = markOccurrences(marked, text, (_, index) => occurrences.includes(index));
    else if (nested.some((call) => call[KEY] === step)) marked = markOccurrences(marked, text, () => true);
  }
  return marked as Kind;
}
