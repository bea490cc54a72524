// Credit for the rows of git's diff: who wrote each added line, and who took away lines that nothing replaced.

import type { Credit } from './credit.js';
import { creditsFor } from './credit.js';
import { ranBefore } from './deeds.js';
import type { DiffFile } from './diff.js';
import type { Write } from './ledger.js';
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

/** `endedAt` is the time of the range's last commit. */
export function creditDiff(
  file: DiffFile,
  lines: FileLine[],
  writes: Write[],
  endedAt: number | undefined,
): CreditedFile {
  const { rows } = file;
  const credits = creditsOfAdded(rows, lines, writes);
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
