// Plays the deeds of all threads in order, to tell the lines that a step wrote from those that it only carried along.

import { ensured, tally } from '../common/lists.js';
import { isWhole } from '../model/traverse.js';
import type { Author, Deed } from './deeds.js';
import type { Hunk, HunkLine, Sides } from './hunks.js';
import { sidesOf } from './hunks.js';
import { isTelling, lineKey } from './line-keys.js';

export interface Write extends Sides {
  author: Author;
  /** The record says that it applied. */
  isSure: boolean;
  deletesFile: boolean;
}

/** As `nl`, `cat -n` and an agent's own reader put it before a line. */
const LINE_NUMBER = /^\s*L?\d+(?:\t|→|: ?|\|)/;

const pairAt = (keys: string[], index: number): string => `${keys[index]}\n${keys[index + 1]}`;
const keysOf = ({ lines }: Hunk): string[] => lines.map(({ key }) => key);
const ownLines = (hunks: Hunk[]): HunkLine[] => hunks.flatMap(({ lines }) => lines.filter(({ isOwn }) => isOwn));

/** Lines that are known to have been there, and which of them were neighbours. */
class Pool {
  readonly counts = new Map<string, number>();
  private readonly pairs = new Set<string>();

  add(keys: string[]): this {
    const counts = new Map<string, number>();
    for (const [index, key] of keys.entries()) {
      this.counts.set(key, Math.max(tally(counts, key), this.counts.get(key) ?? 0));
      this.pairs.add(pairAt(keys, index));
    }
    return this;
  }

  hasNeighbour(keys: string[], index: number): boolean {
    return this.pairs.has(pairAt(keys, index)) || this.pairs.has(pairAt(keys, index - 1));
  }

  /** Where a line now stands more often than before, its neighbours say which is the old one. */
  disown(hunks: Hunk[]): void {
    const counts = new Map<string, number>();
    for (const { key } of ownLines(hunks)) tally(counts, key);
    for (const hunk of hunks) {
      const keys = keysOf(hunk);
      for (const [index, line] of hunk.lines.entries()) {
        const before = this.counts.get(line.key) ?? 0;
        const isNoMore = isTelling(line.key) && (counts.get(line.key) ?? 0) <= before;
        if (before && (isNoMore || this.hasNeighbour(keys, index))) line.isOwn = false;
      }
    }
  }
}

const poolOf = (lines: HunkLine[]): Pool => new Pool().add(lines.map(({ key }) => key));

class FileRecord {
  writes: Write[] = [];
  readonly present = new Pool();
  /** It is split into lines only if the file is then written whole. */
  printed?: string;

  enter(write: Write, isWhole: boolean): void {
    const removed = ownLines(write.before);
    const added = ownLines(write.after);
    if (isWhole && this.printed)
      this.present.add(this.printed.split('\n').flatMap((line) => lineKey(line.replace(LINE_NUMBER, '')) || []));
    (isWhole ? this.present : poolOf(removed)).disown(write.after);
    poolOf(added).disown(write.before);
    this.writes.push(write);
    if (!write.isSure) return;
    // Deleting a file and adding it again is how a patch rewrites it.
    if (write.deletesFile) this.present.add(removed.map(({ key }) => key));
    else this.printed = undefined;
    for (const { key } of write.deletesFile ? [] : ownLines(write.before)) this.present.counts.delete(key);
    for (const hunk of write.after) this.present.add(keysOf(hunk));
  }
}

/** A fork repeats its source's steps, and so does a resumed copy. They count once, for the thread that did them. */
function withoutCopies(deeds: Deed[]): Deed[] {
  const nameOf = ({ author, path, change }: Deed): string => `${author.stepKey} ${path} ${change?.diff.length}`;
  const own = new Set(deeds.filter(({ author }) => !author.isInherited).map(nameOf));
  const firstThreads = new Map<string, string>();
  return deeds.filter((deed) => {
    const { isInherited, at, threadId } = deed.author;
    if (isInherited && own.has(nameOf(deed))) return false;
    // A resumed copy keeps a step's time, and a fork does not.
    return ensured(firstThreads, `${nameOf(deed)} ${isInherited || at}`, () => threadId) === threadId;
  });
}

const withOnly = (write: Write, keys: Set<string>): Write => ({
  ...write,
  before: [],
  after: write.after.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => ({ ...line, isOwn: line.isOwn && keys.has(line.key) })),
  })),
});

function tellingKeys({ change }: Deed, mark: '+' | '-'): string[] {
  const rows = change?.diff.split('\n').filter((row) => row.startsWith(mark)) ?? [];
  return rows.map((row) => lineKey(row.slice(1))).filter(isTelling);
}

/** The other files from which a step may have taken lines to these. Their writers are needed too. */
export function donorsTo(names: Set<string>, deeds: Deed[]): string[] {
  const steps = new Map<Author, Deed[]>();
  for (const deed of deeds) ensured(steps, deed.author, () => []).push(deed);
  const isAsked = ({ path, movedTo }: Deed): boolean => names.has(movedTo ?? path);
  return [...steps.values()].flatMap((step) => {
    const others = step.filter((deed) => !isAsked(deed));
    const added = new Set(others.length ? step.filter(isAsked).flatMap((deed) => tellingKeys(deed, '+')) : []);
    const gives = (deed: Deed): boolean => tellingKeys(deed, '-').filter((key) => added.has(key)).length > 1;
    return added.size > 1 ? others.filter(gives).map(({ path }) => path) : [];
  });
}

export class Ledger {
  private readonly files = new Map<string, FileRecord>();

  /** `deeds` come thread by thread, the oldest thread first. */
  constructor(deeds: Deed[]) {
    const steps = new Map<Author, Deed[]>();
    for (const deed of withoutCopies(deeds)) ensured(steps, deed.author, () => []).push(deed);
    for (const [, step] of [...steps].sort(([a], [b]) => (a.at ?? 0) - (b.at ?? 0))) this.step(step);
  }

  /** Oldest first. */
  writesTo(names: string[]): Write[] {
    const writes = new Set(names.flatMap((name) => this.files.get(name)?.writes ?? []));
    return [...writes].sort((a, b) => (a.author.at ?? 0) - (b.author.at ?? 0));
  }

  private recordOf(path: string): FileRecord {
    return ensured(this.files, path, () => new FileRecord());
  }

  private step(deeds: Deed[]): void {
    const entered: [FileRecord, Write][] = [];
    for (const { author, path, change, movedTo, printed } of deeds) {
      if (movedTo) this.move(path, movedTo);
      const record = this.recordOf(movedTo ?? path);
      if (printed) record.printed = printed;
      if (!change) continue;
      const isSure = change.applied === 'yes';
      const write = { author, ...sidesOf(change.diff), isSure, deletesFile: change.change === 'delete' };
      record.enter(write, isWhole(change));
      entered.push([record, write]);
    }
    for (const [from, write] of entered.length > 1 ? entered : []) this.carry(from, write, entered);
  }

  /** The old name keeps its record, since the revision that is asked about may be from before the move. */
  private move(from: string, to: string): void {
    const names = [...this.files.keys()].filter((name) => name === from || name.startsWith(`${from}/`));
    for (const name of names) {
      const target = this.recordOf(to + name.slice(from.length));
      target.writes = [...target.writes, ...this.recordOf(name).writes];
      target.present.add([...this.recordOf(name).present.counts.keys()]);
    }
  }

  /** Lines that one step takes from a file to another stay their writer's. A single line may be equal by chance. */
  private carry(from: FileRecord, source: Write, step: [FileRecord, Write][]): void {
    const taken = poolOf(ownLines(source.before).filter(({ key }) => isTelling(key)));
    for (const [to, write] of taken.counts.size > 1 ? step : []) {
      const added = to === from ? [] : ownLines(write.after).filter(({ key }) => isTelling(key));
      const keys = added.map(({ key }) => key);
      const moved = added.filter((_, index) => taken.hasNeighbour(keys, index));
      if (moved.length < 2) continue;
      for (const line of moved) line.isOwn = false;
      const movedKeys = new Set(moved.map(({ key }) => key));
      to.writes.push(...from.writes.map((earlier) => withOnly(earlier, movedKeys)));
    }
  }
}
