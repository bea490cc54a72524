// Expands a detector's sample: draws its placeholders from a seed, and notes what `«»` marks.

import { createHash } from 'node:crypto';
import type { Hints, Sample } from '../../src/detect/detector.js';

export interface Expanded {
  text: string;
  hints: Hints;
  /** Each as `start-end`. */
  marked: string[];
}

const [DIGITS, LOWER] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];
const UPPER = LOWER.toUpperCase();

const inFours = (text: string): string => text.replace(/.{4}(?!$)/g, '$& ');

function card(body: string): string {
  const weights = [...body].reverse().map((digit, place) => Number(place % 2 ? digit : '0246813579'[Number(digit)]));
  return body + ((10 - (weights.reduce((sum, weight) => sum + weight) % 10)) % 10);
}

const germanIban = (account: string): string =>
  `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, '0')}${account}`;

function drawers(seed: number): Record<string, (length: number) => string> {
  let count = 0;
  const pick = (alphabet: string): string =>
    alphabet.charAt(createHash('md5').update(`${seed} ${count++}`).digest().readUInt32LE() % alphabet.length);
  const from = (alphabet: string) => (length: number) => Array.from({ length }, () => pick(alphabet)).join('');
  const [hex, digits] = [from(`${DIGITS}abcdef`), from(DIGITS)];
  const word = (): string => Array.from({ length: 4 }, () => pick('bdfklmnprstv') + pick('aeiou')).join('');
  const Word = (): string => word().replace(/^./, (first) => first.toUpperCase());
  return {
    hex,
    digits,
    word,
    Word,
    lower: from(LOWER),
    upper: from(`${UPPER}234567`),
    mixed: from(UPPER + LOWER + DIGITS),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    card: () => inFours(card(`45${digits(13)}`)),
    unbrokenCard: () => card(`53${digits(13)}`),
    iban: () => inFours(germanIban(digits(18))),
    password: () => `${Word()}${digits(3)}!`,
  };
}

export function expand(sample: Sample, seed: number): Expanded {
  const [template, hints] = typeof sample === 'string' ? [sample, {}] : sample;
  const draw = drawers(seed);
  const filled = template.replace(/\{(\w+)(?::(\d+))?\}/g, (whole, name, length) => draw[name]?.(+length) ?? whole);
  const marked = [...filled.matchAll(/«([^»]*)»/g)].map(({ 1: value = '', index }, earlier) => {
    const start = index - 2 * earlier;
    return `${start}-${start + value.length}`;
  });
  return { text: filled.replace(/[«»]/g, ''), hints, marked };
}
