// Cuts a file's diff where its credit changes.

import type { CreditRun, PullRequestFile } from '../model/pull-request.js';
import type { DiffPart } from '../model/pull-request-story.js';

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

const isSameStep = (a: CreditRun, b: CreditRun): boolean =>
  a.thread === b.thread && a.step === b.step && a.leftOut === b.leftOut;

/** A blank line between two steps' lines is no news. */
function tellingRuns(runs: CreditRun[], rows: string[]): CreditRun[] {
  const isBlank = ({ from, to }: CreditRun): boolean => rows.slice(from - 1, to).every((row) => !row.slice(1).trim());
  return runs
    .filter((run) => runs.length === 1 || run.match || !isBlank(run))
    .filter((run, index, all) => index === 0 || !isSameStep(run, all[index - 1] as CreditRun));
}

export function partsOf({ diff, runs }: PullRequestFile): DiffPart[] {
  const rows = diff.split('\n');
  const starts = new Map(tellingRuns(runs, rows).map((run) => [run.from, run]));
  const parts: { rows: string[]; run?: CreditRun }[] = [{ rows: [] }];
  let before = 0;
  let after = 0;
  for (const [index, row] of rows.entries()) {
    const run = starts.get(index + 1);
    if (run) parts.push({ rows: [`@@ -${before} +${after} @@`], run });
    parts.at(-1)?.rows.push(row);
    const hunk = HUNK.exec(row);
    before = hunk ? Number(hunk[1]) : before + Number(row[0] !== '+');
    after = hunk ? Number(hunk[2]) : after + Number(row[0] !== '-');
  }
  return parts.filter((part) => part.rows.length > 1).map((part) => ({ diff: part.rows.join('\n'), run: part.run }));
}
