// Writes a recording: home/, sqlite-home/ where there is one, truth.json and oracle/.

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { listFiles, write } from '../files.js';
import type { Recording } from '../recording.js';
import type { Truth } from '../truth.js';
import { rollouts, STORE_FOLDERS, TIMEZONE } from '../world/places.js';
import { blankPrompts } from './blank-prompts.js';
import { askOracle } from './oracle.js';

const STORES = [
  /^(archived_)?sessions\/.*\.jsonl(\.zst)?$/,
  /^(history\.jsonl|session_index\.jsonl|config\.toml)$/,
  /^(state|thread_history)_\d+\.sqlite(-wal|-shm)?$/,
];

/** Saving deletes the folder first, so a mistyped one must not get that far. */
export function assertReplaceable(outDir: string): void {
  if (existsSync(outDir) && readdirSync(outDir).length && !existsSync(path.join(outDir, 'truth.json')))
    throw new Error(`${outDir} holds something other than a recording. Name a new or empty folder.`);
}

function copyStores(outDir: string, live: boolean | undefined): void {
  for (const [name, place] of Object.entries(STORE_FOLDERS)) {
    for (const file of listFiles(place)) {
      const relative = path.relative(place, file);
      if (STORES.some((store) => store.test(relative))) write(path.join(outDir, name, relative), readFileSync(file));
    }
  }
  for (const file of listFiles(outDir)) {
    if (/^rollout-.*\.jsonl$/.test(path.basename(file))) blankPrompts(file);
    if (file.endsWith('.sqlite') && !live) execFileSync('sqlite3', [file, 'pragma wal_checkpoint(truncate)']);
  }
}

export async function save(recording: Recording, outDir: string): Promise<Truth> {
  const threads = recording.threads.flatMap((thread) => thread.truth() ?? []);
  if (!threads.length) throw new Error(`Codex ${recording.release} recorded no thread, so nothing was saved.`);
  const truth: Truth = { release: recording.release, timezone: TIMEZONE, threads };
  for (const file of rollouts())
    if (!threads.some(({ id }) => file.includes(id))) recording.report(`no truth for ${path.basename(file)}`);
  rmSync(outDir, { recursive: true, force: true });
  write(path.join(outDir, 'truth.json'), `${JSON.stringify(truth, null, 2)}\n`);
  copyStores(outDir, recording.options.live);
  await recording.closeWriters();
  if (recording.since(80)) await askOracle(recording.codex, outDir, threads);
  return truth;
}
