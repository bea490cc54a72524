// The first screen of a pull request's page, and the outline beside it.

import { present } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import type { Asked, PullRequestStory } from '../../model/pull-request-story.js';
import type { Fitting } from '../html/bodies.js';
import { countsHtml } from '../html/call-body.js';
import { checksHtml, noticeOf, outlineControls } from '../html/header.js';
import type { Html } from '../html/html.js';
import type { Markup } from '../html/markup.js';
import { excerptHtml } from '../html/typed.js';
import type { PullRequestViews } from './views.js';
import { colourOf, diffId, fillPullRequest } from './views.js';
import { askedText, largestFirst, NO_CHECKS, notFoundText, rangeFacts, writersText } from './wording.js';

const MOST_REQUESTS = 7;
const MOST_CHECKS = 4;

const requestsHtml = (requests: Asked[], text: Markup): Html =>
  fillPullRequest('requests', {
    rows: requests.map((asked) => ({
      ...asked,
      colour: colourOf(asked.thread),
      text: excerptHtml(askedText(asked), text),
    })),
  });

/** In hundredths of the bar. */
function sharesOf({ written, unshown }: PullRequestStory): PullRequestViews['header']['shares'] {
  const amounts = [...written, unshown.leftOut + unshown.notFound];
  const whole = amounts.reduce((total, each) => total + each);
  let from = 0;
  return amounts.flatMap((lines, index) => {
    const width = Math.round((1000 * lines) / whole) / 10;
    const share = {
      colour: colourOf(index < written.length ? index : undefined),
      from: Math.round(10 * from) / 10,
      width,
    };
    from += width;
    return lines ? share : [];
  });
}

function folded<Row>(
  rows: Row[],
  most: number,
  noun: string,
  draw: (some: Row[]) => Html,
): [Html, { text: string; rows: Html }?] {
  if (rows.length <= most + 1) return [draw(rows)];
  return [draw(rows.slice(0, most)), { text: plural(rows.length - most, noun), rows: draw(rows.slice(most)) }];
}

export function pullRequestHeader(story: PullRequestStory, text: Markup, fitting: Fitting): Html {
  const { pullRequest, files } = story;
  const [requests, moreRequests] = folded(
    largestFirst(story.requests, MOST_REQUESTS),
    MOST_REQUESTS,
    'smaller request',
    (some) => requestsHtml(some, text),
  );
  const [checks, moreChecks] = folded(story.checks, MOST_CHECKS, 'more check', (some) => checksHtml(some, text));
  const uncredited = files.findIndex(({ file }) => !file.folded && file.credited < file.added);
  return fillPullRequest('header', {
    title: text.plain(pullRequest.title),
    facts: rangeFacts(story).map((fact) => text.plain(fact)),
    counts: countsHtml(story.total),
    threads: plural(story.stories.length, 'thread'),
    requests,
    moreRequests,
    shares: sharesOf(story),
    writers: writersText(story).join(' · '),
    notFound: uncredited < 0 ? undefined : { text: notFoundText(story), id: diffId(uncredited) },
    checks: story.checks.length ? checks : NO_CHECKS,
    moreChecks,
    subjects: present(pullRequest.commits.subjects.split('\n')).map((subject) => text.plain(subject)),
    notice: noticeOf(story.redaction, story.notes, fitting),
    warnings: story.warnings,
  });
}

export function pullRequestOutline({ files, stories }: PullRequestStory): Html {
  return fillPullRequest('outline', {
    ...outlineControls(),
    files: files.map(({ file }, index) => ({
      id: diffId(index),
      path: file.path,
      figure: file.folded ? 'folded' : countsHtml(file),
    })),
    threads: stories.map(({ prefix, replay, figures }, index) => ({
      id: `${prefix}start`,
      colour: colourOf(index),
      title: replay.thread.title,
      turns: figures.turns,
    })),
  });
}
