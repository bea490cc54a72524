// What stands in for a step that the author left out.

import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import { LEFT_OUT_STEP } from '../model/markers.js';
import type { Item } from '../model/thread.js';

export const LEFT_OUT = scanned(LEFT_OUT_STEP);

/** Of the same kind, with nothing but its time. */
export function standIn<Kind extends Item<Scanned>>(item: Kind): Kind {
  return { ...blankOf(item), at: item.at, [KEY]: item[KEY] } as Kind;
}

function blankOf(item: Item<Scanned>): Item<Scanned> {
  switch (item.kind) {
    case 'call':
      return { kind: item.kind, action: 'tool', name: LEFT_OUT, status: 'unknown' };
    case 'review':
      return { kind: item.kind, request: LEFT_OUT, findings: [] };
    case 'reply':
      return { kind: item.kind, text: LEFT_OUT, phase: item.phase };
    case 'compaction':
      return { kind: item.kind };
    case 'context':
      return { kind: item.kind, source: item.source };
    case 'settings':
      return item;
    default:
      return { kind: item.kind, text: LEFT_OUT };
  }
}
