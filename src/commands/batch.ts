// Runs one job over the chosen threads, with progress. A thread that fails is named, and the rest go on.

import { expected, ThreadreelError, UsageError } from '../common/errors.js';
import { byteSize } from '../common/wording.js';
import type { Preset } from '../model/replay.js';
import type { Exported, Job } from '../pipeline/job.js';
import { runAll } from '../pipeline/pool.js';
import type { Target } from '../pipeline/sources.js';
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
  if (!isFrugal) process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=30');
  isFrugal = true;
}

export async function jobOf(flags: ReplayFlags, preset?: Preset): Promise<Omit<Job, 'format'>> {
  const { title, annotate: annotations, maxSize, edits } = flags;
  return { policy: await loadPolicy(flags, preset), title, annotations, maxSize, edits };
}

export async function forEachExport(
  targets: Target[],
  job: Job,
  keep: (exported: Exported, target: Target) => Promise<void>,
): Promise<void> {
  if (targets.length > 1 && (job.title !== undefined || job.annotations))
    throw new UsageError('--title and --annotate go with one thread. Export the threads one by one.');
  if (targets.length > MANY_THREADS) growHeapSlowly();
  let done = 0;
  const place = (): string => (targets.length > 1 ? `Thread ${done + 1} of ${targets.length}` : 'Exporting');
  function onProgress(offset: number): void {
    if (offset > HUGE_THREAD_BYTES) growHeapSlowly();
    progress(() => `${place()}: ${byteSize(offset)} read…`);
  }
  const countsSuspects = targets.length <= MOST_RECEIPTS;
  for await (const outcome of runAll(targets, { ...job, countsSuspects }, onProgress)) {
    const target = targets[done] as Target;
    progress(() => `${place()}…`);
    const problem = outcome instanceof ThreadreelError ? outcome : await keep(outcome, target).catch(expected);
    if (problem && targets.length === 1) throw problem;
    if (problem) fail(`${target.ref.id}: ${problem.message}`);
    done++;
  }
}
