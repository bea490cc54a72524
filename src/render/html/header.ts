// The top of the page with its overview, and the outline beside it.

import { present } from '../../common/lists.js';
import { grouped, plural, shortLine, withoutLinks } from '../../common/wording.js';
import type { DrawOptions } from '../../model/formats.js';
import { cutPhrase, redactionPhrases } from '../../model/receipt.js';
import type { RedactionSummary } from '../../model/replay.js';
import type { Check, Excerpt, Story } from '../../model/story.js';
import type { Fitting } from './bodies.js';
import { countsHtml, totalHtml } from './call-body.js';
import { failureRows } from './failures.js';
import type { Html } from './html.js';
import type { Markup } from './markup.js';
import type { Sheet } from './sheet.js';
import { excerptHtml } from './typed.js';
import type { OutlineControls } from './views.js';
import { fill, type Views } from './views.js';

const OUTLINE_LINE = 80;
const MOST_REPORTED_FAILURES = 3;

export const fileId = (index: number): string => `file-${index + 1}`;

function relatives({ replay: { thread } }: Story, { links }: DrawOptions): Views['header']['relatives'] {
  const origin = thread.parentId ? 'Started by another thread' : thread.forkedFromId && 'Forked from another thread';
  const children = links?.children.map(({ href, isFork }, index, all) => ({
    href,
    text: `${isFork ? 'Fork' : 'Sub-agent'}${all.length > 1 ? ` ${index + 1}` : ''}`,
  }));
  return [...(origin ? [{ text: origin, href: links?.parent }] : []), ...(children ?? [])];
}

export const checksHtml = (checks: Check[], text: Markup): Html =>
  fill('checks', { checks: checks.map((check) => ({ ...check, command: text.plain(check.command) })) });

function overviewHtml(sheet: Sheet, { report }: DrawOptions): Html | undefined {
  const { story, text } = sheet;
  const { asked, ending, lastAnswer, changed, otherFiles, checks, earlierChecks } = story.overview;
  const named: [string, Excerpt | undefined][] = [
    ['Asked', asked],
    ['Ended', ending],
    ['Last answer', lastAnswer],
  ];
  const excerpts = named.flatMap(([name, each]) =>
    each ? { ...each, name, isBad: each === ending, text: excerptHtml(each.text, text) } : [],
  );
  const failures = report
    ? story.failures.filter(({ isResolved, turn }) => (report.focus ? turn === report.focus : !isResolved))
    : [];
  if (failures.length === 0 && (story.length === 'brief' || excerpts.length + changed.length + checks.length === 0))
    return undefined;
  return fill('overview', {
    failures: failures.length ? failureRows(sheet, failures, MOST_REPORTED_FAILURES) : undefined,
    excerpts,
    files: changed.map((file) => ({
      id: fileId(story.changes.indexOf(file)),
      path: text.plain(file.path),
      edits: file.words,
      counts: countsHtml(file.lines),
    })),
    otherFiles: otherFiles && { text: plural(otherFiles.count, 'more file'), counts: totalHtml(otherFiles) },
    checks: checks.length ? checksHtml(checks, text) : undefined,
    earlier: earlierChecks.length
      ? {
          text: plural(earlierChecks.length, 'earlier check'),
          failed: earlierChecks.filter(({ result }) => result === 'failed').length,
          checks: checksHtml(earlierChecks, text),
        }
      : undefined,
    unresolved: story.figures.unresolved ? plural(story.figures.unresolved, 'unresolved failure') : undefined,
  });
}

export function noticeOf(redaction: RedactionSummary, notes: string[], { cut, packed }: Fitting): string {
  const phrases = present([
    ...redactionPhrases(redaction),
    cut.count && cutPhrase(cut),
    packed && `${plural(packed, 'long body', 'long bodies')} packed`,
    notes.length && `${plural(notes.length, 'note')} on missing or unreadable data`,
  ]);
  return phrases.join('; ');
}

export function headerHtml(sheet: Sheet, fitting: Fitting, options: DrawOptions): Html {
  const { story, text } = sheet;
  return fill('header', {
    index: options.links?.index,
    title: text.plain(story.replay.thread.title),
    facts: story.mainFacts.map((fact) => text.plain(fact)),
    relatives: relatives(story, options),
    warnings: story.warnings,
    overview: overviewHtml(sheet, options),
    notice: noticeOf(story.redaction, story.notes, fitting),
  });
}

export const outlineControls = (): OutlineControls => ({
  search: fill('outline-search', {}),
  foot: fill('outline-foot', {}),
});

export function outlineHtml({ turns, changes, figures, tables }: Story): Html {
  const hasOwnTurns = tables.times.rows.length;
  return fill('outline', {
    ...outlineControls(),
    turns: turns.map(({ turn, day, headline, filesChanged, unresolved, doubts, isGone }) => ({
      number: turn.number,
      day,
      origin: turn.origin,
      label: present([turn.origin !== 'own' && !isGone && turn.origin, doubts]).join(' · '),
      text: headline.replaceAll('`', ''),
      files: filesChanged ? plural(filesChanged, 'file') : undefined,
      failed: unresolved ? `${unresolved} failed` : undefined,
      remarks: (turn.annotations ?? []).map((remark) =>
        shortLine(withoutLinks(remark).replace(/[*`]/g, ''), OUTLINE_LINE),
      ),
    })),
    sections: present([
      changes.length && { id: 'files', name: 'Changes', figure: plural(changes.length, 'file') },
      figures.unresolved && { id: 'failures', name: 'Unresolved failures', figure: grouped(figures.unresolved) },
      hasOwnTurns && { id: 'tokens', name: 'Tokens and context' },
      { id: 'settings', name: 'Settings and sources' },
    ]),
  });
}
