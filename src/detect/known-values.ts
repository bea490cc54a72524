// Values that are to be masked wherever they stand, found in one pass however many there are and however written.

import { ensured } from '../common/lists.js';
import type { Span } from './span.js';
import { type Known, Spelling } from './spelling.js';
import { CODES, type Seek, seekAll } from './text/codes.js';
import { fold, NO_LETTER, readLetters, startOfLetters } from './text/letters.js';
import { escapeRegExp } from './text/lines.js';

export type { Known };

const KEY_LENGTH = 4;
const TABLE_MASK = 2 ** (5 * KEY_LENGTH) - 1;
/** A longer value that a detector found is looked for by this much of its start. */
const LONGEST = 2000;
const OVERLAP = 64;

/** What each character does to the hash: how far it shifts it, times 32, plus the bits that it adds. 0 until known. */
const steps = new Uint16Array(0x10000);
const KNOWN_STEP = 1 << 10;

function stepAnew(code: number): number {
  const letter = fold(code);
  steps[code] = KNOWN_STEP | (letter === NO_LETTER ? 0 : (5 << 5) | ((letter ^ (letter >> 6)) & 31));
  return steps[code] as number;
}

/** Five bits of each of the last four letters. A branch on whether it is a letter would double the time of a scan. */
function roll(hash: number, code: number): number {
  const step = steps[code] || stepAnew(code);
  return ((hash << ((step >> 5) & 31)) | (step & 31)) & TABLE_MASK;
}

const search: { table: Uint8Array; hash: number } = { table: new Uint8Array(), hash: 0 };

/** Stops where the first letters of a value may end. It is `roll` with constants that the engine compiles in. */
const seekKey = ((): Seek => {
  const [codes, known, mask] = [CODES, steps, TABLE_MASK];
  return (from, length) => {
    const { table } = search;
    let { hash } = search;
    let at = from;
    for (; at < length; at++) {
      const step = known[codes[at] as number] || stepAnew(codes[at] as number);
      hash = ((hash << (step >> 5)) | (step & 31)) & mask;
      if ((table[hash >> 3] as number) & (1 << (hash & 7))) break;
    }
    search.hash = hash;
    return at;
  };
})();

function hashOf(letters: string): number {
  let hash = 0;
  for (let at = 0; at < KEY_LENGTH; at++) hash = roll(hash, letters.charCodeAt(at));
  return hash;
}

function spanOf({ known: { kind, rule, group, value, replacement } }: Spelling, [start, end]: [number, number]): Span {
  return { start, end, kind, rule, group, value, replacement };
}

export class KnownValues {
  private readonly byLetters = new Map<string, Spelling[]>();
  /** The lengths of the values that begin with a hash, longest first. */
  private readonly lengths = new Map<number, number[]>();
  /** Each value's first 4, 8, 16… letters, so that a place is read only as far as it could match. */
  private readonly starts = new Set<string>();
  /** A bit for each hash. Bytes would not fit the processor's cache. */
  private table?: Uint8Array;
  /** Values with too few letters for the table. */
  private readonly short: { spelling: Spelling; pattern: RegExp }[] = [];
  /** Some value holds a character that is often written as an escape. */
  hasEscapable = false;

  /** It grows with every spelling that is new. */
  size = 0;

  get isEmpty(): boolean {
    return this.size === 0;
  }

  add(whole: string, known: Known): void {
    // A copy, since a slice would keep its whole text alive.
    const spelling = new Spelling([...(known.group === 'rule' ? whole : whole.slice(0, LONGEST))].join(''), known);
    const { text, letters } = spelling;
    if (text === '') return;
    const same = ensured(this.byLetters, letters, () => []);
    const covers = (other: Spelling): boolean => other.known.reach !== 'person' || known.reach === 'person';
    if (same.some((other) => other.text === text && other.known.value === known.value && covers(other))) return;
    same.push(spelling);
    this.size++;
    this.hasEscapable ||= /["'\\&<>\s]/.test(text);
    if (letters.length < KEY_LENGTH) {
      const source = [...text].map((char) => (/\s/.test(char) ? '\\s*' : escapeRegExp(char))).join('\\p{DI}*');
      this.short.push({ spelling, pattern: new RegExp(source, known.anyCase ? 'giu' : 'gu') });
      return;
    }
    const hash = hashOf(letters);
    this.table ??= new Uint8Array((TABLE_MASK + 1) / 8);
    this.table[hash >> 3] = (this.table[hash >> 3] as number) | (1 << (hash & 7));
    const lengths = ensured(this.lengths, hash, () => []);
    if (!lengths.includes(letters.length)) lengths.push(letters.length);
    lengths.sort((a, b) => b - a);
    for (let length = KEY_LENGTH; length <= letters.length; length *= 2) this.starts.add(letters.slice(0, length));
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    if (this.table) this.findByTable(text, this.table, spans);
    for (const { spelling, pattern } of this.short) {
      for (const { 0: found, index } of text.matchAll(pattern)) {
        const { reach } = spelling.known;
        // Joined up, so few letters also stand inside other words.
        const isJoined = reach === 'anywhere' && found.length < spelling.text.length;
        const range = spelling.within(text, index, index + found.length, isJoined ? 'word' : reach);
        if (range) spans.push(spanOf(spelling, range));
      }
    }
    return spans;
  }

  private findByTable(text: string, table: Uint8Array, spans: Span[]): void {
    let next = 0;
    search.table = table;
    search.hash = 0;
    seekAll(text, seekKey, (at) => {
      if (at < next || fold(text.charCodeAt(at)) === NO_LETTER) return;
      const first = startOfLetters(text, at, KEY_LENGTH);
      if (first >= next) next = this.takeLongest(text, first, search.hash, spans);
    });
  }

  /** Returns where to look next: near a long match's end, since a repetitive value would match at every step. */
  private takeLongest(text: string, start: number, hash: number, spans: Span[]): number {
    const read = readLetters(text, start, KEY_LENGTH);
    for (let length = KEY_LENGTH; read.letters.length === length && this.starts.has(read.letters); length *= 2)
      readLetters(text, start, 2 * length, read);
    for (const length of this.lengths.get(hash) ?? []) {
      const spellings = length <= read.letters.length ? this.byLetters.get(read.letters.slice(0, length)) : undefined;
      for (const spelling of spellings ?? []) {
        const range = spelling.rangeIn(text, read);
        if (!range) continue;
        spans.push(spanOf(spelling, range));
        return Math.max(start + 1, range[1] - OVERLAP);
      }
    }
    return start + 1;
  }
}
