// What stands in for a step that the author left out.

import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import type { Item } from '../model/thread.js';

const BLANK = scanned('');

/** Of the same kind, with nothing but its time. */
export const standIn = (item: Item<Scanned>): Item<Scanned> => ({
  ...blankOf(item),
  at: item.at,
  stripped: ['step'],
  [KEY]: item[KEY],
});

function blankOf(item: Item<Scanned>): Item<Scanned> {
  switch (item.kind) {
    case 'call':
      return { kind: item.kind, action: 'tool', name: BLANK, status: 'unknown', verdict: 'unknown' };
    case 'review':
      return { kind: item.kind, request: BLANK, findings: [] };
    case 'reply':
      return { kind: item.kind, text: BLANK, phase: item.phase };
    case 'compaction':
      return { kind: item.kind };
    case 'context':
      return { kind: item.kind, source: item.source };
    case 'settings':
      return item;
    default:
      return { kind: item.kind, text: BLANK };
  }
}
