// What a thread's edits mean for one of its sub-agents or helpers, when that is exported by itself.

import type { Edits } from '../../model/edits.js';
import { keyOf } from '../../model/keys.js';
import { PRESET_ROWS } from '../../model/presets.js';
import type { Thread } from '../../model/thread.js';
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
  const hasLostText = removesContent(policy) || PRESET_ROWS[policy.preset].dropsMcpResults;
  if (!hasPlace && hasLostText) strip.push({ rule: SAVED, what: 'prompts' });
  return capture(child, { policy: { ...policy, leftOut, strip }, notes: new Map() });
}
