// The slow part of the editor's work: a thread, read and scanned once, for any number of changes.

import { statSync } from 'node:fs';
import type { Scanned } from '../detect/span.js';
import type { Thread } from '../model/thread.js';
import { DEFAULT_MAX_BYTES } from '../pipeline/job.js';
import { holdFor, readMaterial } from '../pipeline/load.js';
import type { Target } from '../pipeline/sources.js';
import { type Layer, withRulesOf } from '../policy/edits/apply.js';
import { type Found, spotsOf } from '../policy/edits/spots.js';
import { relatedLayers } from '../policy/layers.js';
import { type Policy, scanTerms } from '../policy/policy.js';
import { MaskCache } from '../redact/mask-cache.js';
import { type Scan, scanThread } from '../redact/scan.js';
import { Scanner } from '../redact/scanner.js';

export interface Reading extends Scan {
  target: Target;
  /** Before the scan. */
  source: Thread<string>;
  spots: Map<string, Found<Scanned>>;
  masks: MaskCache;
  /** It serves every policy with these terms, for as long as the files have this stamp. */
  terms: string;
  stamp: string;
}

export const termsOf = (policy: Policy): string => `${scanTerms(policy)} ${policy.include}`;

export function stampOf({ ref }: Target): string {
  const stats = ref.files.map(({ path, bytes }) => (bytes ? undefined : statSync(path, { throwIfNoEntry: false })));
  return stats.map((each) => `${each?.size} ${each?.mtimeMs}`).join();
}

/** `related` are the edits of other threads, which are known only once this one has been read. */
export async function read(target: Target, base: Policy, own: Layer[], related: Layer[] = []): Promise<Reading> {
  const [policy, stamp] = [withRulesOf([...own, ...related], base), stampOf(target)];
  const scanner = new Scanner(policy);
  const hold = holdFor(DEFAULT_MAX_BYTES, scanner, policy);
  const material = await readMaterial(target, {
    onCall: (call) => hold.add(call),
    images: policy.include.includes('images'),
  });
  const others = await relatedLayers(material.thread, target.source);
  if (termsOf(withRulesOf([...own, ...others], base)) !== termsOf(policy)) return read(target, base, own, others);
  const scan = scanThread(material, policy, scanner, hold);
  const [spots, masks] = [spotsOf(scan.thread), new MaskCache()];
  return { ...scan, target, source: material.thread, spots, masks, terms: termsOf(policy), stamp };
}
