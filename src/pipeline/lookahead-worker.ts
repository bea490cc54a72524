// The other side of lookahead.ts.

import { parentPort, workerData } from 'node:worker_threads';
import { detect } from '../detect/index.js';
import { asShown } from '../detect/text/shown-text.js';
import { withoutColour, withoutEscapes } from '../detect/text/view.js';
import type { Batch } from './lookahead.js';

const hidesTraces: boolean = workerData;

parentPort?.on('message', (batch: Batch | undefined) => {
  if (!batch) return parentPort?.close();
  const { texts, verdicts } = batch;
  for (const [place, { text, role, hints }] of texts.entries()) {
    const decoded = withoutEscapes(withoutColour(asShown(text, role)));
    if (detect(decoded.text, hints, hidesTraces).length === 0) Atomics.store(verdicts, place, 1);
  }
  Atomics.store(verdicts, texts.length, 1);
});
