// A synthetic Codex home. The same arguments give the same rollout bytes.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCatalog } from './catalog.js';
import { int, reseed } from './random.js';
import { type Mode, Rollout } from './rollout.js';
import { turn } from './turn.js';
import { heading } from './words.js';

const SEED = 1;
const FIRST_START = Date.UTC(2026, 9, 5, 9);
const HOUR = 3_600_000;

/** Each thread begins about an hour after the one before. */
export function beginRollout(home: string, mode: Mode, index: number, size: number): Rollout {
  reseed(SEED, index);
  const rollout = new Rollout(home, mode, FIRST_START + index * HOUR + int(0, 3_000_000), size);
  // Most threads never get a name.
  if (index % 3 === 0) rollout.name = heading();
  rollout.writeHeader();
  return rollout;
}

function writeJsonLines(file: string, entries: object[]): void {
  writeFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}

/** One thread for each size in bytes. A rollout ends with a complete turn, so it runs a little over. */
export function writeHome(home: string, mode: Mode, sizes: number[]): Rollout[] {
  const rollouts = sizes.map((size, index) => {
    const rollout = beginRollout(home, mode, index, size);
    do turn(rollout);
    while (rollout.remaining > 0);
    rollout.close();
    return rollout;
  });
  const prompts = rollouts.flatMap(({ typed }) => typed).sort((a, b) => a.ts - b.ts);
  const names = rollouts
    .filter(({ name }) => name)
    .map(({ id, name, now }) => ({ id, thread_name: name, updated_at: new Date(now) }));
  writeJsonLines(join(home, 'history.jsonl'), prompts);
  writeJsonLines(join(home, 'session_index.jsonl'), names);
  writeCatalog(home, rollouts);
  return rollouts;
}
