// Text as a search compares it: without case, accents, or the difference between Unicode forms.

/** Only accents go. In Japanese and in Indic scripts, a combining mark makes another letter. */
const ACCENTS = /[\u0300-\u036f]+/g;
/** Unicode does not take these apart into a letter and an accent. */
const LETTERS: Record<string, string> = {
  đ: 'd',
  ð: 'd',
  ł: 'l',
  ø: 'o',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
  ß: 'ss',
  '‘': "'",
  '’': "'",
};
const OTHER_LETTER = new RegExp(`[${Object.keys(LETTERS).join('')}]`, 'g');
/** What folds as one: a run of plain text, or a letter with its marks. */
const UNITS = /[\0-\x7f]+(?!\p{M})|[\u1100-\u11ff]+|.[\p{M}\uff9e\uff9f]*/gsu;
const PLAIN = /^[\0-\x7f]*$/;

export function folded(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  const bare = text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC');
  return bare.toLowerCase().replace(OTHER_LETTER, (letter) => LETTERS[letter] ?? letter);
}

/** Words, and phrases in straight or curly quotes. */
export function termsOf(query: string): string[] {
  const terms = [...query.matchAll(/["“„]([^"“”]*)["”“]|[^\s"“”„]+/g)].map(([word, phrase]) => phrase ?? word);
  return [...new Set(terms.map((term) => folded(term).trim().replace(/\s+/g, ' ')).filter(Boolean))];
}

/** For folded text. A phrase may run over a line's end. */
export const patternOf = (term: string): RegExp =>
  new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+'));

/** Gives the place in the text itself for offsets into `folded(text)`, which must come in rising order. */
function sourceOffsets(text: string): (offset: number, isEnd: boolean) => number {
  const units = text.matchAll(UNITS);
  let unit = units.next().value;
  let passed = 0;
  return (offset, isEnd) => {
    for (; unit; unit = units.next().value) {
      const { length } = folded(unit[0]);
      const isInside = offset - Number(isEnd) < passed + length;
      if (isInside) return unit.index + (PLAIN.test(unit[0]) ? offset - passed : isEnd ? unit[0].length : 0);
      passed += length;
    }
    return text.length;
  };
}

/** Each match, as offsets into the text itself. */
export function* locateAll(text: string, pattern: RegExp): Generator<[start: number, end: number]> {
  const source = sourceOffsets(text);
  for (const { 0: found, index } of folded(text).matchAll(new RegExp(pattern, 'g')))
    yield [source(index, false), source(index + found.length, true)];
}

export function locate(text: string, pattern: RegExp): [start: number, end: number] | undefined {
  const [first] = locateAll(text, pattern);
  return first;
}

/** The words around a stretch on one line, as the parts before, of and after it. */
export function around(text: string, [start, end]: [number, number], reach: number): [string, string, string] {
  const [from, to] = [Math.max(0, start - reach), end + 2 * reach];
  const line = (part: string): string => part.replace(/\s+/g, ' ').replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return [
    (from ? '…' : '') + line(text.slice(from, start)).trimStart(),
    line(text.slice(start, end)),
    line(text.slice(end, to)).trimEnd() + (to < text.length ? '…' : ''),
  ];
}
