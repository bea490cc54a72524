// Keeps memory in step with what a page can show: once the outputs read so far could not fit, the longest lose
// their middles at once. Nothing is masked here. What was found is carried to the one mask, and a margin is kept
// beside each cut, which goes after that mask. So no value, however late it is learned, is left in part.

import { type Cut, capFor, cutMiddle, cutOut, markerIn } from '../common/cut.js';
import { type Span, scanned } from '../detect/span.js';
import { withoutColour } from '../detect/text/view.js';
import type { Call } from '../model/thread.js';
import { hintsFor } from './hints.js';
import type { Masks } from './masks.js';
import { settleAndLearn } from './scan.js';
import type { Scanner } from './scanner.js';

/** A call this far back has had both copies of its output. */
const SETTLED_AFTER = 64;
/** Once cutting has begun, outputs are held between these shares of the limit, so that cutting is rare. */
const [REFILL, CEILING] = [0.6, 0.8];
/** Longer than any name or path. A longer value has no spaces to be cut at, or was found before the cut. */
const MARGIN = 160;
const SHORTEST_CAP = 400 + 2 * MARGIN;
/** Failures are cut last. */
const FAILURE_FACTOR = 8;

/** For an output that was cut here, once it has been masked. */
export function withoutMargins(masked: Cut): Cut {
  const marker = markerIn(masked);
  return marker ? cutOut(masked, marker[0] - MARGIN, marker[1] + MARGIN) : masked;
}

/** The parts of the spans that a cut has left, in the new offsets. */
function spansAfter(spans: Span[], wholeLength: number, cut: Cut): Span[] {
  const [headEnd, tailStart] = markerIn(cut) ?? [wholeLength, wholeLength];
  const shift = cut.text.length - wholeLength;
  const parts = spans.flatMap((span) => [
    { ...span, end: Math.min(span.end, headEnd) },
    { ...span, start: Math.max(span.start + shift, tailStart), end: span.end + shift },
  ]);
  // A copy, since a value that is a slice would keep the whole output alive.
  return structuredClone(parts.filter(({ start, end }) => start < end));
}

/** Packing fits about three characters of output into a byte of the page. */
const HELD_PER_BYTE = 4;
const USUAL_HOLD = 100e6;

/** How many characters of output are worth holding for a file of this size. */
export const holdFor = (maxBytes: number): number => Math.min(HELD_PER_BYTE * maxBytes, Math.max(USUAL_HOLD, maxBytes));

export class OutputHold {
  private readonly calls: Call<string>[] = [];
  private readonly spans = new Map<Call<string>, Span[]>();
  private held = 0;
  private cap = Number.POSITIVE_INFINITY;

  constructor(
    private readonly limit: number,
    private readonly scanner: Scanner,
    private readonly masks: Masks,
  ) {}

  get isCutting(): boolean {
    return Number.isFinite(this.cap);
  }

  add(call: Call<string>): void {
    const settled = this.calls[this.calls.push(call) - 1 - SETTLED_AFTER];
    if (settled) this.held += this.shorten(settled);
    if (this.held <= this.limit * (this.isCutting ? CEILING : 1) || this.cap === SHORTEST_CAP) return;
    const all = this.calls.slice(0, -SETTLED_AFTER);
    const lengths = all.map(({ output }) => output?.length ?? 0);
    this.cap = Math.max(SHORTEST_CAP, Math.min(capFor(lengths, this.limit * REFILL), Math.floor(this.cap * 0.9)));
    this.held = all.reduce((sum, each) => sum + this.shorten(each), 0);
  }

  /** What was found in an output while it was whole. */
  spansOf(call: Call<string>): Span[] | undefined {
    return this.spans.get(call);
  }

  private shorten(call: Call<string>): number {
    const cap = call.status === 'failed' ? this.cap * FAILURE_FACTOR : this.cap;
    if (!call.output || call.output.length <= cap * 1.25) return call.output?.length ?? 0;
    const hints = hintsFor('output', { call }, '') ?? {};
    const text = settleAndLearn(call.output, 'output', hints, this.scanner);

    const found =
      this.spans.get(call) ?? this.scanner.detect(withoutColour(text), hints).concat(this.masks.find(scanned(text)));
    const cut = cutMiddle({ text, cutBytes: call.cutBytes }, cap);
    Object.assign(call, { output: cut.text, cutBytes: cut.cutBytes });
    this.spans.set(call, spansAfter(found, text.length, cut));
    return cut.text.length;
  }
}
