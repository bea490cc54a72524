// The texts that the user masks. They are looked for apart from the scan, so that a new one needs no new scan.

import { KnownValues } from '../detect/known-values.js';
import type { Scanned, Span } from '../detect/span.js';
import { withoutColour } from '../detect/text/view.js';
import { replacementOf } from '../model/markers.js';
import type { Place } from '../model/walk.js';
import type { MaskRule } from '../policy/policy.js';
import { findValues } from './scanner.js';

const SHORTEST_ENCODED = 8;

/** The part of a text's base64 that is the same whatever surrounds it, at each of the three alignments. */
function encodings(text: string): string[] {
  const bytes = Buffer.from(text);
  const core = (skip: number): Buffer => bytes.subarray(skip, skip + Math.floor((bytes.length - skip) / 3) * 3);
  const all = [bytes, core(0), core(1), core(2)].map((each) => each.toString('base64'));
  return all.filter(({ length }) => length >= SHORTEST_ENCODED);
}

/** Finds what is to be replaced in a text, apart from the scan. */
export interface Finder {
  find(value: Scanned, place?: Place<unknown>): Span[];
}

export class Masks implements Finder {
  private readonly values = new KnownValues();
  private readonly found = new WeakMap<Scanned, Span[]>();

  constructor(rules: MaskRule[]) {
    for (const { rule, kind, text, words } of rules) {
      if (!text) continue;
      const replacement = words === undefined ? undefined : replacementOf(words);
      const known = { value: text, kind, rule, group: 'rule', reach: 'anywhere', anyCase: true, replacement } as const;
      // Korean changes its letters with its Unicode form.
      const forms = [text.normalize('NFKC'), text.normalize('NFD')];
      for (const spelling of new Set([text, ...forms, ...encodings(text)])) this.values.add(spelling, known);
    }
  }

  find(value: Scanned): Span[] {
    if (this.values.isEmpty) return [];
    const spans = this.found.get(value) ?? findValues(this.values, withoutColour(value.text));
    this.found.set(value, spans);
    return spans;
  }
}
