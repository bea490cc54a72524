// What was said: prompts, answers, findings and notices.

import { plural } from '../../common/wording.js';
import { KEY } from '../../model/keys.js';
import type { Answer, Commentary, NoticeBlock, PlacedFinding, PromptBlock, StoryTurn } from '../../model/story.js';
import { imagesHtml } from './call-body.js';
import type { Html } from './html.js';
import type { Sheet } from './sheet.js';
import { linesTaken, typedHtml } from './typed.js';
import { fill } from './views.js';

const SENDERS = { agent: 'from an agent', automation: 'written by a program', voice: 'spoken' };
/** The style shows eight lines. Folding away fewer than two more would save nothing. */
const FOLDED_FROM_LINES = 11;

/** `heads` is the turn whose heading this prompt carries. A later prompt steered the turn while it ran. */
export function promptHtml(sheet: Sheet, { item, time }: PromptBlock, heads: StoryTurn | undefined): Html {
  const typed = item.text.trimEnd();
  const { length } = typed.split('\n');
  const more = length >= FOLDED_FROM_LINES ? `Show all ${plural(length, 'line')}` : 'Show all';
  return fill('prompt', {
    key: item[KEY],
    name: heads?.name ?? 'While it worked',
    anchor: heads?.id,
    sender: item.sender && SENDERS[item.sender],
    agent: sheet.story.agent.name,
    contextLeftOut: heads?.contextLeftOut ?? '',
    time,
    text: typedHtml(typed, sheet.text),
    more: linesTaken(typed) >= FOLDED_FROM_LINES ? more : undefined,
    attachments: (item.attachments ?? []).map((name) => sheet.text.plain(name)),
    images: imagesHtml(sheet, item.images),
  });
}

function findingHtml({ text, prose }: Sheet, { priority, title, place, body }: PlacedFinding): Html {
  return fill('finding', {
    priority,
    title: text.plain(title.replace(`[P${priority}] `, '')),
    place: place ? text.plain(place) : undefined,
    body: prose.html(body),
  });
}

export const saidHtml = (sheet: Sheet, { markdown, findings }: Answer | Commentary): Html[] => [
  sheet.prose.html(markdown),
  ...findings.map((finding) => findingHtml(sheet, finding)),
];

/** `ends` is the turn whose figures this answer carries. */
export function answerHtml(sheet: Sheet, answer: Answer, ends: StoryTurn | undefined): Html {
  return fill('answer', {
    id: ends?.answerId,
    key: answer.item[KEY],
    name: answer.name,
    figures: ends?.footnote,
    verdict: answer.verdict ? sheet.text.plain(answer.verdict) : undefined,
    source: answer.findings.length ? undefined : answer.markdown,
    body: saidHtml(sheet, answer),
  });
}

export function noticeHtml(
  { text, prose }: Sheet,
  { item, kind, name, text: words }: NoticeBlock,
  id: string | undefined,
): Html {
  const body = kind === 'error' ? fill('typed', { text: text.coloured(words) }) : prose.html(words);
  return fill('notice', { id, key: item[KEY], kind: kind === 'error' ? 'error failed' : kind, name, body });
}
