// Credit for the rows of git's diff: who wrote each added line, and who took away lines that nothing replaced.

import type { Credit } from './credit.js';
import { creditsFor } from './credit.js';
import { ranBefore } from './deeds.js';
import type { DiffFile } from './diff.js';
import type { Write } from './ledger.js';
import { lettersIn, lineKey } from './line-keys.js';
import type { FileLine } from './lines.js';

export interface CreditedFile extends DiffFile {
  /** One for each row. */
  credits: (Credit | undefined)[];
}

function creditsOfAdded(rows: string[], lines: FileLine[], writes: Write[]): (Credit | undefined)[] {
  const byLine = creditsFor(lines, writes);
  let next = 0;
  return rows.map((row) => {
    if (row.startsWith('@@')) next = Number(/\+(\d+)/.exec(row)?.[1]) - 1;
    else if (!row.startsWith('-')) next++;
    return row.startsWith('+') ? byLine[next - 1] : undefined;
  });
}

function creditsOfRemoved(
  { rows, change }: DiffFile,
  writes: Write[],
  endedAt: number | undefined,
): (Credit | undefined)[] {
  const deletion = writes.findLast(
    ({ deletesFile, isSure, author }) => deletesFile && isSure && ranBefore(author, endedAt),
  );
  if (change === 'delete') return rows.map(() => deletion && { author: deletion.author, match: 'exact' });
  const earlier = rows.map((row) => ({ text: /^[- ]/.test(row) ? row.slice(1) : '', committedAt: endedAt }));
  return creditsFor(earlier, writes, 'before');
}

/** A line that the range only moves keeps its first writer, whose request has nothing to do with this change. */
function withoutOldMoves(
  rows: string[],
  credits: (Credit | undefined)[],
  beganAt: number | undefined,
): (Credit | undefined)[] {
  const removed = new Set(rows.flatMap((row) => (row.startsWith('-') ? lineKey(row.slice(1)) : [])));
  const isOld = ({ author }: Credit): boolean => beganAt !== undefined && ranBefore(author, beganAt);
  const isNew = (row: string, index: number): boolean =>
    credits[index] !== undefined && lettersIn(row) > 0 && !removed.has(lineKey(row.slice(1)));
  const writers = new Set(rows.flatMap((row, index) => (isNew(row, index) ? (credits[index]?.author ?? []) : [])));
  return credits.map((credit) =>
    credit && removed.size > 0 && isOld(credit) && !writers.has(credit.author) ? undefined : credit,
  );
}

/** The times are those of the range's base and of its last commit. */
export function creditDiff(
  file: DiffFile,
  lines: FileLine[],
  writes: Write[],
  { beganAt, endedAt }: { beganAt?: number; endedAt?: number },
): CreditedFile {
  const { rows } = file;
  const credits = withoutOldMoves(rows, creditsOfAdded(rows, lines, writes), beganAt);
  const removals = [
    ...rows
      .map((row) => row.charAt(0))
      .join('')
      .matchAll(/(-+)(\+?)/g),
  ].filter(([, , added]) => !added);
  const removers = removals.length && writes.length ? creditsOfRemoved(file, writes, endedAt) : [];
  for (const { 0: block, index } of removals)
    for (let row = index; row < index + block.length; row++) credits[row] = removers[row];
  return { ...file, credits };
}
