// The letters and digits of a text, without case or accents. However a value is wrapped, quoted or joined, these stay.

/** What `fold` gives for anything else: spaces, signs, accents that stand alone, and invisible characters. */
export const NO_LETTER = 1;

const folded = new Uint16Array(0x10000);

function foldAnew(code: number): number {
  const char = String.fromCharCode(code);
  const base = char.normalize('NFKD').replace(/\p{M}/gu, '');
  const lower = (base.length === 1 ? base : char).toLowerCase().replace('ς', 'σ');
  const result = base && /[\p{L}\p{N}\p{Cs}]/u.test(char) && !/\p{DI}/u.test(char) ? lower.charCodeAt(0) : NO_LETTER;
  folded[code] = result;
  return result;
}

export const fold = (code: number): number => folded[code] || foldAnew(code);

/** Arrows, ticks and box drawing are no letters. The first test is several times faster than the pattern. */
export const hasForeignLetters = (text: string): boolean =>
  Buffer.byteLength(text) !== text.length && /[\xc0-\u1fff\u3040-\ud7af]/.test(text);

/** Where the `count` letters that end at `last` begin, or -1 if the text has fewer. */
export function startOfLetters(text: string, last: number, count: number): number {
  let at = last + 1;
  for (let left = count; left > 0 && --at >= 0; ) if (fold(text.charCodeAt(at)) !== NO_LETTER) left--;
  return at;
}

/** Letters read from a text, with the position of each. */
export interface Letters {
  letters: string;
  positions: number[];
}

/** Reads on from where `read` ends, or from `start`, until it holds `most` letters or the text ends. */
export function readLetters(
  text: string,
  start: number,
  most: number,
  read: Letters = { letters: '', positions: [] },
): Letters {
  const { positions } = read;
  for (let at = (positions.at(-1) ?? start - 1) + 1; at < text.length && positions.length < most; at++) {
    const letter = fold(text.charCodeAt(at));
    if (letter === NO_LETTER) continue;
    read.letters += String.fromCharCode(letter);
    positions.push(at);
  }
  return read;
}
