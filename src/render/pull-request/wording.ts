// Phrases that a pull request's page and its summary share.

import { present } from '../../common/lists.js';
import { grouped, plural } from '../../common/wording.js';
import type { Asked, PullRequestStory } from '../../model/pull-request-story.js';

export const askedText = ({ text, after }: Asked): string => (after ? `“${text}”, after: ${after}` : text);

export const notFoundText = ({ unshown }: PullRequestStory): string =>
  unshown.notFound ? `no thread found for ${grouped(unshown.notFound)}` : '';

/** Without the lines for which no thread was found. */
export const writersText = ({ writers, unshown }: PullRequestStory): string[] =>
  present([
    ...writers,
    unshown.leftOut && `${grouped(unshown.leftOut)} from turns that are left out`,
    unshown.generated && `${grouped(unshown.generated)} generated`,
  ]);

export const rangeFacts = ({ pullRequest: { range, commits, files } }: PullRequestStory): string[] => [
  range,
  plural(commits.count, 'commit'),
  plural(files.length, 'file'),
];

export const NO_CHECKS = 'The turns shown ran no test, build or linter.';

/** The `most` that led to the most lines, and then the others. Each part keeps its order. */
export function largestFirst(requests: Asked[], most: number): Asked[] {
  const main = new Set(
    requests.toSorted((a, b) => b.lines - a.lines).slice(0, requests.length > most + 1 ? most : undefined),
  );
  return [...requests.filter((asked) => main.has(asked)), ...requests.filter((asked) => !main.has(asked))];
}
