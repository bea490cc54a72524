// A string has many forms inside the engine, and `charCodeAt` asks which one it is at every character. A loop over
// all of a text reads it from here, a chunk at a time.

const CHUNK = 1 << 15;
/** UTF-16 code units. They are valid until the next chunk is loaded. */
export const CODES = new Uint16Array(CHUNK);
const BYTES = Buffer.from(CODES.buffer);

/** Returns how many code units it took. */
const loadChunk = (text: string, from: number): number =>
  BYTES.write(text.length <= CHUNK ? text : text.slice(from, from + CHUNK), 'utf16le') / 2;

/** Reads `CODES` from a position up to `length`, and returns where it found something, or `length`. */
export type Seek = (from: number, length: number) => number;

/** Calls `found` with each position in the text at which `seek` stops. */
export function seekAll(text: string, seek: Seek, found: (at: number) => void): void {
  for (let from = 0; from < text.length; from += CHUNK) {
    const length = loadChunk(text, from);
    for (let at = seek(0, length); at < length; at = seek(at + 1, length)) found(from + at);
  }
}
