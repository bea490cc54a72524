import { ensured, present } from '../../common/lists.js';
import type { Failure } from '../../model/story.js';
import type { Html } from './html.js';
import type { Sheet } from './sheet.js';
import { fill } from './views.js';

/** A row for each failure, with its reason. Those of one turn that would read the same share a row. */
export function failureRows({ story, text }: Sheet, failures: Failure[], most = Number.POSITIVE_INFINITY): Html {
  const names = new Map(story.turns.map(({ turn, name }) => [turn.number, name]));
  const alike = new Map<string, { failure: Failure; count: number }>();
  for (const failure of failures) {
    const { turn, subject, word, reason } = failure;
    ensured(alike, JSON.stringify([turn, subject, word, reason]), () => ({ failure, count: 0 })).count++;
  }
  const rows = [...alike.values()]
    .slice(-most)
    .map(({ failure: { id, turn, subject, word, reason, isResolved }, count }) => ({
      id,
      place: names.get(turn) ?? '',
      subject: text.plain(subject),
      words: present([word, count > 1 && `${count} times`, isResolved && 'resolved later']).join(', '),
      reason: reason ? text.plain(reason) : undefined,
    }));
  return fill('failure-rows', { rows });
}
