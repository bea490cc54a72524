// How much of each kind of text a thread holds, whether it ships or not.

import { tally } from '../common/lists.js';
import { byteSize } from '../common/wording.js';
import type { Scanned } from '../detect/span.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { KindRow } from '../model/preview.js';
import type { StripKind } from '../model/replay.js';
import type { Thread } from '../model/thread.js';
import { liesIn, type Place, Walk } from '../model/walk.js';
import type { Policy } from '../policy/policy.js';
import { KIND_OF_ROLE, kindsOf } from '../redact/strip.js';

const NAMES: Record<KindRow['what'], string> = {
  prompts: 'Prompts',
  replies: 'Answers',
  patches: 'Diffs',
  commands: 'Commands',
  outputs: 'Output',
  reads: 'Files read, and search hits',
  reasoning: 'Reasoning',
  images: 'Images',
};

const stripsAll = ({ strip }: Policy, kind: StripKind): boolean =>
  strip.some(({ what, within, turns, command, path }) => what === kind && !(within || turns || command || path));

export class Kinds {
  private readonly parts: { what: KindRow['what']; size: number; place: Place<Scanned> }[] = [];

  constructor(thread: Thread<Scanned>) {
    const { parts } = this;
    new Walk<Scanned, Scanned>({
      text(value, role, place) {
        const kinds = kindsOf(role, place);
        const what = role === 'output' && kinds.includes('reads') ? 'reads' : KIND_OF_ROLE[role];
        if (what && !place.isExtract) parts.push({ what, size: Buffer.byteLength(value.text), place });
        return value;
      },
      image(data, place) {
        parts.push({ what: 'images', size: 1, place });
        return data;
      },
    }).thread(thread);
  }

  rows(policy: Policy, given: Policy): KindRow[] {
    const sizes = new Map<KindRow['what'], number>();
    for (const { what, size, place } of this.parts) tally(sizes, what, liesIn(place, policy.leftOut) ? 0 : size);
    const isLocked = (kind: StripKind): boolean =>
      PRESET_ROWS[policy.preset].strips.includes(kind) ||
      stripsAll(given, kind) ||
      (kind === 'reads' && (isLocked('outputs') || stripsAll(policy, 'outputs')));
    return (Object.keys(NAMES) as KindRow['what'][]).flatMap((what) => {
      const name = NAMES[what];
      const size = sizes.get(what);
      if (size === undefined) return [];
      if (what === 'images')
        return { what, name, size: String(size), isOn: policy.include.includes(what), isLocked: false };
      return {
        what,
        name,
        size: byteSize(size),
        isOn: !isLocked(what) && !stripsAll(policy, what),
        isLocked: isLocked(what),
      };
    });
  }
}
