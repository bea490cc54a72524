// What follows the conversation: changes by file, unresolved failures, figures, and what the export lacks.

import { present } from '../../common/lists.js';
import { NOT_RECORDED, plural } from '../../common/wording.js';
import { cutPhrase, maskedKinds, redactionPhrases } from '../../model/receipt.js';
import type { RedactionSummary } from '../../model/replay.js';
import type { Story, Table } from '../../model/story.js';
import { childrenOf } from '../../model/traverse.js';
import type { Fitting } from './bodies.js';
import { countsHtml } from './call-body.js';
import { contextChart, tokenCharts } from './charts.js';
import { failureRows } from './failures.js';
import { fileId } from './header.js';
import type { Html } from './html.js';
import type { Sheet } from './sheet.js';
import { fill } from './views.js';

const tableHtml = (table: Table): Html | undefined =>
  table.rows.length ? fill('table', { ...table, missing: NOT_RECORDED }) : undefined;

/** It holds no diff, only links. The page's script copies each from its step when a file is opened. */
function changesHtml({ story, text }: Sheet): Html {
  const names = new Map(story.turns.map(({ turn, name }) => [turn.number, name]));
  return fill('changes', {
    unnamed: story.unnamedWrites ? plural(story.unnamedWrites, 'command') : undefined,
    files: story.changes.map((changed, index) => ({
      id: fileId(index),
      path: text.plain(changed.path),
      words: changed.words,
      counts: countsHtml(changed.lines),
      edits: changed.edits.map(({ id, turn, place, file }) => ({
        id,
        turn,
        place,
        label: names.get(turn) ?? '',
        counts: countsHtml(file),
      })),
    })),
  });
}

function failuresHtml(sheet: Sheet): Html {
  const { failures, figures } = sheet.story;
  const resolved = figures.failures - figures.unresolved;
  return fill('failures', {
    rows: failureRows(
      sheet,
      failures.filter(({ isResolved }) => !isResolved),
    ),
    resolved: resolved ? plural(resolved, 'other failure') : undefined,
  });
}

function aboutHtml({ replay, tables }: Story): Html {
  const turns = replay.turns.filter(({ origin }) => origin !== 'inherited');
  return fill('about', {
    hasTurns: turns.length > 0,
    hasChildren: childrenOf(replay.turns).length > 0,
    tables: {
      totals: tableHtml(tables.totals),
      tokens: tableHtml(tables.tokens),
      context: tableHtml(tables.context),
      tools: tableHtml(tables.tools),
      times: tableHtml(tables.times),
    },
    tokenCharts: tokenCharts(turns),
    contextChart: contextChart(turns),
    settings: tables.settings.rows,
    missing: NOT_RECORDED,
  });
}

export function appendixHtml(sheet: Sheet): Html[] {
  const { story } = sheet;
  return present([
    (story.changes.length || story.unnamedWrites) && changesHtml(sheet),
    story.figures.unresolved && failuresHtml(sheet),
    aboutHtml(story),
  ]);
}

export function lacksHtml(redaction: RedactionSummary, notes: string[], { cut, packed }: Fitting): Html {
  const phrases = present([
    ...redactionPhrases(redaction).map((phrase, index) =>
      index === 0 && redaction.masked.length ? `${phrase}: ${maskedKinds(redaction)}` : phrase,
    ),
    cut.count && `${cutPhrase(cut)}; each cut is marked in place`,
    packed &&
      `${plural(packed, 'long body', 'long bodies')} packed: ` +
        `they open with JavaScript, and only this page’s own search finds them`,
  ]);
  return fill('lacks', { preset: redaction.preset, phrases, notes });
}
