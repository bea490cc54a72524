// Which step wrote each line of a file. A wrong credit is worse than none. docs/pull-requests.md has the rules.

import { ensured } from '../common/lists.js';
import type { Match } from '../model/pull-request.js';
import type { Author } from './deeds.js';
import { ranBefore } from './deeds.js';
import type { Hunk, HunkLine, Sides } from './hunks.js';
import type { Write } from './ledger.js';
import { isOnlyReformatted, isTelling, lettersIn, lineKey } from './line-keys.js';
import type { FileLine } from './lines.js';
import { rewrapped } from './rewrapped.js';
import type { Row, Run } from './runs.js';
import { RunFinder } from './runs.js';

export interface Credit {
  author: Author;
  match: Match;
}

class Credits {
  readonly byLine: (Credit | undefined)[];
  /** A step that wrote a line once did not write its copies. */
  private readonly spent = new Set<HunkLine>();
  private readonly sources = new Map<number, HunkLine>();

  constructor(private readonly lines: FileLine[]) {
    this.byLine = lines.map(() => undefined);
  }

  mayGo(index: number, author: Author): boolean {
    const line = this.lines[index];
    if (!line || this.byLine[index]) return false;
    return ranBefore(author, line.committedAt);
  }

  /** Lines that say little go to a step only along with the telling lines that it wrote with them. */
  claim(author: Author, written: HunkLine[], rows: Row[]): void {
    for (let start = 0, end = 1; start < written.length; start = end++) {
      if (!written[start]?.isOwn) continue;
      while (written[end]?.isOwn) end++;
      const stretch = written.slice(start, end).map((line, at) => ({ line, index: rows[start + at]?.index ?? -1 }));
      const won = stretch.filter(
        ({ line, index }) =>
          !this.spent.has(line) &&
          this.mayGo(index, author) &&
          isOnlyReformatted(line.text, this.lines[index]?.text ?? ''),
      );
      const tells = ({ line }: { line: HunkLine }): boolean => isTelling(line.key);
      if (stretch.some(tells) && !won.some(tells)) continue;
      for (const { line, index } of won) {
        const isExact = this.lines[index]?.text.trimEnd().replace(/^\ufeff/, '') === line.text;
        this.byLine[index] = { author, match: isExact ? 'exact' : 'reformatted' };
        this.sources.set(index, line);
        this.spent.add(line);
      }
    }
  }

  claimRewrapped(author: Author, written: HunkLine[], rows: Row[]): void {
    const isAllOwn = written.every(({ isOwn, key }) => isOwn || !isTelling(key));
    const isTaken = written.some((line) => isTelling(line.key) && this.spent.has(line));
    if (!isAllOwn || isTaken || !isTelling(rows.map(({ key }) => key).join(''))) return;
    if (!this.mayGo(rows[0]?.index ?? -1, author)) return;
    const standing = rows.map(({ index }) => this.lines[index]?.text).join('\n');
    if (!isOnlyReformatted(written.map(({ text }) => text).join('\n'), standing)) return;
    for (const line of written) this.spent.add(line);
    for (const { index } of rows) if (this.mayGo(index, author)) this.byLine[index] = { author, match: 'reformatted' };
  }

  /** Those between two lines of one step. A formatter may add a brace, but words must be ones that the step wrote. */
  fillGaps(hunks: [Author, Hunk][]): void {
    const written = new Map<Author, Set<string>>();
    for (const [author, { lines }] of hunks)
      for (const { key, isOwn } of lines) if (isOwn) ensured(written, author, () => new Set()).add(key);
    const fits = (index: number, author: Author): boolean => {
      const key = lineKey(this.lines[index]?.text ?? '');
      return this.mayGo(index, author) && (lettersIn(key) === 0 || written.get(author)?.has(key) === true);
    };
    let last = -1;
    for (const [index, { text }] of this.lines.entries()) {
      const credit = this.byLine[index];
      if (credit && credit.author === this.byLine[last]?.author)
        for (let gap = last + 1; gap < index; gap++) if (fits(gap, credit.author)) this.byLine[gap] = credit;
      if (credit || isTelling(lineKey(text))) last = index;
    }
  }

  fillBlanks(): void {
    for (const [index, { blanksAbove, blanksBelow }] of this.sources) {
      this.spread(index, -1, blanksAbove);
      this.spread(index, 1, blanksBelow);
    }
  }

  private spread(from: number, direction: 1 | -1, blanks: number): void {
    const credit = this.byLine[from] as Credit;
    for (let index = from + direction; Math.abs(index - from) <= blanks; index += direction) {
      if (lineKey(this.lines[index]?.text ?? '') !== '' || !this.mayGo(index, credit.author)) return;
      this.byLine[index] = credit;
    }
  }
}

/** `writes` come oldest first. With the side `before`, it is the step that removed each line. */
export function creditsFor(lines: FileLine[], writes: Write[], side: keyof Sides = 'after'): (Credit | undefined)[] {
  const credits = new Credits(lines);
  const finder = new RunFinder(lines);
  const hunks = writes
    .toReversed()
    .sort((a, b) => Number(b.isSure) - Number(a.isSure))
    .flatMap((write) => write[side].map((hunk): [Author, Hunk] => [write.author, hunk]))
    .filter(([, hunk]) => hunk.lines.some(({ isOwn }) => isOwn));
  const runs = hunks.flatMap(([author, hunk]) =>
    finder.runsOf(hunk).map((run): [Author, Hunk, Run] => [author, hunk, run]),
  );
  // The sort is stable, so the later step wins a tie.
  for (const [author, hunk, { from, row, length }] of runs.sort(([, , a], [, , b]) => b.length - a.length))
    credits.claim(author, hunk.lines.slice(from, from + length), finder.rows.slice(row, row + length));
  for (const found of rewrapped(hunks, finder.rows, ({ index }) => !credits.byLine[index]))
    credits.claimRewrapped(found.owner, found.lines, found.rows);
  credits.fillBlanks();
  credits.fillGaps(hunks);
  return credits.byLine;
}
