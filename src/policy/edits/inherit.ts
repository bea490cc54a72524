// What a thread's edits mean for one of its sub-agents or helpers, when that is exported by itself.

import type { Edits } from '../../model/edits.js';
import { noEdits } from '../../model/edits.js';
import { keyOf } from '../../model/keys.js';
import type { Item, Thread } from '../../model/thread.js';
import { TIES } from '../../model/ties.js';
import { familyOf } from '../../model/traverse.js';
import { removesContent } from '../policy.js';
import { type Applied, SAVED } from './apply.js';
import { capture } from './capture.js';
import { spotsOf } from './spots.js';

/** `applied` is what the parent's edits make of `parent`. */
export function editsForChild(child: Thread<unknown>, parent: Thread<unknown>, { policy }: Applied): Edits {
  const [first] = child.turns;
  const around = (first && spotsOf(parent).get(keyOf(first))?.within.slice(0, -1)) ?? [];
  const leftOut = new Set(policy.leftOut);
  for (const turn of child.turns) {
    // A sub-agent can be sent more work during a later turn.
    const governing = parent.turns.findLast(({ startedAt = Infinity }) => startedAt <= (turn.startedAt ?? 0));
    if ([...around, governing && keyOf(governing)].some((key) => policy.leftOut.has(key ?? '')))
      leftOut.add(keyOf(turn));
  }
  const strip = policy.strip.map((rule) =>
    around.some((key) => rule.within?.has(key)) ? { ...rule, within: undefined } : rule,
  );
  // A helper has no place in its parent's turns. Its prompts retell them, with no sign of which words were removed.
  const hasPlace = familyOf(parent).some(({ thread }) => thread.id === child.thread.id);
  if (!hasPlace && removesContent(policy)) strip.push({ rule: SAVED, what: 'prompts' });
  return capture(child, { policy: { ...policy, leftOut, strip }, notes: new Map() });
}

function isRelay(item: Item<unknown>): boolean {
  if (item.kind !== 'call') return item.kind === 'agent-message';
  const { input = [], output = [] } = item[TIES] ?? {};
  return item.action === 'agent' ? !item.thread : input.includes('prompts') || output.includes('replies');
}

/**
 * Without the sub-agent's thread, nobody can tell which of its words its parent repeats. So all that was relayed
 * goes.
 */
export function editsOfLostChild(edits: Edits, parent: Thread<unknown>): Edits {
  const removes = edits.only !== undefined || edits.leaveOut.length + edits.strip.length + edits.maskHere.length > 0;
  const relays = [...spotsOf(parent).values()].filter(({ holder }) => removes && 'kind' in holder && isRelay(holder));
  const strip = relays.flatMap(({ spot }) => ['prompt', 'reply'].map((what) => ({ what, in: spot })));
  return { ...noEdits(), extends: edits.extends, mask: edits.mask, paths: edits.paths, strip };
}
