// Runs one job on many threads, on every core when that pays.

import { availableParallelism } from 'node:os';
import path from 'node:path';
import { expected, ThreadreelError } from '../common/errors.js';
import { PACKAGE_ROOT } from '../common/package.js';
import type { StoredThread } from '../sources/source.js';
import { type Exported, type Job, runJob } from './job.js';

export type Outcome = Exported | ThreadreelError;

export interface WorkerSetup {
  agent: string;
  /** From `Home.share`. */
  home: unknown;
  job: Job;
}

/** An error loses its class on the way between threads. */
export type WorkerReply = { exported: Exported } | { problem: string };

/** A worker takes about as long to start and warm up as this many threads take to export. */
const THREADS_PER_WORKER = 12;
/** How far workers may run ahead of a slow thread. It bounds memory. */
const LOOKAHEAD_PER_WORKER = 4;

async function* inWorkers(setup: WorkerSetup, threads: StoredThread[], count: number): AsyncGenerator<Outcome> {
  const { Tinypool } = await import('tinypool');
  const filename = path.join(PACKAGE_ROOT, 'dist', 'worker.js');
  const pool = new Tinypool({
    filename,
    workerData: setup,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: 2,
  });
  async function run(thread: StoredThread): Promise<Outcome> {
    if (!thread.isShareable) return runJob(thread, setup.job).catch(expected);
    const reply: WorkerReply = await pool.run(thread.id);
    return 'problem' in reply ? new ThreadreelError(reply.problem) : reply.exported;
  }
  const ahead: Promise<Outcome>[] = [];
  try {
    for (const thread of threads) {
      ahead.push(run(thread));
      if (ahead.length >= count * LOOKAHEAD_PER_WORKER) yield* ahead.splice(0, 1);
    }
    yield* ahead;
  } finally {
    await Promise.allSettled([...ahead, pool.destroy()]);
  }
}

/** One outcome for each thread, in order. */
export async function* runAll(
  threads: StoredThread[],
  job: Job,
  onProgress?: (offset: number) => void,
): AsyncGenerator<Outcome> {
  const shareable = threads.filter((thread) => thread.isShareable);
  const home = shareable[0]?.home;
  const workers = Math.min(availableParallelism(), Math.floor(shareable.length / THREADS_PER_WORKER));
  if (workers > 1 && home?.share && shareable.every((thread) => thread.home === home))
    yield* inWorkers({ agent: home.agent.id, home: home.share(), job }, threads, workers);
  else for (const thread of threads) yield await runJob(thread, job, onProgress).catch(expected);
}
