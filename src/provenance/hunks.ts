// A step's diff as two sides: the lines as it found them, and as it left them.

import { lineKey } from './line-keys.js';

export interface HunkLine {
  text: string;
  key: string;
  /** The step put it there or, on the earlier side, took it away. Otherwise it is context. */
  isOwn: boolean;
  /** The blank lines that the step wrote next to it. */
  blanksAbove: number;
  blanksBelow: number;
}

/** Without its blank lines. */
export interface Hunk {
  /** Its place in the file, from 0, if that was recorded. */
  start?: number;
  lines: HunkLine[];
}

export interface Sides {
  before: Hunk[];
  after: Hunk[];
}

const NUMBERED = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

class Side {
  readonly hunks: Hunk[] = [];
  private blanks = 0;

  begin(number: string | undefined): void {
    this.hunks.push({ start: number === undefined ? undefined : Number(number) - 1, lines: [] });
    this.blanks = 0;
  }

  add(text: string, isOwn: boolean): void {
    if (this.hunks.length === 0) this.begin(undefined);
    const { lines } = this.hunks.at(-1) as Hunk;
    const key = lineKey(text);
    const last = lines.at(-1);
    if (key) lines.push({ text: text.trimEnd(), key, isOwn, blanksAbove: this.blanks, blanksBelow: 0 });
    else if (isOwn && last) last.blanksBelow++;
    this.blanks = key || !isOwn ? 0 : this.blanks + 1;
  }
}

/** How many lines two blocks start with that a formatter would call the same. */
function sharedStart(removed: string[], added: string[]): number {
  const differing = removed.findIndex(
    (text, index) => index >= added.length || lineKey(text) !== lineKey(added[index] ?? ''),
  );
  return differing < 0 ? removed.length : differing;
}

export function sidesOf(diff: string): Sides {
  const before = new Side();
  const after = new Side();
  const removed: string[] = [];
  const added: string[] = [];
  // Models often remove and add the line next to a change, which is then only context.
  function endBlock(): void {
    const head = sharedStart(removed, added);
    const tail = sharedStart(removed.slice(head).reverse(), added.slice(head).reverse());
    for (const [side, block] of [
      [before, removed.splice(0)],
      [after, added.splice(0)],
    ] as const)
      for (const [index, text] of block.entries()) side.add(text, index >= head && index < block.length - tail);
  }
  for (const row of diff.split('\n')) {
    if (row.startsWith('-')) removed.push(row.slice(1));
    else if (row.startsWith('+')) added.push(row.slice(1));
    else if (!row.startsWith('\\')) {
      endBlock();
      const [, from, to] = NUMBERED.exec(row) ?? [];
      if (row.startsWith('@@')) {
        before.begin(from);
        after.begin(to);
      } else for (const side of [before, after]) side.add(row.slice(1), false);
    }
  }
  endBlock();
  return { before: before.hunks, after: after.hunks };
}
