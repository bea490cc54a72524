// What several edits of one file come to. A line that one adds and the next removes was never a change.

import { diffArrays } from 'diff/lib/diff/array.js';
import { sum } from '../common/lists.js';
import type { LineCounts } from '../model/story.js';

interface Line {
  /** Unknown until a hunk shows it. */
  text?: string;
  /** Its place before the first edit. Absent for a line that an edit added. */
  origin?: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,\d+)? @@/;
const LONGEST_FILE = 100_000;
const MOST_EDITS = 400;

class File {
  readonly before: Line[] = [];
  now: Line[] = [];

  /** False when a hunk has no line numbers or does not fit, as after a change that is not in the record. */
  apply(diff: string): boolean {
    const next: Line[] = [];
    let at = 0;
    if (!HUNK.test(diff)) return false;
    for (const row of diff.replace(/\n$/, '').split('\n')) {
      const [, start, length] = HUNK.exec(row) ?? [];
      const text = row.slice(1);
      if (start) {
        const upTo = Number(start) - (length === '0' ? 0 : 1);
        if (upTo < at || upTo > LONGEST_FILE) return false;
        while (at < upTo) next.push(this.lineAt(at++));
      } else if (row.startsWith('+')) next.push({ text });
      else if (/^(?:[- ]|$)/.test(row)) {
        const line = this.lineAt(at++);
        line.text ??= text;
        if (line.text !== text) return false;
        if (!row.startsWith('-')) next.push(line);
      } else if (!row.startsWith('\\')) return false;
    }
    this.now = next.concat(this.now.slice(at));
    return true;
  }

  /** Lines that no hunk has reached yet are as they were. */
  private lineAt(index: number): Line {
    const line = this.now[index] ?? { origin: this.before.length };
    if (index === this.now.length) {
      this.before.push(line);
      this.now.push(line);
    }
    return line;
  }
}

function keptAmong(removed: Line[], added: Line[]): number {
  if (removed.length === 0 || added.length === 0) return 0;
  const comparator = (a: Line, b: Line): boolean => a.text === b.text;
  const parts = diffArrays(removed, added, { comparator, maxEditLength: MOST_EDITS }) ?? [];
  return sum(parts.map((part) => (part.added || part.removed ? 0 : part.value.length)));
}

/** Undefined when the diffs do not tell. */
export function netLines(diffs: string[]): LineCounts | undefined {
  const file = new File();
  if (!diffs.every((diff) => file.apply(diff))) return undefined;
  const counts = { added: 0, removed: 0 };
  let added: Line[] = [];
  let next = 0;
  for (const line of [...file.now, { origin: file.before.length }]) {
    if (line.origin === undefined) {
      added.push(line);
      continue;
    }
    const removed = file.before.slice(next, line.origin);
    const kept = keptAmong(removed, added);
    counts.added += added.length - kept;
    counts.removed += removed.length - kept;
    added = [];
    next = line.origin + 1;
  }
  return counts;
}
