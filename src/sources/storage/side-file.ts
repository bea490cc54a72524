import { codeOf } from '../../common/errors.js';
import { fileChunks } from './bytes.js';
import { isObject, type Json, parseJson } from './json.js';
import { decodeText, splitLines } from './lines.js';

/** The objects in one of the home's small JSONL files. A missing file has none. */
export function* sideFileRows(file: string, onDamage?: (line: string) => void): Generator<Json> {
  try {
    for (const { bytes } of splitLines(fileChunks(file))) {
      const line = bytes && decodeText(bytes);
      const row = parseJson(line);
      if (isObject(row)) yield row;
      else if (line?.trim() !== '') onDamage?.(line ?? '');
    }
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}
