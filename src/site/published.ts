// Reads what a page of any release leaves out, from the page itself.

import { PRESETS, type Preset } from '../model/replay.js';
import { htmlTexts } from '../pipeline/pages.js';

export interface Published {
  preset: Preset;
  /** The numbers of the turns that it shows, and how many it leaves out. */
  turns: Set<number>;
  /** By the page's own words for a kind, such as `outputs` or `context blocks`. */
  stripped: Map<string, number>;
  leftOut: Map<string, number>;
  labelKinds: string[];
  notes: number;
  text(): string;
}

const SINGULAR_ENDINGS: [RegExp, string][] = [
  [/y$/, 'ies'],
  [/ch$/, 'ches'],
  [/(?<!s)$/, 's'],
];

const inPlural = (noun: string): string =>
  SINGULAR_ENDINGS.reduce((word, [end, many]) => word.replace(end, many), noun);

/** From a line such as "1 turn, 3 context blocks left out". */
function countsIn(notes: string, verb: string): Map<string, number> {
  const [, list = ''] = new RegExp(`<li>([^<]*) ${verb}\\.</li>`).exec(notes) ?? [];
  const counts = [...list.matchAll(/(\d[\d,]*) ([a-z ]+)/g)];
  return new Map(counts.map(([, count = '', noun = '']) => [inPlural(noun), Number(count.replaceAll(',', ''))]));
}

/**
 * A thread's text is escaped, and its markup loses its ids and classes, so these patterns match only the page's own.
 */
export function readPublished(html: string): Published {
  const start = html.lastIndexOf('<ul class="notes">');
  const notes = html.slice(start, html.indexOf('</ul>', start));
  return {
    preset: PRESETS.find((preset) => notes.includes(`preset <code>${preset}<`)) ?? 'outline',
    turns: new Set([...html.matchAll(/<div class="turn [^"]*" id="turn-(\d+)"/g)].map(([, number]) => Number(number))),
    stripped: countsIn(notes, 'stripped'),
    leftOut: countsIn(notes, 'left out'),
    labelKinds: [...notes.matchAll(/\d × ([\w-]+)/g)].map(([, kind = '']) => kind),
    notes: html.split('<div class="annotation">').length - 1,
    text: () => [...htmlTexts(html)].join('\n'),
  };
}
