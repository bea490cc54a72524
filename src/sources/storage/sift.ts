// Tells from a JSONL file's bytes, without parsing them, that it cannot hold some words. It may say yes wrongly,
// never no.

import { folded } from '../../common/fold.js';
import { ensured } from '../../common/lists.js';
import type { LooseFile } from '../source.js';
import { chunksOf } from './bytes.js';

/** What may disguise a word. Looking for its start is several times faster than looking with a pattern. */
interface Mark {
  start: string;
  whole: RegExp;
}

/** A word that lies across two pieces is whole in the second, however it is spelled. */
const OVERLAP_PER_LETTER = 32;
/** Every character that folding changes lies in these ranges. Han and Hangul syllables lie between them. */
const CHANGING: [from: number, to: number][] = [
  [0xa0, 0x33ff],
  [0xa640, 0xabff],
  [0xf900, 0xffef],
  [0x1d400, 0x1d7ff],
];
const ESCAPE = /\\+u([0-9a-f]{4})/gi;
/** JSON escapes control characters, which spell no word. */
const ESCAPED_LETTER: Mark = { start: '\\u', whole: /\\u(?!00[01])[0-9a-f]{4}/iy };
/** Small enough to stay in the processor's cache through all the passes over it. */
const PIECE = 64 * 1024;

/** A pattern for the UTF-8 bytes of a text, in a string that has one character for each byte. */
const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** The characters that can stand in another spelling of a word: accents, other cases, wide forms, Hangul's parts. */
function disguisesOf(word: string): string[] {
  const letters = new Set([...word, ...word.normalize('NFD')]);
  const all = CHANGING.flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at)),
  );
  const folds = folded(all.join('\n')).split('\n');
  const changing = all.filter(
    (char, at) => folds[at] !== char && (!folds[at] || [...folds[at]].some((part) => letters.has(part))),
  );
  return [...changing, ...[...letters].filter((letter) => !word.includes(letter))];
}

function marksOf(word: string): Mark[] {
  const byStart = new Map<string, string[]>();
  for (const bytes of disguisesOf(word).map(asBytes)) ensured(byStart, bytes.charAt(0), () => []).push(bytes);
  return [...byStart].map(([start, all]) => ({ start, whole: new RegExp(all.join('|'), 'y') }));
}

class Needle {
  private readonly plain: RegExp;
  private readonly marks: Mark[];

  constructor(readonly word: string) {
    this.plain = new RegExp(asBytes(word), 'i');
    this.marks = [ESCAPED_LETTER, ...marksOf(word)];
  }

  isIn(piece: Buffer, bytes: string): boolean {
    return this.plain.test(bytes) || this.marks.some((mark) => this.isAround(piece, bytes, mark));
  }

  /** Folding is slow, so only the text around each mark is folded. */
  private isAround(piece: Buffer, bytes: string, { start, whole }: Mark): boolean {
    const reach = OVERLAP_PER_LETTER * this.word.length;
    for (let at = bytes.indexOf(start); at >= 0; at = bytes.indexOf(start, at + 1)) {
      whole.lastIndex = at;
      if (!whole.test(bytes)) continue;
      const near = piece.toString('utf8', Math.max(0, at - reach), at + 2 * reach);
      const unescaped = near.replace(ESCAPE, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      if (folded(unescaped).includes(this.word)) return true;
      at += reach;
    }
    return false;
  }
}

/** `terms` are folded. Signs and spaces can be stored in many ways, so each is known by its longest word. */
export function sieveFor(terms: string[]): (files: LooseFile[]) => boolean {
  const words = terms.flatMap((term) => term.match(/[\p{L}\p{N}]+/gu)?.sort((a, b) => b.length - a.length)[0] ?? []);
  const needles = words.map((word) => new Needle(word));
  const overlap = OVERLAP_PER_LETTER * Math.max(0, ...words.map(({ length }) => length));

  function lacking(file: LooseFile, wanted: Needle[]): Needle[] {
    let [missing, tail] = [wanted, Buffer.alloc(0)];
    for (const chunk of chunksOf(file)) {
      const pieces = Array.from({ length: Math.ceil(chunk.length / PIECE) }, (_, index) =>
        chunk.subarray(index * PIECE, (index + 1) * PIECE + overlap),
      );
      for (const piece of [Buffer.concat([tail, chunk.subarray(0, overlap)]), ...pieces]) {
        const bytes = piece.toString('latin1');
        missing = missing.filter((needle) => !needle.isIn(piece, bytes));
      }
      if (missing.length === 0) break;
      tail = Buffer.concat([tail, chunk.subarray(-overlap)]).subarray(-overlap);
    }
    return missing;
  }

  return (files) => {
    try {
      return files.reduce((missing, file) => (missing.length ? lacking(file, missing) : missing), needles).length === 0;
    } catch {
      // Reading it in earnest says what is wrong, and may still find the words.
      return true;
    }
  };
}
