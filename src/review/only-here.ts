// Finds which place in a step's source a selection on the page stands for. Markdown and diffs look different from
// their source, but the letters around the selection are the same.

import type { Scanned } from '../detect/span.js';
import { readLetters } from '../detect/text/letters.js';
import { withoutColour } from '../detect/text/view.js';
import type { Item } from '../model/thread.js';
import { markOccurrences } from '../redact/ranges.js';

const REACH = 400;

function lettersOf(coloured: string): string[] {
  const { text } = withoutColour(coloured);
  return [...readLetters(text, 0, text.length).letters];
}

function sharedStart(a: string[], b: string[]): number {
  const differsAt = a.findIndex((letter, index) => letter !== b[index]);
  return differsAt < 0 ? a.length : differsAt;
}

/** Places that cannot be told apart are all taken. */
export function occurrencesMeant(
  item: Item<Scanned>,
  selection: Record<'text' | 'before' | 'after', string>,
): number[] {
  const [before, after] = [lettersOf(selection.before).reverse(), lettersOf(selection.after)];
  const scores: number[] = [];
  markOccurrences(item, selection.text, ({ within: { text }, span: { start, end } }) => {
    const lead = lettersOf(text.slice(Math.max(0, start - REACH), start)).reverse();
    scores.push(sharedStart(before, lead) + sharedStart(after, lettersOf(text.slice(end, end + REACH))));
    return false;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return scores.flatMap((score, index) => (score === best ? index : []));
}
