// The names to check. They are ranked once for a reading, and counted again after each change.

import type { Proof } from '../editor/proof.js';
import type { SuspectRow } from '../editor/protocol.js';
import { Masks } from '../redact/masks.js';
import { spellingOf, standingIn } from './find.js';
import { likelySuspects, type Suspect } from './suspects/index.js';

export class Suspects {
  private readonly ranked: Suspect[];
  private readonly masks: Masks;

  constructor({ texts, reading, applied }: Proof) {
    const { source, remote } = reading;
    this.ranked = likelySuspects(texts, { cwd: source.thread.cwd, remote }, applied.policy.keep);
    this.masks = new Masks(this.ranked.map(({ text }, index) => ({ rule: String(index), kind: 'masked', text })));
  }

  /** Those that are neither masked nor judged harmless. */
  undecided({ texts, applied }: Proof): SuspectRow[] {
    const rows = this.ranked.map(({ text, why }) => ({ text, why, count: 0, spellings: new Set<string>() }));
    for (const shown of texts) {
      for (const span of standingIn(shown, this.masks)) {
        const row = rows[Number(span.rule)];
        if (!row) continue;
        row.count++;
        row.spellings.add(spellingOf(shown, span));
      }
    }
    return rows
      .filter(({ text, count }) => count && !applied.policy.keep.includes(text))
      .map((row) => ({ ...row, spellings: [...row.spellings] }));
  }
}
