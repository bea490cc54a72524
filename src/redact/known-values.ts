// Values found once, to be masked wherever else they stand.

import type { Group, Span } from './span.js';
import { after, before, escapeRegExp } from './text/lines.js';

export interface Known {
  /** Every spelling of one value shares its label. */
  value: string;
  kind: string;
  rule: string;
  group: Group;
  /** `anywhere` also matches inside a word; `person` only where a login stands. */
  reach: 'anywhere' | 'word' | 'person';
  anyCase: boolean;
}

const KEY_LENGTH = 4;
const TABLE_MASK = 2 ** (5 * KEY_LENGTH) - 1;
/** Longer values are looked for by this much of their start. */
const LONGEST = 2000;
/** Up to this many spellings, a regular expression finds them several times faster than the table. */
const FEW = 24;
const OVERLAP = 64;
const WORD_CHAR = /[\p{L}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const PERSON_LEAD =
  /(?:(?:user(?:name)?|login|logname|owner|author|whoami|chown(?: -R)?|su(?: -)?|sudo -u|logged in as)["']?[ :=]{1,3}["']?|[~(]|(?:Users|home)[-\\/]{1,2}|^[-dl][-rwxsSt]{9}\S? +\d+ +(?:\S+ +)?)$/i;

/** Five bits of each of the last four characters. Upper and lower case fall together. */
const roll = (hash: number, code: number): number => ((hash << 5) | (code < 256 ? code & 31 : 0)) & TABLE_MASK;

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < KEY_LENGTH; at++) hash = roll(hash, text.charCodeAt(at));
  return hash;
}

function fits({ reach }: Known, text: string, start: number, end: number): boolean {
  if (reach === 'anywhere' || UNSPACED_SCRIPT.test(text.charAt(start))) return true;
  const afterEscape = /\\[nrt]$|%[0-9A-F]{2}$/.test(text.slice(Math.max(0, start - 3), start));
  if ((WORD_CHAR.test(text.charAt(start - 1)) && !afterEscape) || WORD_CHAR.test(text.charAt(end))) return false;
  if (reach === 'word') return true;
  const lead = before(text, start, 60);
  return /^@\w/.test(after(text, end, 2)) || (PERSON_LEAD.test(lead) && !/(?<!\d)\($/.test(lead));
}

const patternFor = (spellings: string[]): RegExp =>
  new RegExp(spellings.map((each) => escapeRegExp(each.slice(0, 2 * KEY_LENGTH))).join('|'), 'gi');

export class KnownValues {
  /** By lower-cased spelling. */
  private readonly spellings = new Map<string, { spelling: string; known: Known }[]>();
  private readonly lengths = new Map<number, number[]>();
  private readonly short: string[] = [];
  private pattern?: RegExp;
  /** Some value holds a character that is often written as an escape. */
  hasEscapable = false;
  private table?: Uint8Array;

  get isEmpty(): boolean {
    return this.spellings.size === 0;
  }

  add(whole: string, known: Known): void {
    // A copy, since a slice would keep its whole text alive.
    const spelling = [...whole.slice(0, LONGEST)].join('');
    const key = spelling.toLowerCase();
    const same = this.spellings.get(key) ?? [];
    if (
      spelling === '' ||
      same.some((other) => other.spelling === spelling && (other.known.reach !== 'person' || known.reach === 'person'))
    )
      return;
    this.spellings.set(key, [...same, { spelling, known }]);
    this.pattern = undefined;
    this.hasEscapable ||= /["'\\&<>\n\r\t]/.test(spelling);
    if (spelling.length < KEY_LENGTH) {
      if (same.length === 0) this.short.push(spelling);
      return;
    }
    const hash = hashOf(spelling);
    this.table ??= new Uint8Array(TABLE_MASK + 1);
    this.table[hash] = 1;
    this.lengths.set(
      hash,
      [...new Set([...(this.lengths.get(hash) ?? []), spelling.length])].sort((a, b) => b - a),
    );
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    const table = this.spellings.size > FEW ? this.table : undefined;
    for (let at = 0, hash = 0, next = 0; table && at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const start = at + 1 - KEY_LENGTH;
      if (table[hash] === 1 && start >= next) next = this.takeLongest(text, start, spans);
    }
    if (table ? this.short.length === 0 : this.isEmpty) return spans;
    this.pattern ??= patternFor(
      table ? this.short : [...this.spellings.values()].flat().map(({ spelling }) => spelling),
    );
    for (let match = this.pattern.exec(text); match; match = this.pattern.exec(text)) {
      const { index } = match;
      this.pattern.lastIndex = table ? index + 1 : this.takeLongest(text, index, spans);
      for (const length of this.short.length ? [3, 2, 1] : []) if (this.take(text, index, length, spans)) break;
    }
    return spans;
  }

  /** Returns where to look next: near a long match's end, since a repetitive value would match at every step. */
  private takeLongest(text: string, start: number, spans: Span[]): number {
    const lengths = this.lengths.get(hashOf(text.slice(start, start + KEY_LENGTH))) ?? [];
    const taken = lengths.find((length) => this.take(text, start, length, spans)) ?? 0;
    return start + Math.max(1, taken - OVERLAP);
  }

  private take(text: string, start: number, length: number, spans: Span[]): boolean {
    const [found, end] = [text.slice(start, start + length), start + length];
    const match = this.spellings
      .get(found.toLowerCase())
      ?.find(({ spelling, known }) => (known.anyCase || spelling === found) && fits(known, text, start, end));
    if (!match || end > text.length) return false;
    const { kind, rule, group, value } = match.known;
    spans.push({ start, end, kind, rule, group, value });
    return true;
  }
}
