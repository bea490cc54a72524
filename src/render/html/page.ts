import { plural } from '../../common/wording.js';
import type { DrawOptions } from '../../model/formats.js';
import type { Story } from '../../model/story.js';
import { Budget, bytesOf, type Draft } from '../budget.js';
import { appendixHtml, lacksHtml } from './appendix.js';
import type { Fitting } from './bodies.js';
import { documentHead } from './head.js';
import { headerHtml, outlineHtml } from './header.js';
import { type Html, joined } from './html.js';
import { type Sheet, sheetOf } from './sheet.js';
import { dividerHtml, turnHtml } from './turns.js';
import { fill } from './views.js';

/** In a longer page, the browser lays out only the turns in view. */
export const SHORT_PAGE_TURNS = 12;
/** No real figures are written with more characters than these. */
export const WIDEST: Fitting = { cut: { count: 999_999_999, bytes: 999e9 }, packed: 999_999_999 };

/** A piece for each turn, with what lies between: turns left out, idle time, the fork point. */
export function conversationHtml(sheet: Sheet): Html[] {
  const { turns, gapAtEnd } = sheet.story;
  const gap = (text: string | undefined): Html | undefined =>
    text ? dividerHtml(sheet, { kind: 'gap', text }) : undefined;
  const pieces = turns.map((turn) => joined([gap(turn.gap), turnHtml(sheet, turn)]));
  const inherited = turns.findLastIndex(({ turn }) => turn.origin === 'inherited') + 1;
  if (inherited) {
    const fold = { count: plural(inherited, 'turn'), isOpen: inherited === turns.length };
    pieces.splice(inherited, 0, fill('inherited', { ...fold, part: 'end' }));
    pieces.unshift(fill('inherited', { ...fold, part: 'start' }));
  }
  return [...pieces, joined([gap(gapAtEnd)])];
}

export async function draw(story: Story, options: DrawOptions): Promise<Draft> {
  const { replay, description } = story;
  const sheet = { ...sheetOf(story), focus: options.report?.focus };
  const turns = conversationHtml(sheet);
  const head = documentHead({ title: replay.thread.title, description, address: options.links?.address }, 'replay');
  const outline = outlineHtml(story);
  const appendix = appendixHtml(sheet);
  const isLong = story.turns.length > SHORT_PAGE_TURNS;
  const focus = sheet.focus
    ? (story.failures.find(({ turn }) => turn === sheet.focus)?.id ?? `turn-${sheet.focus}`)
    : options.startAt;
  // The notices say what the budget did, so they are written last.
  const frame = (fitting: Fitting): [string, string] => [
    joined([
      head,
      fill('page-start', {
        outline,
        header: headerHtml(sheet, fitting, options),
        labels: sheet.text.labels,
        turnCount: replay.thread.turnCount,
        isLong,
        focus,
      }),
    ]).markup,
    fill('page-end', {
      appendix: [...appendix, lacksHtml(replay.redaction, story.notes, fitting)],
      player: story.turns.length ? fill('player', { isStill: story.turns.length === 1 }) : undefined,
    }).markup,
  ];
  const filled = await sheet.bodies.fill(turns, options.maxBytes - bytesOf(frame(WIDEST)), new Budget([replay]));
  const [start, end] = frame(filled);
  return {
    ...filled,
    pieces: [start, ...filled.pieces, end],
    bytes: filled.bytes + bytesOf([start, end]),
    asRead: sheet.prose.asRead,
  };
}
