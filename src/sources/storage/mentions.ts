// Tells from a JSONL file's bytes, without parsing them, that it cannot name some files. It may say yes wrongly.

import type { LooseFile } from '../source.js';
import { chunksOf } from './bytes.js';
import { splitLines } from './lines.js';

/** With more, nearly every thread names one. */
const MOST_NAMES = 40;
const RECORD_HEAD = 160;

/** JSON may escape the other characters of a name. */
function plainPartOf(name: string): string {
  const parts = name.slice(name.lastIndexOf('/') + 1).split(/[^\w.-]+/);
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest)).replaceAll('.', '\\.');
}

/** A record whose first bytes match `passedOver` does not count. */
export function mentions(files: LooseFile[], names: string[], passedOver: RegExp): boolean {
  if (names.length > MOST_NAMES) return true;
  const anyName = new RegExp(names.map(plainPartOf).join('|'), 'i');
  try {
    for (const file of files)
      for (const { bytes } of splitLines(chunksOf(file)))
        if (
          bytes &&
          !passedOver.test(bytes.toString('latin1', 0, RECORD_HEAD)) &&
          anyName.test(bytes.toString('latin1'))
        )
          return true;
    return false;
  } catch {
    // Reading it in earnest says what is wrong.
    return true;
  }
}
