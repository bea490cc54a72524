import { Damage } from '../damage.js';
import type { LooseFile } from '../source.js';
import { chunksOf } from './bytes.js';
import { isObject, type Json, parseJson } from './json.js';
import { decodeText, splitLines } from './lines.js';

/** The objects of a JSONL file, each with the number of its line. */
export function* recordsIn(file: LooseFile, damage = new Damage()): Generator<[record: Json, line: number]> {
  for (const { bytes, number } of splitLines(chunksOf(file))) {
    const line = bytes && decodeText(bytes);
    const record = parseJson(line);
    if (isObject(record)) yield [record, number];
    else if (line?.trim() !== '') damage.addDamaged(number, bytes ? undefined : 'oversized');
  }
}
