// Finds lines that a formatter broke up or joined. They must begin and end with lines on both sides, so that a line
// which a person shortened is no match.

import { ensured } from '../common/lists.js';
import type { Hunk } from './hunks.js';
import type { Row } from './runs.js';

type Keyed = { key: string }[];

export interface Rewrapped<Owner> {
  owner: Owner;
  lines: Hunk['lines'];
  rows: Row[];
}

const OPENING_LENGTH = 12;
const MOST_LINES = 80;
const MOST_TRIES = 8;

function openingAt(lines: Keyed, start: number): string {
  let opening = '';
  for (let at = start; opening.length < OPENING_LENGTH && at < lines.length; at++) opening += lines[at]?.key;
  return opening.slice(0, OPENING_LENGTH);
}

/** How many lines of each spell the same text. */
function meeting(lines: Keyed, rows: Keyed): [lines: number, rows: number] | undefined {
  let written = lines[0]?.key ?? '';
  let standing = rows[0]?.key ?? '';
  const counts: [number, number] = [1, 1];
  while (written !== standing) {
    if (standing.startsWith(written) && counts[0] < lines.length) written += lines[counts[0]++]?.key;
    else if (written.startsWith(standing) && counts[1] < rows.length) standing += rows[counts[1]++]?.key;
    else return undefined;
  }
  return counts[0] + counts[1] > 2 ? counts : undefined;
}

/** `hunks` come latest first. `isOpen` says which rows still lack credit. */
export function* rewrapped<Owner>(
  hunks: [Owner, Hunk][],
  rows: Row[],
  isOpen: (row: Row) => boolean,
): Generator<Rewrapped<Owner>> {
  const starts = new Map<string, { owner: Owner; hunk: Hunk; start: number }[]>();
  for (const [owner, hunk] of hunks)
    for (const [start, { isOwn }] of hunk.lines.entries())
      if (isOwn) ensured(starts, openingAt(hunk.lines, start), () => []).push({ owner, hunk, start });
  for (const [at, row] of rows.entries()) {
    const tries = isOpen(row) ? (starts.get(openingAt(rows, at)) ?? []) : [];
    for (const { owner, hunk, start } of tries.slice(0, MOST_TRIES)) {
      const lines = hunk.lines.slice(start, start + MOST_LINES);
      const [lineCount, rowCount] = meeting(lines, rows.slice(at, at + MOST_LINES)) ?? [];
      if (rowCount) yield { owner, lines: lines.slice(0, lineCount), rows: rows.slice(at, at + rowCount) };
    }
  }
}
