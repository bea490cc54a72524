// An answer, a later diff or a script can repeat what the author removed. Each long line that first appeared in a
// text that was singled out goes wherever it stands word for word.

import { uncoloured } from '../common/colour.js';
import { ensured } from '../common/lists.js';
import { KnownValues } from '../detect/known-values.js';
import type { Scanned } from '../detect/span.js';
import { withoutColour } from '../detect/text/view.js';
import { strippedMarker } from '../model/markers.js';
import type { Finder } from './masks.js';
import { findValues } from './scanner.js';

const SHORTEST_LINE = 40;
/** A rule of dashes is long, and tells nothing. */
const TELLING = /(?:[\p{L}\p{N}][^\p{L}\p{N}]*){12}/u;
/** A diff's sign, a line's number, or a search hit's place, none of which a quotation need keep. */
const LEAD = /^(?:[-+]|\s*(?:[^\s:]{1,300}:)?L?\d{1,7}[:\t→-])?\s*/;
const KNOWN = { kind: 'lines', rule: 'strip', group: 'strip', reach: 'anywhere', anyCase: false } as const;

function finderOf(lines: Iterable<string>): Finder {
  const values = new KnownValues();
  for (const line of lines) values.add(line, { ...KNOWN, value: line, replacement: strippedMarker('lines') });
  return { find: ({ text }) => (text.length < SHORTEST_LINE ? [] : findValues(values, withoutColour(text))) };
}

/** It hears of a thread's texts in order. */
export class Echoes {
  private readonly staying: Scanned[] = [];
  /** For each line, how many texts that stay came before it. */
  private readonly lines = new Map<string, number>();

  stays(value: Scanned): void {
    if (value.text.length >= SHORTEST_LINE) this.staying.push(value);
  }

  goes(text: string): void {
    for (const row of uncoloured(text).split('\n')) {
      const line = row.replace(LEAD, '').trimEnd();
      if (line.length >= SHORTEST_LINE && TELLING.test(line)) ensured(this.lines, line, () => this.staying.length);
    }
  }

  /** Undefined when there is nothing to find. */
  finder(): Finder | undefined {
    if (this.lines.size === 0) return undefined;
    const all = finderOf(this.lines.keys());
    const older = new Set<string>();
    const last = [...this.lines.values()].at(-1);
    for (const [index, text] of this.staying.slice(0, last).entries())
      for (const { value } of all.find(text)) if (index < (this.lines.get(value) ?? 0)) older.add(value);
    return older.size ? finderOf([...this.lines.keys()].filter((line) => !older.has(line))) : all;
  }
}
