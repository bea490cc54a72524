// Runs one job on many threads, on every core when that pays.

import { availableParallelism } from 'node:os';
import path from 'node:path';
import { expected, ThreadreelError } from '../common/errors.js';
import { PACKAGE_ROOT } from '../common/package.js';
import type { Stores } from '../sources/codex/stores.js';
import { type Exported, type Job, runJob } from './job.js';
import { HomeSource } from './source.js';
import type { Target } from './sources.js';

export type Outcome = Exported | ThreadreelError;

export interface WorkerSetup {
  stores: Stores;
  job: Job;
}

/** An error loses its class on the way between threads. */
export type WorkerReply = { exported: Exported } | { problem: string };

/** A worker takes about as long to start and warm up as this many threads take to export. */
const THREADS_PER_WORKER = 12;
/** How far workers may run ahead of a slow thread. It bounds memory. */
const LOOKAHEAD_PER_WORKER = 4;

async function* inWorkers(setup: WorkerSetup, targets: Target[], count: number): AsyncGenerator<Outcome> {
  const { Tinypool } = await import('tinypool');
  const filename = path.join(PACKAGE_ROOT, 'dist', 'worker.js');
  const pool = new Tinypool({
    filename,
    workerData: setup,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: 2,
  });
  async function run(target: Target): Promise<Outcome> {
    // A thread without a rollout is read from a copy of a database, which each worker would make again.
    if (target.ref.files.length === 0) return runJob(target, setup.job).catch(expected);
    const reply: WorkerReply = await pool.run(target.ref.id);
    return 'problem' in reply ? new ThreadreelError(reply.problem) : reply.exported;
  }
  const ahead: Promise<Outcome>[] = [];
  try {
    for (const target of targets)
      if (ahead.push(run(target)) >= count * LOOKAHEAD_PER_WORKER) yield* ahead.splice(0, 1);
    yield* ahead;
  } finally {
    await Promise.allSettled([...ahead, pool.destroy()]);
  }
}

/** One outcome for each target, in order. */
export async function* runAll(
  targets: Target[],
  job: Job,
  onProgress?: (offset: number) => void,
): AsyncGenerator<Outcome> {
  const home = targets[0]?.source;
  const workers = Math.min(availableParallelism(), Math.floor(targets.length / THREADS_PER_WORKER));
  // Only the scan of a home can be shared with other threads.
  if (workers > 1 && home instanceof HomeSource && targets.every(({ source }) => source === home))
    yield* inWorkers({ stores: home.directory.stores, job }, targets, workers);
  else for (const target of targets) yield await runJob(target, job, onProgress).catch(expected);
}
