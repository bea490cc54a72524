// What a proof removed, and what it kept that a person should look at.

import { type Doubtful, type Removed, review } from '../review/doubts.js';
import { counted, type Suspect } from '../review/suspects/index.js';
import type { Proof } from './proof.js';

export type { Doubtful, Removed, Suspect };

export async function reviewOf(
  proof: Proof,
): Promise<{ suspects: Suspect[]; removed: Removed[]; doubtful: Doubtful[] }> {
  return { suspects: counted(await proof.suspects(), proof.texts), ...review(proof.texts) };
}
