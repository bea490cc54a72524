// A text without its colour codes and escapes, which would defeat word boundaries, with a way back to the original
// offsets.

export interface View {
  text: string;
  /** The original offset of a position. An end stays before whatever was removed there. */
  source(position: number, isEnd?: boolean): number;
}

const CONTROL_SEQUENCE = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|[()][0-9A-B]|[=>78M])/g;
/** Undone, the escapes in a URL's password would end the password. */
const URL_PASSWORD = /:\/\/[^\s:/@\\"']{0,100}:[^\s/@\\"']{1,200}@/;
const ESCAPED_COLOUR = /\\(?:u001[bB]|x1[bB]|033|e)\[[0-9;]{0,40}[mK]/;
const BACKSLASHED = /\\(?:u[0-9a-fA-F]{4}|\\{0,6}["'/]|\\?[nrt]|\\)/;
/** Markdown escapes the underscores inside a word. After a folder's name, the backslash is a separator. */
const ESCAPED_UNDERSCORE = /\\_(?<=[a-zA-Z\d]\\_)(?<!\\[^\s\\_]{1,80}\\_)/;
/** One character in UTF-8, as a URL, git or Python writes its bytes. */
const PERCENT_BYTES = /%(?:[2-7][0-9a-fA-F]|0[9aAdD]|[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F]){1,3})/;
const ESCAPED_BYTES = /\\3[0-7]{2}(?:\\2[0-7]{2}){1,3}|\\x[c-f][0-9a-f](?:\\x[89ab][0-9a-f]){1,3}/;
const ENTITY = /&(?:quot|amp|apos|nbsp|lt|gt|#\d{2,5}|#[xX][0-9a-fA-F]{2,4});/;
const ESCAPE = new RegExp(
  [URL_PASSWORD, ESCAPED_COLOUR, ESCAPED_BYTES, BACKSLASHED, ESCAPED_UNDERSCORE, PERCENT_BYTES, ENTITY]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const NAMED: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '&quot;': '"',
  '&amp;': '&',
  '&apos;': "'",
  '&nbsp;': ' ',
  '&lt;': '<',
  '&gt;': '>',
};

export const unchanged = (text: string): View => ({ text, source: (position) => position });

function rewritten(base: View, pattern: RegExp, replace: (match: string) => string): View {
  // After the nth replacement, which ends at `ends[n]` in the view, the original is `shifts[n]` ahead.
  const ends: number[] = [];
  const shifts: number[] = [];
  const removed: boolean[] = [];
  let shift = 0;
  const text = base.text.replace(pattern, (match: string, at: number) => {
    const replacement = replace(match);
    shift += match.length - replacement.length;
    ends.push(at + match.length - shift);
    shifts.push(shift);
    removed.push(replacement === '');
    return replacement;
  });
  if (ends.length === 0) return base;
  return {
    text,
    source(position, isEnd) {
      let [low, high] = [0, ends.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        const end = ends[middle] ?? 0;
        if (end < position || (end === position && !(isEnd && removed[middle]))) low = middle + 1;
        else high = middle;
      }
      return base.source(position + (shifts[low - 1] ?? 0), isEnd);
    },
  };
}

const fromBytes = (digits: string[] | null, radix: number): string =>
  Buffer.from(digits?.map((byte) => Number.parseInt(byte, radix)) ?? []).toString();

function unescaped(match: string): string {
  if (match[0] === ':') return match;
  if (match[0] === '&') return NAMED[match] ?? String.fromCharCode(Number(`0${match.slice(2, -1)}`));
  if (match[0] === '%' || /^\\x[c-f]/.test(match)) return fromBytes(match.match(/[0-9a-f]{2}/gi), 16);
  if (match[1] === '3') return fromBytes(match.match(/\d+/g), 8);
  if (match.includes('[')) return '';
  if (match[1] === 'u') return String.fromCharCode(Number.parseInt(match.slice(2), 16));
  const last = match.slice(-1);
  return NAMED[last] ?? last;
}

export const withoutColour = (text: string): View =>
  text.includes('\x1b') ? rewritten(unchanged(text), CONTROL_SEQUENCE, () => '') : unchanged(text);

export const mayHoldEscapes = (text: string): boolean =>
  text.includes('\\') || text.includes('%') || text.includes('&');

export const withoutEscapes = (view: View): View =>
  mayHoldEscapes(view.text) ? rewritten(view, ESCAPE, unescaped) : view;

/** The colour codes inside a replaced stretch, so that the colours after it stay right. */
export const colourCodesIn = (text: string): string =>
  text.includes('\x1b') ? (text.match(CONTROL_SEQUENCE)?.join('') ?? '') : '';
