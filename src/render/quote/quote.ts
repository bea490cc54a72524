// A piece of HTML to paste into a post. It is one line, so that Markdown takes all of it as HTML.

import { present } from '../../common/lists.js';
import { plural, ranges } from '../../common/wording.js';
import type { DrawOptions } from '../../model/formats.js';
import { cutPhrase, redactionPhrases } from '../../model/receipt.js';
import type { RedactionSummary } from '../../model/replay.js';
import type { Story } from '../../model/story.js';
import { Budget, bytesOf, Cutter, type Draft, fitText } from '../budget.js';
import { asset } from '../html/head.js';
import { Html, joined } from '../html/html.js';
import { Prose } from '../html/prose.js';
import { sheetOf } from '../html/sheet.js';
import { QuoteWriter } from './blocks.js';
import { withOnlySteps } from './choice.js';
import { fillQuote } from './views.js';

const LABEL = /\[[\w-]+-\d+\]/g;
const USUAL_BYTES = 10_000;
/** Characters for an output, and for a diff or a failure. The first pair that gives the usual size is taken. */
const CAPS: [output: number, diff: number][] = [
  [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY],
  [1500, 4000],
  [500, 1500],
  [0, 600],
];

/** A blank line would end the HTML, and a site's generator would read `{{`, `{%` and `{#` as its own. */
function inert({ markup }: Html): Html {
  const tight = markup.replace(/(<pre[\s\S]*?<\/pre>)|(?<=>)\n+(?=<|$)/g, '$1');
  return new Html(tight.replace(/[\n{]/g, (char) => `&#${char.charCodeAt(0)};`));
}

/** The other turns and the thread's settings are no part of a quote, so their counts would only puzzle. */
function within({ markup }: Html, redaction: RedactionSummary): RedactionSummary {
  const labels = [...new Set(markup.match(LABEL))];
  const masked = redaction.masked.map(({ kind }) => ({
    kind,
    count: labels.filter((label) => label.replace(/-\d+\]$/, '') === `[${kind}`).length,
  }));
  return { ...redaction, masked, leftOut: { ...redaction.leftOut, turns: 0, context: 0 }, pathsRewritten: 0 };
}

export async function draw(story: Story, { maxBytes, isSizeAsked, quote = {} }: DrawOptions): Promise<Draft> {
  const { replay, redaction, agent, warnings, notes } = story;
  const chosen = quote.steps && withOnlySteps(story, quote.steps);
  const turns = chosen ? [chosen.turn] : story.turns;
  const numbers = turns.map(({ turn }) => turn.number);
  const plain = sheetOf(story);
  // Syntax colour would double a quote's size.
  const sheet = { ...plain, prose: new Prose(plain.text, () => () => undefined) };
  function write(cutter: Cutter): string[] {
    const writer = new QuoteWriter(sheet, cutter, chosen !== undefined);
    const parts = turns.flatMap((turn, index) => writer.turn(turn, index === 0));
    const remarks = present([
      ...warnings.map((warning) => warning.replace(/\.$/, '')),
      chosen?.others && `${plural(chosen.others, 'other step')} left out`,
      ...redactionPhrases(within(joined(parts), redaction)),
      cutter.total.count && cutPhrase(cutter.total),
      notes.length && `${plural(notes.length, 'note')} on missing data`,
    ]);
    const html = fillQuote('quote', {
      style: new Html('\0'),
      parts,
      source:
        `${numbers.length === 1 ? 'Turn' : 'Turns'} ${ranges(numbers)} of ` +
        `${replay.thread.turnCount}, with ${agent.name}`,
      remarks: remarks.join('; '),
      address: quote.address && `${quote.address}#turn-${numbers[0] ?? 1}`,
    });
    return [`${inert(html).markup.replace('\0', () => asset('quote.css').code.markup)}\n`];
  }
  const { asRead } = sheet.prose;
  if (isSizeAsked) return { ...(await fitText(new Budget([replay]), maxBytes, write)), asRead };
  const drafts = CAPS.map(([output, diff]): Draft => {
    const cutter = new Cutter(output, diff);
    const pieces = write(cutter);
    return { pieces, bytes: bytesOf(pieces), cut: cutter.total, packed: 0, asRead };
  });
  // Steps that were chosen are there to be read.
  return drafts.find(({ bytes }) => bytes < USUAL_BYTES) ?? (drafts.at(chosen ? 1 : -1) as Draft);
}
