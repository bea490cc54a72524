// The first of the three calls: threads, read, interpreted and scanned.

import { ensured } from '../common/lists.js';
import type { Material, Origin } from '../model/material.js';
import type { Call, Thread } from '../model/thread.js';
import type { Relatives } from '../policy/layers.js';
import type { Policy } from '../policy/policy.js';
import { scanTerms } from '../policy/policy.js';
import { MaskCache } from '../redact/mask-cache.js';
import { Masks } from '../redact/masks.js';
import { holdFor, OutputHold } from '../redact/output-hold.js';
import { Scan } from '../redact/scan.js';
import { Scanner } from '../redact/scanner.js';
import type { Home, StoredThread } from '../sources/source.js';
import { teach } from './lessons.js';
import { interpreted } from './material.js';

export interface OpenOptions {
  /** The size that the file must meet. Output that could never fit is cut while it is read. */
  maxBytes: number;
  /** Hears how many bytes of a file have been read. */
  onProgress?(offset: number): void;
}

/** Every export of a batch asks about the same threads with saved edits. */
const origins = new WeakMap<Home, Map<string, Origin | undefined>>();

export interface ScannedThreads {
  materials: Material[];
  scan: Scan;
  masks: MaskCache;
}

/**
 * It holds private text, and serves any number of policies. How much of a thread is worth keeping in memory depends
 * on the policy, so the work is done when one first asks, and again only for one that needs other work.
 */
export class Reading {
  private latest?: ScannedThreads & { terms: string; knowledge: number };
  private readonly stamp: string;
  private readonly others = new Map<string, Promise<Thread<string> | undefined>>();

  constructor(
    readonly threads: StoredThread[],
    private readonly options: OpenOptions,
  ) {
    this.stamp = this.stampNow();
  }

  get hasGrown(): boolean {
    return this.stampNow() !== this.stamp;
  }

  /** With one policy for each thread. They agree on all that a scan depends on. */
  async scanned(policies: [Policy, ...Policy[]], dropsTurns: boolean): Promise<ScannedThreads> {
    const [policy] = policies;
    const images = policies.some(({ include }) => include.includes('images'));
    const terms = `${scanTerms(policy)} ${images}`;
    const { latest } = this;
    // A scan that has since learned a secret from an author's note would go on masking it once the note is gone.
    if (latest?.terms === terms && latest.knowledge === latest.scan.scanner.knowledge) return latest;
    this.latest = undefined;

    const scanner = new Scanner(policy);
    const hold = new OutputHold(holdFor(this.options.maxBytes), scanner, new Masks(policy.mask));
    // Which turn a call is in is known only after merging. The turns that were asked for must not pay for the rest.
    const onCall = dropsTurns ? undefined : (call: Call<string>): void => hold.add(call);
    const materials: Material[] = [];
    for (const stored of this.threads) {
      const material = await interpreted(stored, { images, onCall, onProgress: this.options.onProgress });
      await teach(material, stored.home, policy, scanner);
      materials.push(material);
    }
    const scan = new Scan(materials, policy, scanner, hold);
    this.latest = { materials, scan, masks: new MaskCache(), terms, knowledge: scanner.knowledge };
    return this.latest;
  }

  relativesOf({ home }: StoredThread): Pick<Relatives, 'lineageOf' | 'read'> {
    const read = async (id: string): Promise<Thread<string> | undefined> => {
      const stored = home.get(id);
      return stored && (await interpreted(stored, {})).thread;
    };
    const known = ensured(origins, home, () => new Map());
    return {
      lineageOf: (id) => ensured(known, id, () => home.get(id)?.origin()),
      read: (id) => ensured(this.others, id, () => read(id)),
    };
  }

  private stampNow(): string {
    return this.threads.map((thread) => thread.stamp()).join();
  }
}

export const open = (threads: StoredThread[], options: OpenOptions): Reading => new Reading(threads, options);
