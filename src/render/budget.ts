// Meets a size limit by keeping only the head and tail of the longest outputs. Failures and diffs go last.

import { type Cut, capFor, cutMiddle } from '../common/cut.js';
import { sum } from '../common/lists.js';
import type { CutTotal } from '../model/receipt.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Call } from '../model/thread.js';
import { callsOf, familyOf } from '../model/traverse.js';

export interface Draft {
  /** The file, in pieces: a single string could pass the engine's limit. */
  pieces: string[];
  bytes: number;
  cut: CutTotal;
  /** How many bodies a page holds compressed. */
  packed: number;
  /** For the final check: the texts that the format has changed, as a reader will see them. */
  asRead?: ReadonlyMap<string, string>;
}

export type Drawn = Draft | Promise<Draft>;

/** What an ordinary output keeps before a failure loses anything. */
const SHORT_OUTPUT = 300;
const MOST_ATTEMPTS = 8;
const MARGIN = 0.97;

export const bytesOf = (pieces: string[]): number => sum(pieces.map((piece) => Buffer.byteLength(piece)));

/** The draft of a format that holds no outputs, and so has nothing to cut. */
export const uncut = (file: string): Draft => ({
  pieces: [file],
  bytes: Buffer.byteLength(file),
  cut: { count: 0, bytes: 0 },
  packed: 0,
});

/** For one draft: hands out texts within their caps, and counts what they lost. */
export class Cutter {
  readonly total: CutTotal = { count: 0, bytes: 0 };

  constructor(
    private readonly ordinaryCap = Number.POSITIVE_INFINITY,
    private readonly lastCap = Number.POSITIVE_INFINITY,
  ) {}

  output({ output, cutBytes, status }: Call<Clean>): Cut {
    return this.cut({ text: output ?? '', cutBytes }, status === 'failed' ? this.lastCap : this.ordinaryCap);
  }

  diff({ diff, cutBytes }: { diff: string; cutBytes?: number }): Cut {
    return this.cut({ text: diff, cutBytes }, this.lastCap);
  }

  private cut(whole: Cut, cap: number): Cut {
    const cut = cutMiddle(whole, cap);
    if (cut.cutBytes) {
      this.total.count++;
      this.total.bytes += cut.cutBytes;
    }
    return cut;
  }
}

export class Budget {
  /** Characters in all that can be cut. */
  readonly cuttable: number;
  private readonly ordinary: number[] = [];
  private readonly last: number[] = [];

  /** `diffs` are those that belong to no thread. */
  constructor(replays: Replay[], diffs: string[] = []) {
    for (const { length } of diffs) this.last.push(length);
    for (const { output, status, files = [] } of replays.flatMap(familyOf).flatMap(({ turns }) => callsOf(turns))) {
      if (output) (status === 'failed' ? this.last : this.ordinary).push(output.length);
      for (const { diff } of files) this.last.push(diff.length);
    }
    this.cuttable = sum(this.ordinary) + sum(this.last);
  }

  /** Tries `allowance` characters of output, then fewer, until a draft fits or nothing more can go. */
  async fit(maxBytes: number, fixedBytes: number, allowance: number, draw: (cutter: Cutter) => Drawn): Promise<Draft> {
    for (let attempt = 1, allowed = Math.max(0, Math.min(allowance, this.cuttable)); ; attempt++) {
      const draft = await draw(this.cutterFor(allowed));
      if (draft.bytes <= maxBytes || allowed === 0) return draft;
      const share =
        fixedBytes < maxBytes && attempt < MOST_ATTEMPTS ? (maxBytes - fixedBytes) / (draft.bytes - fixedBytes) : 0;
      allowed = Math.floor(allowed * (share * MARGIN) ** attempt);
    }
  }

  private cutterFor(allowance: number): Cutter {
    const shortened = sum(this.ordinary.map((length) => Math.min(length, SHORT_OUTPUT)));
    const forOrdinary = allowance - sum(this.last);
    if (forOrdinary >= shortened) return new Cutter(capFor(this.ordinary, forOrdinary));
    const lastCap = capFor(this.last, allowance - shortened);
    if (lastCap >= SHORT_OUTPUT && allowance >= shortened) return new Cutter(SHORT_OUTPUT, lastCap);
    const cap = capFor([...this.ordinary, ...this.last], allowance);
    return new Cutter(cap, cap);
  }
}

/** For a format that cannot pack. */
export function fitText(budget: Budget, maxBytes: number, write: (cutter: Cutter) => string[]): Drawn {
  const draw = (cutter: Cutter): Draft => {
    const pieces = write(cutter);
    return { pieces, bytes: bytesOf(pieces), cut: cutter.total, packed: 0 };
  };

  const whole = budget.cuttable <= maxBytes ? draw(new Cutter()) : undefined;
  if (whole && whole.bytes <= maxBytes) return whole;
  const smallest = draw(new Cutter(0, 0));
  return smallest.bytes > maxBytes
    ? smallest
    : budget.fit(maxBytes, smallest.bytes, (maxBytes - smallest.bytes) * MARGIN, draw);
}
