// Finds which place in a step's source a selection on the page stands for. Markdown and diffs look different from
// their source, but the letters around the selection are the same.

import type { Scanned } from '../detect/span.js';
import { readLetters } from '../detect/text/letters.js';
import { withoutColour } from '../detect/text/view.js';
import type { Item } from '../model/thread.js';
import type { Occurrence } from '../redact/ranges.js';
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

/** Where a link's target begins, if the text before ends inside one. A reader sees it only as a tooltip. */
const IN_TARGET = /\]\([^()\s]*(?: [^()\s]+){0,8}$/;
const TARGET = /\]\((?:[^()\n]|\([^()\n]{0,80}\))*\)/g;

/** Places that cannot be told apart are all taken. A link's name takes the same words in its target along. */
export function occurrencesMeant(
  item: Item<Scanned>,
  selection: Record<'text' | 'before' | 'after', string>,
): number[] {
  const before = lettersOf(selection.before).reverse();
  const after = lettersOf(selection.after);
  const scores: number[] = [];
  let previous: Occurrence | undefined;
  markOccurrences(item, selection.text, (occurrence) => {
    const { within, span } = occurrence;
    const lead = within.text.slice(Math.max(0, span.start - REACH), span.start);
    const rest = within.text.slice(span.end, span.end + REACH);
    const scoreOf = (read: (text: string) => string): number =>
      sharedStart(before, lettersOf(read(lead)).reverse()) + sharedStart(after, lettersOf(read(rest)));
    const between = previous?.within === within ? within.text.slice(previous.span.end, span.start) : '[';
    const isOfLastLink = IN_TARGET.test(lead) && !/[[\n]/.test(between);
    scores.push(
      isOfLastLink
        ? (scores.at(-1) ?? 0)
        : Math.max(
            scoreOf(String),
            scoreOf((text) => text.replace(TARGET, ']')),
          ),
    );
    previous = occurrence;
    return false;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return scores.flatMap((score, index) => (score === best ? index : []));
}
