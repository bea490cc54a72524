// A file's bytes in pieces, decompressed where need be.

import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Fzstd from 'fzstd';
import { ThreadreelError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { byteSize } from '../../common/wording.js';
import type { LooseFile } from '../source.js';

/** Reads start small and double, since many readers want only the head of a file. */
const FIRST_READ = 64 * 1024;
const LARGEST_READ = 1024 * 1024;
/** Small, because zstd can expand a piece thirty thousand times before the limit is checked. */
const COMPRESSED_PIECE = 4096;
const ZSTD_MAGIC = 0xfd2fb528;

/** The compressed data ends early or is corrupt. What came before it is sound. */
export class BrokenStream extends Error {}

/** Reads only what the file held when it was opened, so one that is still growing gives a consistent view. */
export function* fileChunks(file: string): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    let buffer = Buffer.allocUnsafe(Math.min(size, FIRST_READ));
    for (let position = 0; position < size; ) {
      const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, size - position), position);
      if (length === 0) return;
      yield buffer.subarray(0, length);
      position += length;
      if (position < size && buffer.length < LARGEST_READ)
        buffer = Buffer.allocUnsafe(Math.min(position, LARGEST_READ));
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Up to `length` bytes from one end of a file, and the position of the first. */
export function readEnd(file: string, end: 'head' | 'tail', length: number): { bytes: Buffer; start: number } {
  const descriptor = openSync(file, 'r');
  try {
    const start = end === 'head' ? 0 : Math.max(0, fstatSync(descriptor).size - length);
    const bytes = Buffer.allocUnsafe(length);
    return { bytes: bytes.subarray(0, readSync(descriptor, bytes, 0, length, start)), start };
  } finally {
    closeSync(descriptor);
  }
}

/** From the frame header (RFC 8878, 3.1.1.1). A single-segment frame's window is its content. */
function windowSize(frame: Buffer): number {
  if (frame.length < 18) return 0;
  const descriptor = frame.readUInt8(4);
  if (!(descriptor & 0x20)) return 2 ** (10 + (frame.readUInt8(5) >> 3));
  const sizeAt = 5 + ([0, 1, 2, 4][descriptor & 3] ?? 0);
  const sizeFlag = descriptor >> 6;
  return sizeFlag === 3 ? Number(frame.readBigUInt64LE(sizeAt)) : sizeFlag === 2 ? frame.readUInt32LE(sizeAt) : 0;
}

export const isZstd = (head: Buffer): boolean => head.length >= 4 && head.readUInt32LE(0) === ZSTD_MAGIC;

function refusal(problem: string): ThreadreelError {
  return new ThreadreelError(`This compressed file ${problem}. Unpack it with "zstd -d", and export the .jsonl file.`);
}

/** Passes plain bytes through, and unpacks zstd. */
export function* decompressed(chunks: Iterable<Buffer>): Generator<Buffer> {
  let decoder: Fzstd.Decompress | undefined;
  let first = true;
  let total = 0;
  const ready: Buffer[] = [];

  function* feed(piece: Uint8Array, final: boolean): Generator<Buffer> {
    let broken = false;
    try {
      decoder?.push(piece, final);
    } catch {
      broken = true;
    }
    if (total > LIMITS.decompressedBytes) throw refusal(`expands to more than ${byteSize(LIMITS.decompressedBytes)}`);
    yield* ready.splice(0);
    if (broken) throw new BrokenStream();
  }

  for (const chunk of chunks) {
    if (first && isZstd(chunk)) {
      if (windowSize(chunk) > LIMITS.zstdWindowBytes)
        throw refusal(`needs a window over ${byteSize(LIMITS.zstdWindowBytes)}`);
      const { Decompress }: typeof Fzstd = createRequire(import.meta.url)('fzstd');
      decoder = new Decompress((data) => {
        total += data.length;
        ready.push(Buffer.from(data.buffer, data.byteOffset, data.length));
      });
    }
    first = false;
    if (!decoder) yield chunk;
    // The decoder keeps the pieces, and the chunk's memory is reused.
    else
      for (let at = 0; at < chunk.length; at += COMPRESSED_PIECE)
        yield* feed(Buffer.from(chunk.subarray(at, at + COMPRESSED_PIECE)), false);
  }
  if (decoder) yield* feed(new Uint8Array(), true);
}

export function chunksOf({ path, bytes }: LooseFile): Iterable<Buffer> {
  return decompressed(bytes ? [Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)] : fileChunks(path));
}

/** It differs once one of the files has grown. */
export function stampOf(files: LooseFile[]): string {
  const stats = files.map((file) => (file.bytes ? undefined : statSync(file.path, { throwIfNoEntry: false })));
  return stats.map((each) => `${each?.size} ${each?.mtimeMs}`).join();
}
