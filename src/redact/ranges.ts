// "Only here": some occurrences of a text in one step. The text is no known value, and may stand elsewhere.

import { mergeSpans, type Scanned, type Span, scanned } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import type { Item } from '../model/thread.js';
import { TIES } from '../model/ties.js';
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
  function mark(value: Scanned, { within, isExtract, file }: Place<Scanned>): Scanned {
    // A step does not show its check's command a second time.
    const isShown = within?.holder === item && (!isExtract || file);
    const found = isShown ? mergeSpans(masks.find(value)) : [];
    const chosen = found.filter((span) => choose({ within: value, span }, index++));
    return chosen.length ? scanned(value.text, value.spans.concat(chosen)) : value;
  }
  return new Walk<Scanned, Scanned>({
    keepsKeys: true,
    image: (data) => data,
    text: (value, _, place) => mark(value, place),
  }).item(item, {});
}

/** `rules` are by the key of their step. In a step that quotes that one, every occurrence goes. */
export function withRanges(item: Item<Scanned>, rules: Map<string, RangeRule[]>): Item<Scanned> {
  let marked = item;
  for (const { text, occurrences } of rules.get(keyOf(item)) ?? [])
    marked = markOccurrences(marked, text, (_, index) => occurrences.includes(index));
  const quoted = new Set(item[TIES]?.quotes?.map(({ of }) => keyOf(of)));
  for (const { text } of [...quoted].flatMap((key) => rules.get(key) ?? []))
    marked = markOccurrences(marked, text, () => true);
  return marked;
}
