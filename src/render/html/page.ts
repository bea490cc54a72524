import type { Replay } from '../../model/replay.js';
import { Budget, bytesOf, type Draft } from '../budget.js';
import { siteEntry } from '../site-entry.js';
import { aboutHtml, lacksHtml } from './about.js';
import { Page } from './context.js';
import { conversationHtml } from './conversation.js';
import { headerHtml, outlineHtml, type SiteLinks } from './header.js';
import { documentHead, fill } from './templates.js';

/** In a longer page, the browser lays out only the turns in view. */
const SHORT_PAGE_TURNS = 12;
/** No real figures are written with more characters than these. */
const WIDEST_FIGURES = { cut: { count: 999_999_999, bytes: 999e9 }, packed: 999_999_999 };

export function drawPage(replay: Replay, maxBytes: number, links: SiteLinks | undefined): Draft {
  const page = new Page(replay);
  const turns = conversationHtml(page);
  const files = page.files.rows();
  const { title, description } = siteEntry(replay);
  const opening = documentHead(title, description, 'player') + outlineHtml(page, files);
  const about = (files.length ? fill('files', { files }) : '') + aboutHtml(replay);
  // The notices say what the budget did, so they are written last.
  const frame = (figures: typeof WIDEST_FIGURES): [string, string] => [
    opening +
      fill('page-start', {
        headerHtml: headerHtml(page, files.length, figures, links),
        labels: page.text.labels,
        isLong: replay.turns.length > SHORT_PAGE_TURNS,
      }),
    fill('page-end', {
      aboutHtml: about + lacksHtml(replay, figures),
      playerHtml: replay.turns.length ? fill('player', {}) : '',
    }),
  ];
  const filled = page.bodies.fill(turns, maxBytes - bytesOf(frame(WIDEST_FIGURES)), new Budget(replay));
  const [start, end] = frame({ cut: filled.cut, packed: filled.packed.length });
  return { ...filled, pieces: [start, ...filled.pieces, end], bytes: filled.bytes + bytesOf([start, end]) };
}
