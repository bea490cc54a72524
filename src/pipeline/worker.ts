// A worker thread of the pool. It is given thread ids, and shares the main thread's scan of the home.

import { workerData } from 'node:worker_threads';
import { expected } from '../common/errors.js';
import { sourceOf } from '../sources/index.js';
import type { StoredThread } from '../sources/source.js';
import { runJob } from './job.js';
import type { WorkerReply, WorkerSetup } from './pool.js';

// tinypool puts data of its own first.
const [, { agent, home, job }]: [unknown, WorkerSetup] = workerData;
const revived = sourceOf(agent).revive?.(home);

export default function exportThread(id: string): Promise<WorkerReply> {
  return runJob(revived?.get(id) as StoredThread, job).then(
    (exported) => ({ exported }),
    (error) => ({ problem: expected(error).message }),
  );
}
