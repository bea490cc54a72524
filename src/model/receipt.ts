// What an export left out, in the words that the page, the Markdown and the terminal share.

import { byteSize, plural } from '../common/wording.js';
import type { RedactionSummary } from './replay.js';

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
