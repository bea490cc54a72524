// A text without its colour codes and escapes, which would defeat word boundaries, with a way back to the original offsets.

export interface View {
  text: string;
  /** The original offset of a position. An end stays before whatever was removed there. */
  source(position: number, isEnd?: boolean): number;
}

const CONTROL_SEQUENCE = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|[()][0-9A-B]|[=>78M])/g;
const STRING_SEQUENCE = /\x1b[\]P_^X][^\x07\x1b\n]*(?:\x07|\x1b\\)?/g;
const ESCAPE =
  /:\/\/[^\s:/@\\"']{0,100}:[^\s/@\\"']{1,200}@|\\(?:(?:u001[bB]|x1[bB]|033|e)\[[0-9;]{0,40}[mK]|u[0-9a-fA-F]{4}|\\{0,6}["'/]|\\?[nrt]|\\)|%[2-7][0-9a-fA-F]|%0[aAdD]|&(?:quot|amp|#39|lt|gt);/g;
const NAMED: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '&quot;': '"',
  '&amp;': '&',
  '&#39;': "'",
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

function unescaped(match: string): string {
  // Undone, the escapes in a URL's password would end the password.
  if (match[0] === ':') return match;
  if (match[0] === '%') return String.fromCharCode(Number.parseInt(match.slice(1), 16));
  if (match[0] === '&') return NAMED[match] ?? match;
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

/** Window titles and link targets are never seen, and often hold a host or a path. */
export const withoutHiddenText = (text: string): string =>
  text.includes('\x1b') ? text.replace(STRING_SEQUENCE, '') : text;

/** The colour codes inside a replaced stretch, so that the colours after it stay right. */
export const colourCodesIn = (text: string): string =>
  text.includes('\x1b') ? (text.match(CONTROL_SEQUENCE)?.join('') ?? '') : '';
