// What an export left out, in the words that the page, the Markdown and the terminal share.

import { sum, tally } from '../common/lists.js';
import { byteSize, plural } from '../common/wording.js';
import type { Clean, RedactionSummary } from './replay.js';

/** What the size limit took. */
export interface CutTotal {
  count: number;
  bytes: number;
}

const STRIPPED_NOUNS = {
  prompts: ['prompt'],
  replies: ['reply', 'replies'],
  reasoning: ['reasoning summary', 'reasoning summaries'],
  commands: ['command'],
  outputs: ['output'],
  patches: ['patch', 'patches'],
  reads: ['read'],
} as const;
const LEFT_OUT_NOUNS = {
  turns: 'turn',
  steps: 'early step',
  chosenSteps: 'step',
  undone: 'undone turn',
  images: 'image',
  context: 'context block',
};

export const maskedKinds = ({ masked }: RedactionSummary): string =>
  masked.map(({ kind, count }) => `${count} × ${kind}`).join(', ');

export function redactionPhrases(summary: RedactionSummary): string[] {
  const masked = summary.masked.reduce((sum, { count }) => sum + count, 0);
  const stripped = Object.entries(STRIPPED_NOUNS).flatMap(([kind, [one, many]]) => {
    const count = summary.stripped[kind as keyof typeof STRIPPED_NOUNS];
    return count ? plural(count, one, many) : [];
  });
  const leftOut = Object.entries(LEFT_OUT_NOUNS).flatMap(([kind, noun]) => {
    const count = summary.leftOut[kind as keyof typeof LEFT_OUT_NOUNS];
    return count ? plural(count, noun) : [];
  });
  return [
    masked ? `${plural(masked, 'value')} masked` : '',
    summary.pathsRewritten ? `${plural(summary.pathsRewritten, 'path')} rewritten` : '',
    stripped.length ? `${stripped.join(', ')} stripped` : '',
    leftOut.length ? `${leftOut.join(', ')} left out` : '',
    summary.uncheckedImages ? `${plural(summary.uncheckedImages, 'image')} included unchecked` : '',
  ].filter(Boolean);
}

export const cutPhrase = ({ count, bytes }: CutTotal): string =>
  `${byteSize(bytes)} cut from ${plural(count, 'long output')} to fit the size limit`;

function summed<Key extends string>(all: Partial<Record<Key, number>>[]): Record<Key, number> {
  const counts = new Map<string, number>();
  for (const each of all) for (const [key, count] of Object.entries(each)) tally(counts, key, Number(count ?? 0));
  return Object.fromEntries(counts) as Record<Key, number>;
}

/** Of several threads in one file, which share a preset. */
export function summedRedaction(all: [RedactionSummary, ...RedactionSummary[]]): RedactionSummary {
  const masked = new Map<Clean, number>();
  for (const { kind, count } of all.flatMap((each) => each.masked)) tally(masked, kind, count);
  return {
    ...all[0],
    masked: [...masked].map(([kind, count]) => ({ kind, count })).sort((a, b) => b.count - a.count),
    pathsRewritten: sum(all.map((each) => each.pathsRewritten)),
    stripped: summed(all.map((each) => each.stripped)),
    leftOut: summed(all.map((each) => each.leftOut)),
    uncheckedImages: sum(all.map((each) => each.uncheckedImages)),
  };
}
