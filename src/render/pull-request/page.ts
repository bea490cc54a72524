// A pull request's page: the first screen, the diff with its prompts, and the conversations.

import { present } from '../../common/lists.js';
import { shortLine } from '../../common/wording.js';
import type { DrawOptions } from '../../model/formats.js';
import type { DiffPart, PullRequestStory, ToldFile } from '../../model/pull-request-story.js';
import { Budget, bytesOf, type Draft } from '../budget.js';
import { lacksHtml } from '../html/appendix.js';
import type { Fitting } from '../html/bodies.js';
import { countsHtml } from '../html/call-body.js';
import { documentHead } from '../html/head.js';
import { languageOfFile } from '../html/highlight.js';
import { type Html, joined } from '../html/html.js';
import { conversationHtml, WIDEST } from '../html/page.js';
import { sheetOf, Tools } from '../html/sheet.js';
import { excerptHtml } from '../html/typed.js';
import { fill } from '../html/views.js';
import { pullRequestHeader, pullRequestOutline } from './header.js';
import type { PullRequestViews } from './views.js';
import { colourOf, diffId, fillPullRequest } from './views.js';
import { askedText, rangeFacts } from './wording.js';

/** A longer diff starts folded. */
const MOST_OPEN_LINES = 1500;
/** Beside fewer rows, a prompt has room for one line. */
const ROWS_FOR_PROMPT = 5;
const LONGEST_PROMPT = 220;

function whyOf(
  { run, asked, id }: DiffPart,
  { stories }: PullRequestStory,
  { text }: Tools,
): PullRequestViews['part']['why'] {
  if (!run) return undefined;
  if (!asked) return { text: text.plain(run.leftOut ? 'From a turn that is left out' : 'No thread found') };
  return {
    text: excerptHtml(shortLine(askedText(asked), LONGEST_PROMPT), text),
    id,
    turn: `Turn ${asked.turn}`,
    remark: present([stories[asked.thread]?.agent.name, run.match === 'reformatted' && run.match]).join(' · '),
  };
}

function fileHtml({ file, words, parts }: ToldFile, index: number, story: PullRequestStory, tools: Tools): Html {
  const { text, bodies } = tools;
  const colour = tools.colourFor(languageOfFile(file.path));
  const partHtml = (part: DiffPart): Html =>
    fillPullRequest('part', {
      colour: colourOf(part.asked?.thread),
      isShort: part.diff.split('\n', ROWS_FOR_PROMPT).length < ROWS_FOR_PROMPT,
      why: whyOf(part, story, tools),
      diff: bodies.slot({ kind: 'diff', text: (cutter) => cutter.diff(part).text, colour }),
    });
  return fillPullRequest('file', {
    id: diffId(index),
    path: text.plain(file.path),
    words: text.plain(present([words, file.stripped?.includes('diff') && file.diff]).join(' ')),
    counts: countsHtml(file),
    isOpen: file.change !== 'delete' && file.added + file.removed <= MOST_OPEN_LINES,
    parts: parts.map(partHtml),
  });
}

function conversationsHtml({ stories }: PullRequestStory, tools: Tools): Html[] {
  return stories.flatMap((story, index) => [
    fillPullRequest('thread', {
      id: `${story.prefix}start`,
      colour: colourOf(index),
      title: tools.text.plain(story.replay.thread.title),
      facts: tools.text.plain([story.agent.name, ...story.mainFacts].join(' · ')),
      warnings: story.warnings,
    }),
    ...conversationHtml(sheetOf({ ...story, length: 'long' }, tools)),
  ]);
}

export async function draw(story: PullRequestStory, { maxBytes }: DrawOptions): Promise<Draft> {
  const { pullRequest, files, redaction, notes } = story;
  const tools = new Tools(redaction.masked);
  const body = [...files.map((file, index) => fileHtml(file, index, story, tools)), ...conversationsHtml(story, tools)];
  const description = `${rangeFacts(story).slice(1).join(', ')}, with the prompts that led to them.`;
  const head = documentHead({ title: pullRequest.title, description }, 'pull-request');
  const outline = pullRequestOutline(story);
  function frame(fitting: Fitting): [string, string] {
    const header = pullRequestHeader(story, tools.text, fitting);
    const start = fill('page-start', { outline, header, labels: tools.text.labels, turnCount: 0, isLong: true });
    const end = fill('page-end', {
      appendix: [lacksHtml(redaction, notes, fitting)],
      player: fill('player', { isStill: true }),
    });
    return [joined([head, start]).markup, end.markup];
  }
  const budget = new Budget(
    pullRequest.threads,
    files.flatMap(({ parts }) => parts.map(({ diff }) => diff)),
  );
  const filled = await tools.bodies.fill(body, maxBytes - bytesOf(frame(WIDEST)), budget);
  const [start, end] = frame(filled);
  return {
    ...filled,
    pieces: [start, ...filled.pieces, end],
    bytes: filled.bytes + bytesOf([start, end]),
    asRead: tools.prose.asRead,
  };
}
