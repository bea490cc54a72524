// A thread whose screenshots are repeated by every compaction, which is how real rollouts reach gigabytes.

import { compact } from './context.js';
import { beginRollout } from './home.js';
import { imageUrl } from './images.js';
import type { Fields, Mode } from './rollout.js';
import { turn } from './turn.js';

const IMAGES_PER_LINE = 30;

export function writeImageThread(home: string, mode: Mode, size: number, lineSize: number): void {
  const rollout = beginRollout(home, mode, 0, size);
  const screenshots: Fields[] = [];
  for (let total = 0; total < lineSize; ) {
    const url = imageUrl(lineSize / IMAGES_PER_LINE);
    turn(rollout, [url]);
    screenshots.push({ type: 'message', role: 'user', content: [{ type: 'input_image', image_url: url }] });
    total += url.length;
  }
  while (rollout.remaining > 0) {
    compact(rollout, screenshots);
    turn(rollout, []);
  }
  rollout.close();
}
