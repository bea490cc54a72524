// While a large thread is read, a worker looks through its outputs and diffs on another core. It only reports which
// hold nothing to mask. The scan never waits for it and looks through all others itself, so the result is the same.

import { availableParallelism } from 'node:os';
import path from 'node:path';
import { isMainThread, Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../common/package.js';
import { TextMemo } from '../common/text-memo.js';
import type { Hints } from '../detect/detector.js';
import type { PresetRow } from '../model/presets.js';
import type { Call } from '../model/thread.js';
import type { Role } from '../model/walk.js';
import { circumstancesOf, hintsFor } from '../redact/hints.js';
import { SETTLED_AFTER } from '../redact/output-hold.js';
import type { Stored } from '../redact/scanner.js';

export interface Batch {
  texts: (Stored & { hints: Hints })[];
  /** The worker writes 1 for each text that is clear, and then 1 in the last place. */
  verdicts: Uint8Array;
}

/** In characters. With less text than this, a worker would still be warming up when the scan ends. */
const WORTH_A_WORKER = 3e6;
const BATCH = 500_000;
/** It bounds memory when the worker is slower than the reading. */
const MOST_WAITING = 32;

export class Lookahead {
  private readonly recent: Call<string>[] = [];
  private readonly sent = new TextMemo<{ circumstances: string; verdicts: Uint8Array; place: number }>();
  private waiting: Uint8Array[] = [];
  private texts: Batch['texts'] = [];
  private length = 0;
  private worker?: Worker;

  constructor(private readonly preset: PresetRow) {}

  add(call: Call<string>): void {
    if (!this.preset.detects || !isMainThread) return;
    const settled = this.recent.push(call) > SETTLED_AFTER / 2 ? this.recent.shift() : undefined;
    if (!settled) return;
    this.queue(settled.output, 'output', { call: settled });
    for (const file of settled.files ?? []) this.queue(file.diff, 'patch', { file });
    if (this.length >= (this.worker ? BATCH : WORTH_A_WORKER)) this.send();
  }

  /** Each text is answered once, and then let go. */
  readonly isClear = ({ text, role }: Stored, hints: Hints): boolean => {
    const found = this.worker && this.sent.get(text);
    if (!found) return false;
    this.sent.delete(text);
    return found.circumstances === circumstancesOf(role, hints) && Atomics.load(found.verdicts, found.place) === 1;
  };

  /** The worker ends once it has read what it was sent. */
  close(): void {
    this.worker?.postMessage(undefined);
  }

  private queue(text: string | undefined, role: Role, place: Parameters<typeof hintsFor>[1]): void {
    if (!text) return;
    this.texts.push({ text, role, hints: hintsFor(role, place, '') ?? {} });
    this.length += text.length;
  }

  private send(): void {
    const { texts } = this;
    [this.texts, this.length] = [[], 0];
    this.waiting = this.waiting.filter((verdicts) => Atomics.load(verdicts, verdicts.length - 1) === 0);
    if (this.waiting.length >= MOST_WAITING || availableParallelism() < 2) return;
    const verdicts = new Uint8Array(new SharedArrayBuffer(texts.length + 1));
    for (const [place, { text, role, hints }] of texts.entries())
      this.sent.set(text, { circumstances: circumstancesOf(role, hints), verdicts, place });
    this.waiting.push(verdicts);
    this.worker ??= this.start();
    this.worker.postMessage({ texts, verdicts } satisfies Batch);
  }

  private start(): Worker {
    const file = path.join(PACKAGE_ROOT, 'dist', 'lookahead.js');
    const worker = new Worker(file, {
      workerData: this.preset.hidesTraces,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    // Without its answers, the scan only takes longer.
    worker.on('error', () => {}).unref();
    return worker;
  }
}
