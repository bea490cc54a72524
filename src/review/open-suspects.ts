import type { SuspectRow } from '../model/preview.js';
import type { Shown } from '../redact/mask.js';
import { Masks } from '../redact/masks.js';
import { spellingOf, standingIn } from './find.js';
import type { Suspect } from './suspects/index.js';

/** With the places and spellings in which each still stands. */
export function suspectRows(suspects: Suspect[], texts: Shown[]): SuspectRow[] {
  const masks = new Masks(suspects.map(({ text }, index) => ({ rule: String(index), kind: 'masked', text })));
  const rows = suspects.map(({ text, why }) => ({ text, why, count: 0, spellings: new Set<string>() }));
  for (const shown of texts) {
    for (const span of standingIn(shown, masks)) {
      const row = rows[Number(span.rule)];
      if (!row) continue;
      row.count++;
      row.spellings.add(spellingOf(shown, span));
    }
  }
  return rows.filter(({ count }) => count).map((row) => ({ ...row, spellings: [...row.spellings] }));
}
