import { existsSync, utimesSync } from 'node:fs';
import { blankPrompts } from '../output/blank-prompts.js';
import type { Recording } from '../recording.js';
import type { Thread } from '../thread.js';
import { until } from '../until.js';
import { Rpc } from '../writers/rpc.js';

const MONTH_MS = 30 * 86_400_000;

/** Ages a rollout and lets Codex compress it. Prompts are blanked first, so the .zst is Codex's own output. */
export async function compress(recording: Recording, thread: Thread): Promise<void> {
  await recording.closeWriters();
  const file = thread.rolloutPath();
  const lastMonth = new Date(Date.now() - MONTH_MS);
  blankPrompts(file);
  utimesSync(file, lastMonth, lastMonth);
  const rpc = new Rpc(recording.codex, { 'features.local_thread_store_compression': true });
  try {
    await rpc.initialize();
    await until('the compressed rollout', () => existsSync(`${file}.zst`) && !existsSync(file), 15_000);
  } finally {
    await rpc.close();
  }
}
