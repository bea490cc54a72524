// Takes the middle out of a long text. The cut while a thread is read and the cut that fits a page are both this one.

import { byteSize } from './wording.js';

export interface Cut {
  text: string;
  cutBytes?: number;
}

/** Cutting less than this would save no more than the marker costs. */
const LEAST_SAVING = 120;

export const cutMarker = (bytes: number): string => `\n[… ${byteSize(bytes)} cut to fit the size limit …]\n`;

/** Where the marker of a cut stands, with its line breaks. */
export function markerIn({ text, cutBytes }: Cut): [start: number, end: number] | undefined {
  const marker = cutBytes ? cutMarker(cutBytes) : '';
  const start = marker ? text.indexOf(marker) : -1;
  return start < 0 ? undefined : [start, start + marker.length];
}

/** Removes at least this stretch, and any earlier marker. It cuts between lines, or else between words. */
export function cutOut(whole: Cut, from: number, to: number): Cut {
  const { text, cutBytes = 0 } = whole;
  const earlier = markerIn(whole);
  const start = text.slice(0, Math.max(0, earlier ? Math.min(from, earlier[0] + 1) : from));
  const end = text.slice(earlier ? Math.max(to, earlier[1] - 1) : to);
  const headLength = start.includes('\n') ? start.lastIndexOf('\n') : Math.max(0, start.lastIndexOf(' '));
  const lineBreak = end.slice(0, -1).indexOf('\n');
  const tailFrom = lineBreak >= 0 ? lineBreak : end.indexOf(' ');
  const [head, tail] = [start.slice(0, headLength), tailFrom < 0 ? '' : end.slice(tailFrom + 1)];
  const removed = Buffer.byteLength(text.slice(head.length, text.length - tail.length));
  const total = cutBytes + removed - (earlier ? Buffer.byteLength(text.slice(...earlier)) : 0);
  // Joining copies. Slices would keep the whole original alive.
  return { text: [head, cutMarker(total), tail].join(''), cutBytes: total };
}

/** Keeps about `keep` characters, half from each end. Text that was cut before can be cut again. */
export function cutMiddle(whole: Cut, keep: number): Cut {
  const half = Math.floor(keep / 2);
  return whole.text.length <= keep + LEAST_SAVING ? whole : cutOut(whole, half, whole.text.length - half);
}

/** The largest cap under which these lengths add up to `budget` or less. Infinite when they all fit. */
export function capFor(lengths: number[], budget: number): number {
  const sorted = Float64Array.from(lengths).sort();
  let left = budget;
  for (const [index, length] of sorted.entries()) {
    const share = left / (sorted.length - index);
    if (length > share) return Math.max(0, Math.floor(share));
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}
