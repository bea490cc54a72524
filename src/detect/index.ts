// Runs the built-in detectors over one text.

import type { Hints } from './detector.js';
import { ROWS } from './rows.js';
import { Runner } from './runner.js';
import type { Span } from './span.js';

const runners = new Map<boolean, Runner>();

/** `text` has had its colour codes and escapes undone. */
export function detect(text: string, hints: Hints, hidesTraces: boolean): Span[] {
  const runner = runners.get(hidesTraces) ?? new Runner(ROWS.filter(({ traces }) => hidesTraces || !traces));
  runners.set(hidesTraces, runner);
  return runner.run(text, hints);
}
