// Runs one job over the chosen threads, with progress. A thread that fails is named, and the rest go on.

import { setFlagsFromString } from 'node:v8';
import { expected, ThreadreelError, UsageError } from '../common/errors.js';
import { byteSize } from '../common/wording.js';
import type { StoredThread } from '../library/library.js';
import type { Preset } from '../model/replay.js';
import type { Exported, Job } from '../pipeline/job.js';
import { runAll } from '../pipeline/pool.js';
import { loadPolicy } from '../policy/rules/load.js';
import type { ReplayFlags } from './options.js';
import { fail, progress } from './terminal/print.js';
import { MOST_RECEIPTS } from './terminal/receipt.js';

/** Past this much of one thread, or this many threads, memory matters more than the last tenth of speed. */
const HUGE_THREAD_BYTES = 300e6;
const MANY_THREADS = 200;
let isFrugal = false;

/** Left alone, V8 lets a heap reach twice what it holds before it collects. */
function growHeapSlowly(): void {
  if (!isFrugal) setFlagsFromString('--heap-growing-percent=30');
  isFrugal = true;
}

export async function jobOf(flags: ReplayFlags, preset?: Preset): Promise<Omit<Job, 'format'>> {
  const { title, annotate: annotations, maxSize, edits } = flags;
  return { policy: await loadPolicy(flags, preset), title, annotations, maxSize, edits };
}

export async function forEachExport(
  threads: StoredThread[],
  job: Job,
  keep: (exported: Exported, thread: StoredThread) => Promise<void>,
): Promise<void> {
  if (threads.length > 1 && (job.title !== undefined || job.annotations))
    throw new UsageError('--title and --annotate go with one thread. Export the threads one by one.');
  if (threads.length > MANY_THREADS) growHeapSlowly();
  let done = 0;
  const place = (): string => (threads.length > 1 ? `Thread ${done + 1} of ${threads.length}` : 'Exporting');
  function onProgress(offset: number): void {
    if (offset > HUGE_THREAD_BYTES) growHeapSlowly();
    progress(() => `${place()}: ${byteSize(offset)} read…`);
  }
  const countsSuspects = threads.length <= MOST_RECEIPTS;
  for await (const outcome of runAll(threads, { ...job, countsSuspects }, onProgress)) {
    const thread = threads[done] as StoredThread;
    progress(() => `${place()}…`);
    const problem = outcome instanceof ThreadreelError ? outcome : await keep(outcome, thread).catch(expected);
    if (problem && threads.length === 1) throw problem;
    if (problem) fail(`${thread.id}: ${problem.message}`);
    done++;
  }
}
