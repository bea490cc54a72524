// A synthetic Codex home. The same arguments give the same rollout bytes.

import { reseed } from './random.js';
import { type Mode, Rollout } from './rollout.js';
import { turn } from './turn.js';

/** Raise it with any change to what is generated, so that a kept folder does not serve the old inputs. */
export const GENERATOR_VERSION = 2;

const FIRST_START = Date.UTC(2026, 9, 5, 9);
const HOUR = 3_600_000;

/** One thread for each size in bytes, an hour apart. A rollout ends with a complete turn, so it runs a little over. */
export function writeHome(home: string, mode: Mode, sizes: number[], remote?: string): Rollout[] {
  return sizes.map((size, index) => {
    reseed(index);
    const rollout = new Rollout(home, mode, FIRST_START + index * HOUR, size, remote);
    turn(rollout, index === 0);
    while (rollout.remaining > 0) turn(rollout, false);
    rollout.close();
    return rollout;
  });
}
