// The text of a pull request: what was asked, what changed, and what was checked.

import { present } from '../../common/lists.js';
import { plural, shortLine } from '../../common/wording.js';
import type { PullRequestStory } from '../../model/pull-request-story.js';
import { redactionPhrases } from '../../model/receipt.js';
import { type Draft, uncut } from '../budget.js';
import { countsText } from '../counts.js';
import { CHECK_MARKS, LONGEST_SUMMARY, section, shortened } from '../markdown/summary.js';
import { code } from '../markdown/syntax.js';
import { askedText, largestFirst, NO_CHECKS, notFoundText, rangeFacts, writersText } from './wording.js';

const MOST_ROWS = 16;
const ROW_LENGTH = { least: 40, more: 15 };

function write(story: PullRequestStory, most: number): string {
  const { pullRequest, requests, files, checks, total, stories } = story;
  const limit = ROW_LENGTH.least + ROW_LENGTH.more * most;
  const rows = <Row>(all: Row[], noun: string, line: (row: Row) => string): string[] =>
    present([...all.slice(0, most).map(line), all.length > most && plural(all.length - most, `more ${noun}`)]);
  const largest = files.toSorted(
    (a, b) =>
      Number(!b.file.folded) - Number(!a.file.folded) || b.file.added + b.file.removed - a.file.added - a.file.removed,
  );
  const facts = [...rangeFacts(story), countsText(total), plural(stories.length, 'thread')];
  const writers = present([...writersText(story), notFoundText(story)]);
  const foot = present([
    'Made with threadreel. Which thread wrote a line is inferred from its patches',
    ...redactionPhrases(story.redaction),
    story.notes.length && `${plural(story.notes.length, 'note')} on missing or unreadable data`,
  ]);
  const blocks = present([
    `### ${shortened(pullRequest.title, limit).replace(/#$/, '\\#')}`,
    facts.map((fact) => shortened(fact, limit)).join(' · '),
    ...story.warnings.map((warning) => `> [!WARNING]\n> ${warning}`),
    section(
      'Asked',
      rows(
        largestFirst(requests, most),
        'request',
        (asked) => `${shortened(askedText(asked), limit)} *(${asked.size})*`,
      ),
    ),
    writers.length && `**Added lines:** ${writers.join(' · ')}`,
    section(
      'Changed',
      rows(largest, 'file', ({ file, words }) =>
        present([code(shortLine(file.path, limit)), countsText(file), words && `(${shortened(words, limit)})`]).join(
          ' ',
        ),
      ),
    ),
    section(
      'Checks',
      rows(
        checks,
        'check',
        ({ result, command, words }) => `${CHECK_MARKS[result]} ${code(shortLine(command, limit))} ${words}`,
      ),
    ) || `**Checks:** ${NO_CHECKS}`,
    `<sub>${foot.join('; ')}.</sub>`,
  ]);
  return `${blocks.join('\n\n')}\n`;
}

export function draw(story: PullRequestStory): Draft {
  let most = MOST_ROWS;
  while (most > 0 && write(story, most).length > LONGEST_SUMMARY) most--;
  return uncut(write(story, most));
}
