// What a page leaves out. The manifest has it as data. For a page of 0.2.0 or before, it is read from the page's words.

import { stricter } from '../model/presets.js';
import { PRESETS } from '../model/replay.js';
import type { SitePage } from '../pipeline/job.js';
import type { Omissions } from './manifest.js';

/** The kinds of label that the first release made by itself. Its manifests do not say which are the user's. */
const FIRST_KINDS = new RegExp(
  '-(?:key|token|secret)$|^(?:account|address|branch|commit|cookie|credentials|email|embedded-file|host|ip|jwt|key|' +
    'login|name|password|password-hash|query|repository|secret|thread-id|token|user|webhook)$',
);

/** How those releases begin the name of each thing that they count. */
const EARLY_NOUNS = {
  prompts: 'prompt',
  replies: 'repl',
  reasoning: 'reasoning',
  commands: 'command',
  outputs: 'output',
  patches: 'patch',
  reads: 'read',
  turns: 'turn',
  chosenSteps: 'step',
  undone: 'undone',
  images: 'image',
  context: 'context',
};

/** From a line such as "1 turn, 3 context blocks left out". */
function countsIn(notes: string, verb: string): Record<string, number> {
  const [, list = ''] = new RegExp(`<li>([^<]*) ${verb}\\.</li>`).exec(notes) ?? [];
  const counts = Object.entries(EARLY_NOUNS).flatMap(([kind, noun]) => {
    const count = new RegExp(String.raw`(\d[\d,]*) ${noun}`).exec(list)?.[1];
    return count ? [[kind, Number(count.replaceAll(',', ''))]] : [];
  });
  return Object.fromEntries(counts);
}

/**
 * A thread's text is escaped, and its markup loses its ids and classes, so these patterns match only the page's own.
 */
export function earlyOmissions(html: string, userLabels: string[] | undefined): Omissions {
  const start = html.lastIndexOf('<ul class="notes">');
  const notes = html.slice(start, html.indexOf('</ul>', start));
  const labels = [...notes.matchAll(/\d × ([\w-]+)/g)].map(([, kind = '']) => kind);
  return {
    preset: PRESETS.find((preset) => notes.includes(`preset <code>${preset}<`)) ?? 'outline',
    turns: [...html.matchAll(/<div class="turn [^"]*" id="turn-(\d+)"/g)].map(([, number]) => Number(number)),
    isClosed: false,
    stripped: countsIn(notes, 'stripped'),
    leftOut: countsIn(notes, 'left out'),
    labels: labels.filter((kind) => userLabels?.includes(kind) ?? !FIRST_KINDS.test(kind)),
    notes: html.split('<div class="annotation">').length - 1,
  };
}

export function omissionsOf({
  redaction: { preset, stripped, leftOut, masked },
  turns,
  choices,
  notes,
}: SitePage): Omissions {
  const own = new Set([...choices.mask.map(({ as }) => as ?? 'masked'), ...choices.maskHere.map(() => 'masked')]);
  return {
    preset,
    turns,
    isClosed: choices.only !== undefined,
    stripped,
    leftOut,
    labels: masked.flatMap(({ kind }) => (own.has(kind) ? kind : [])),
    notes,
  };
}

/** Beyond what the default preset of a site removes. */
export function hasRemovals({ preset, isClosed, stripped, leftOut, labels }: Omissions): boolean {
  const counts = [labels.length, leftOut.turns, leftOut.chosenSteps, ...Object.values(stripped)];
  return isClosed || stricter('publish', preset) !== 'publish' || counts.some(Boolean);
}
