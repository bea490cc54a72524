// Decides whether a place that holds a value's letters holds the value, by what stands between and around them.

import type { Group } from './span.js';
import { type Letters, readLetters } from './text/letters.js';
import { after, before } from './text/lines.js';

export interface Known {
  /** Every spelling of one value shares its label. */
  value: string;
  kind: string;
  rule: string;
  group: Group;
  /** `anywhere` also matches inside a word; `person` only where a login stands. */
  reach: 'anywhere' | 'word' | 'person';
  anyCase: boolean;
  /** Stands in for the label. */
  replacement?: string;
}

/** Shells, Markdown and line wrapping put these into a value without changing it. */
const NOISE = /[\p{M}\uff9e\uff9f\p{DI}\\'"`*‘’“”]/gu;
const LINE_BREAK = /^[ \t]*\r?\n[ \t+>-]{0,40}$/;
const WORD_CHAR = /[\p{L}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const PERSON_WORD = /user(?:name)?|login|logname|owner|author|whoami|chown(?: -R)?|su(?: -)?|sudo -u|logged in as/;
const OWNER_COLUMN = /^[-dl][-rwxsSt]{9}\S? +\d+ +(?:\S+ +)?/;
const OWNED_PLACE = /(?:Users|home)[-\\/]{1,2}|(?:git(?:hub|lab|ee)\.com|ghcr\.io|huggingface\.co)(?:\/users)?\//;
const PERSON_LEAD = new RegExp(
  String.raw`(?:(?:${PERSON_WORD.source})["']?[ :=]{1,3}["']?|[~(]|\s@|${OWNED_PLACE.source}|${OWNER_COLUMN.source})$`,
  'i',
);
/** A host may follow a login. A version follows a package. */
const PERSON_FOLLOWER = /^(?:@(?!\d+\.\d+\.\d+(?![.\d]))\w|\.git(?:hub|lab)\.io)/;
/** With this many letters, a match is no accident, however they are parted. */
const DISTINCTIVE = 8;
const MOST_SIGNS_BETWEEN_WORDS = 6;

const signsOf = (gap: string): string => gap.replace(NOISE, '').replace(/\s+/g, '').normalize('NFKC');
const isDigit = (char: string): boolean => char >= '0' && char <= '9';

/** A value as its letters and what stands between them. */
export class Spelling {
  readonly letters: string;
  private readonly positions: number[];
  /** The words of a name, or of a user's mask, may be joined in any way. A secret's signs are part of it. */
  private readonly isLoose: boolean;

  constructor(
    readonly text: string,
    readonly known: Known,
  ) {
    ({ letters: this.letters, positions: this.positions } = readLetters(text, 0, text.length));
    this.isLoose = known.group === 'rule' || known.kind === 'name';
  }

  /** The stretch of `text` that spells the value, given that `read` begins with its letters. */
  rangeIn(text: string, { positions }: Letters): [start: number, end: number] | undefined {
    const [first = 0, last = 0] = [positions[0], positions[this.letters.length - 1]];
    const ownFirst = this.positions[0] ?? 0;
    const isVerbatim = first >= ownFirst && text.startsWith(this.text, first - ownFirst);
    if (isVerbatim) return this.within(text, first - ownFirst, first - ownFirst + this.text.length, this.known.reach);
    const verdict = this.compareGaps(text, positions);
    const start = this.edge(text, first, this.text.slice(0, ownFirst), -1);
    const end = this.edge(text, last + 1, this.text.slice((this.positions.at(-1) ?? 0) + 1), 1);
    if (verdict === 'other' || start === undefined || end === undefined) return undefined;
    const mayBeChance = verdict === 'rejoined' && this.letters.length < DISTINCTIVE && this.known.reach === 'anywhere';
    return this.within(text, start, end, mayBeChance ? 'word' : this.known.reach);
  }

  /** The range again, if the value's reach lets it stand there. */
  within(text: string, start: number, end: number, reach: Known['reach']): [number, number] | undefined {
    if (reach === 'anywhere' || UNSPACED_SCRIPT.test(text.charAt(start))) return [start, end];
    const afterEscape = /\\[nrt]$|%[0-9A-F]{2}$/.test(text.slice(Math.max(0, start - 3), start));
    const isWordChar = (char: string): boolean => WORD_CHAR.test(char) && !UNSPACED_SCRIPT.test(char);
    if ((isWordChar(text.charAt(start - 1)) && !afterEscape) || isWordChar(text.charAt(end))) return undefined;
    const lead = reach === 'word' ? '' : before(text, start, 60);
    const standsAsPerson =
      PERSON_FOLLOWER.test(after(text, end, 10)) || (PERSON_LEAD.test(lead) && !/(?<!\d)\($/.test(lead));
    return reach === 'word' || standsAsPerson ? [start, end] : undefined;
  }

  private compareGaps(text: string, positions: number[]): 'same' | 'rejoined' | 'other' {
    let verdict: 'same' | 'rejoined' = 'same';
    for (const [index, own] of this.positions.entries()) {
      const at = positions[index] ?? 0;
      const [char, ownChar] = [text.charAt(at), this.text.charAt(own)];
      if (!this.known.anyCase && (char === char.toLowerCase()) !== (ownChar === ownChar.toLowerCase())) return 'other';
      if (index === 0) continue;
      const gap = text.slice((positions[index - 1] ?? 0) + 1, at);
      const ownGap = this.text.slice((this.positions[index - 1] ?? 0) + 1, own);
      if (gap === ownGap) continue;
      const isNumber = isDigit(char) && isDigit(this.letters.charAt(index - 1));
      if (!this.mayStandFor(gap, ownGap, isNumber, UNSPACED_SCRIPT.test(char))) return 'other';
      if (gap.replace(/[\p{M}\p{DI}]/gu, '') !== '' || ownGap !== '') verdict = 'rejoined';
    }
    return verdict;
  }

  private mayStandFor(gap: string, ownGap: string, isNumber: boolean, isUnspaced: boolean): boolean {
    const [bare, ownBare] = [gap.replace(NOISE, ''), ownGap.replace(NOISE, '')];
    // A terminal wraps a long value anywhere.
    const mayWrap = isUnspaced || this.letters.length >= DISTINCTIVE;
    if (ownBare === '') return bare === '' || (mayWrap && LINE_BREAK.test(bare)) || (isUnspaced && bare === ' ');
    if (this.isLoose && !(isNumber && this.letters.length < DISTINCTIVE))
      return signsOf(gap).length <= MOST_SIGNS_BETWEEN_WORDS;
    return gap !== '' && signsOf(gap) === signsOf(ownGap);
  }

  /** Takes in the signs that the value begins or ends with. A long value is itself without them. */
  private edge(text: string, from: number, own: string, step: 1 | -1): number | undefined {
    const signs = [...signsOf(own)];
    let [at, matched] = [from, from];
    for (let next = step < 0 ? signs.pop() : signs.shift(); ; at += step) {
      const char = text.charAt(step < 0 ? at - 1 : at);
      if (step > 0 && at === matched && /\p{M}/u.test(char)) matched++;
      else if (next === undefined) return matched;
      else if (char === next) [matched, next] = [at + step, step < 0 ? signs.pop() : signs.shift()];
      else if (char.replace(NOISE, '') !== '' || char === '')
        return this.letters.length >= DISTINCTIVE ? matched : undefined;
    }
  }
}
