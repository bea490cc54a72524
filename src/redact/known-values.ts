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

export class KnownValues {
  /** By lower-cased spelling. */
  private readonly spellings = new Map<string, { spelling: string; known: Known }[]>();
  private readonly lengths = new Map<number, number[]>();
  private readonly short: string[] = [];
  private shortPattern?: RegExp;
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
    if (spelling.length < KEY_LENGTH) {
      if (same.length === 0) this.short.push(spelling);
      this.shortPattern = undefined;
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
    const { table } = this;
    if (table) {
      for (let at = 0, hash = 0; at < text.length; at++) {
        hash = roll(hash, text.charCodeAt(at));
        if (table[hash] === 0 || at < KEY_LENGTH - 1) continue;
        const start = at + 1 - KEY_LENGTH;
        for (const length of this.lengths.get(hash) ?? []) if (this.take(text, start, length, spans)) break;
      }
    }
    if (this.short.length) {
      this.shortPattern ??= new RegExp(
        this.short
          .toSorted((a, b) => b.length - a.length)
          .map(escapeRegExp)
          .join('|'),
        'gi',
      );
      for (const { 0: found, index } of text.matchAll(this.shortPattern)) this.take(text, index, found.length, spans);
    }
    return spans;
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
