// The places in a replay where a mask would still take something.

import { scanned } from '../detect/span.js';
import type { Replaced } from '../redact/labels.js';
import type { Shown } from '../redact/mask.js';
import { Masks } from '../redact/masks.js';

export interface Occurrence {
  within: Shown;
  spelling: string;
  /** It is not the middle of a longer word. */
  isWord: boolean;
}

/** `tax` is a word of `TaxRate` and of `tax_rate`, and not of `syntax`. */
const isBoundary = (text: string, at: number): boolean =>
  !/^(?:\p{Ll}\p{Ll}|\p{Lu}\p{Lu}|\p{Lu}\p{Ll})$/u.test(text.slice(Math.max(0, at - 1), at + 1));

/** For each of `words`, in one pass. */
export function occurrencesIn(texts: Shown[], words: string[]): Occurrence[][] {
  const masks = new Masks(words.map((text, index) => ({ rule: String(index), kind: 'masked', text })));
  const found = words.map((): Occurrence[] => []);
  for (const within of words.length ? texts : []) {
    const { text, replaced } = within;
    let [last, label] = [-1, 0];
    // A text is searched as it stands and with its escapes undone, so a place can be found twice.
    for (const { start, end, rule } of masks.find(scanned(text)).sort((a, b) => a.start - b.start)) {
      const endOf = (each: Replaced | undefined): number => (each ? each.at + each.label.length : Infinity);
      while (endOf(replaced[label]) <= start) label++;
      if (start === last || (replaced[label]?.at ?? Infinity) < end) continue;
      last = start;
      const isWord = isBoundary(text, start) && isBoundary(text, end);
      found[Number(rule)]?.push({ within, spelling: text.slice(start, end), isWord });
    }
  }
  return found;
}
