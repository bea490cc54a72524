// Finds where a step's lines stand in a file today, as runs. Its time is linear, however many lines are equal.

import { ensured, sum } from '../common/lists.js';
import type { Hunk } from './hunks.js';
import { isTelling, lettersIn, lineKey } from './line-keys.js';
import type { FileLine } from './lines.js';

export interface Run {
  /** In the hunk, and among the file's rows. */
  from: number;
  row: number;
  length: number;
}

/** A line of the file that is not blank. */
export interface Row {
  key: string;
  /** Among all its lines. */
  index: number;
}

const MOST_PLACES = 24;
const FARTHEST_BACK = 40;
/** A run of lines that all repeat must say this much. */
const LETTERS_OF_REPEATS = 30;

export class RunFinder {
  readonly rows: Row[];
  private readonly places = new Map<string, number[]>();

  constructor(lines: FileLine[]) {
    this.rows = lines.map(({ text }, index) => ({ key: lineKey(text), index })).filter(({ key }) => key !== '');
    for (const [row, { key }] of this.rows.entries()) ensured(this.places, key, () => []).push(row);
  }

  runsOf(hunk: Hunk): Run[] {
    const runs: Run[] = [];
    let expected = hunk.start;
    for (let seed = 0; seed < hunk.lines.length; ) {
      const found = this.placesNear(hunk.lines[seed]?.key ?? '', expected ?? 0).map((row) =>
        this.grown(hunk, seed, row),
      );
      const best = this.bestOf(found, expected);
      if (best && this.isTrustworthy(hunk, best)) {
        runs.push(best);
        expected = this.rows[best.row + best.length]?.index;
      }
      seed = Math.max(seed + 1, ...found.map(({ from, length }) => from + length));
    }
    return runs;
  }

  private placesNear(key: string, line: number): number[] {
    const places = this.places.get(key) ?? [];
    let low = 0;
    for (let high = places.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((this.rows[places[middle] ?? 0]?.index ?? 0) <= line) low = middle;
      else high = middle;
    }
    const first = Math.max(0, Math.min(low - MOST_PLACES / 2, places.length - MOST_PLACES));
    return places.slice(first, first + MOST_PLACES);
  }

  private grown({ lines }: Hunk, seed: number, row: number): Run {
    const matches = (step: number): boolean => {
      const line = lines[seed + step];
      return line !== undefined && line.key === this.rows[row + step]?.key;
    };
    let back = 0;
    let ahead = 1;
    while (back < FARTHEST_BACK && matches(-back - 1)) back++;
    while (matches(ahead)) ahead++;
    return { from: seed - back, row: row - back, length: back + ahead };
  }

  /** Between places that match equally well only a line number can decide. */
  private bestOf(found: Run[], expected: number | undefined): Run | undefined {
    const longest = Math.max(...found.map(({ length }) => length));
    const tied = found.filter(({ length }) => length === longest);
    if (expected === undefined) return tied.length === 1 ? tied[0] : undefined;
    const distance = ({ row }: Run): number => Math.abs((this.rows[row]?.index ?? 0) - expected);
    return tied.sort((a, b) => distance(a) - distance(b))[0];
  }

  private isTrustworthy({ lines }: Hunk, { from, length }: Run): boolean {
    const keys = lines.slice(from, from + length).map(({ key }) => key);
    if (keys.some((key) => isTelling(key) && this.places.get(key)?.length === 1)) return true;
    const isWholeFile = length === lines.length && length === this.rows.length;
    return isWholeFile || (length > 1 && sum(keys.map(lettersIn)) >= LETTERS_OF_REPEATS);
  }
}
