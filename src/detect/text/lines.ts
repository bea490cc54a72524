// Bounded looks around a position, so that no detector's cost grows with the length of a line.

export function before(text: string, index: number, most: number): string {
  const window = text.slice(Math.max(0, index - most), index);
  return window.slice(window.lastIndexOf('\n') + 1);
}

export function after(text: string, index: number, most: number): string {
  const window = text.slice(index, index + most);
  const end = window.indexOf('\n');
  return end < 0 ? window : window.slice(0, end);
}

export interface Row {
  start: number;
  /** Without its line end. */
  line: string;
}

export function* rowsFrom(text: string, from: number): Generator<Row> {
  for (let start = from; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    yield { start, line: text.slice(start, text[end - 1] === '\r' && end > start ? end - 1 : end) };
    start = end + 1;
  }
}

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
