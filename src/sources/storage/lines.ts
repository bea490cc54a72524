import { LIMITS } from '../../common/limits.js';

export interface Line {
  number: number;
  offset: number;
  /** Valid until the next line is read. Absent when the line is past the limit. */
  bytes?: Buffer;
}

const NEWLINE = 0x0a;
const decoder = new TextDecoder();

export const decodeText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Splits bytes, not text: U+2028 is legal inside a record, and some line readers break there. */
export function* splitLines(chunks: Iterable<Buffer>): Generator<Line> {
  let carried = Buffer.alloc(0);
  let length = 0;
  let number = 1;
  let offset = 0;

  function carry(piece: Buffer): void {
    const needed = length + piece.length;
    if (needed <= LIMITS.lineBytes) {
      if (needed > carried.length) {
        const larger = Buffer.allocUnsafe(Math.min(LIMITS.lineBytes, needed * 2));
        carried.copy(larger, 0, 0, length);
        carried = larger;
      }
      piece.copy(carried, length);
    }
    length = needed;
  }

  function finish(piece: Buffer): Line {
    const spansChunks = length > 0;
    if (spansChunks) carry(piece);
    else length = piece.length;
    const bytes = length > LIMITS.lineBytes ? undefined : spansChunks ? carried.subarray(0, length) : piece;
    const line = { number: number++, offset, bytes };
    offset += length + 1;
    length = 0;
    return line;
  }

  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield finish(chunk.subarray(start, end));
      start = end + 1;
    }
    carry(chunk.subarray(start));
  }
  if (length > 0) yield finish(Buffer.alloc(0));
}
