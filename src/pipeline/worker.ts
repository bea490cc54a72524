// A worker thread of the pool. It takes thread ids, and answers each in turn.

import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { runJob } from './job.js';
import { expected, type WorkerReply, type WorkerSetup } from './pool.js';
import { Sources } from './sources.js';

const { options, stores, job }: WorkerSetup = workerData;
const port = parentPort as MessagePort;
const sources = new Sources(options, stores);
const directory = await sources.home();

for await (const [id] of on(port, 'message')) {
  const ref = directory.threads.get(id) ?? { id, files: [] };
  const reply: WorkerReply = await runJob(sources, { ref, directory }, job).then(
    (exported) => ({ exported }),
    (error) => ({ problem: expected(error).message }),
  );
  port.postMessage(reply);
}
