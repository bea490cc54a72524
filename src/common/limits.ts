// Each is set well above what real threads reach. docs/performance.md lists them for users.

export const LIMITS = {
  /** One record, or one JSON document. A longer line is skipped with a note. */
  lineBytes: 256 * 2 ** 20,
  /** What one `.zst` file may expand to. */
  decompressedBytes: 16 * 2 ** 30,
  /** A larger zstd window is in no real file, and the decoder would allocate it at once. */
  zstdWindowBytes: 128 * 2 ** 20,
  /** Levels of JSON in a tool's arguments or result. */
  jsonDepth: 200,

  /** A file given to `check`, which reads it as one string. */
  checkedBytes: 500e6,
  /** A diff, or a file's history, which is read as one string. */
  gitOutputBytes: 250e6,
} as const;

export function isTooNested(value: unknown, levels: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => isTooNested(each, levels - 1));
}
