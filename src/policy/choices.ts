// What a run chose, in a form that can be saved.

import { present } from '../common/lists.js';
import { plural, ranges } from '../common/wording.js';
import type { Edits } from '../model/edits.js';
import { turnKeyOf } from '../model/keys.js';
import { kindOfNoun } from '../model/markers.js';
import type { Replay } from '../model/replay.js';
import type { Thread } from '../model/thread.js';
import type { Authoring } from './authoring.js';
import { withAuthoring } from './authoring.js';
import type { Applied, Layer } from './edits/apply.js';
import { applyTo, withRulesOf } from './edits/apply.js';
import { capture } from './edits/capture.js';
import type { SiteChoices } from './edits/schema.js';
import { emptyPolicy, isChosen, type Policy } from './policy.js';

/** All that was chosen for one thread. */
export interface Chosen {
  /** Before redaction. */
  thread: Thread<string>;
  /** The flags and rule files alone. */
  given: Policy;
  layers: Layer[];
  applied: Applied;
}

/** With the rule files that the run names. The user's and the project's own last by themselves. */
export function flagsAsEdits({ thread }: Chosen, given: Authoring & { policy: Policy }): Edits {
  const { turns, asked } = given.policy;
  const { preset, ...rules } = asked;
  const policy = { ...emptyPolicy(), ...rules, turns };
  const edits = capture(thread, withAuthoring({ policy, notes: new Map(), lost: [] }, thread, given));
  return { ...edits, extends: preset === 'none' ? undefined : preset };
}

/** Everything, whatever its origin: a rule file or an edit may be gone by the next run. */
export function siteChoices({ thread, applied, layers }: Chosen): SiteChoices {
  const { turns, allow } = applied.policy;
  const isClosed = turns !== undefined || layers.some(({ edits, turns: governed }) => edits.only && !governed);
  const edits = capture(thread, applied, isClosed);
  // A note of the saved edits is theirs to keep, so that deleting it there takes it off the site.
  const saved = new Set(
    layers.flatMap(({ from, edits: { notes } }) => (from === 'own' ? notes.map(({ text }) => text) : [])),
  );
  return {
    ...edits,
    notes: edits.notes.filter(({ text }) => !saved.has(text)),
    seen: [],
    allow: allow.map(({ text, pattern }) => ({ text, pattern })),
  };
}

/** What a page lacks only because an earlier run of its site removed it. */
export function heldBack({ thread, applied, layers, given }: Chosen, replay: Replay): string[] {
  const others = layers.filter(({ from }) => from !== 'site');
  if (others.length === layers.length) return [];
  const asked = applyTo(thread, others, withRulesOf(others, given));
  const wish = capture(thread, asked);
  const fact = capture(thread, applied);
  const more = <Value>(all: Value[], some: Value[]): Value[] => {
    const known = new Set(some.map((each) => JSON.stringify(each)));
    return all.filter((each) => !known.has(JSON.stringify(each)));
  };
  const turns = thread.turns.filter((turn) => isChosen(turn, asked.policy) && !isChosen(turn, applied.policy));
  const steps = [...applied.policy.leftOut].filter((key) => key !== turnKeyOf(key) && !asked.policy.leftOut.has(key));
  const masks = more(fact.mask, wish.mask).length + more(fact.maskHere, wish.maskHere).length;
  const notes = more(fact.notes, wish.notes).length;
  const strips = new Set(more(fact.strip, wish.strip).map(({ what }) => kindOfNoun(what)));
  // A suspect that the author calls harmless is among the kept values too, and was never masked.
  const isAbsent = (value: string): boolean => !JSON.stringify(replay).includes(JSON.stringify(value).slice(1, -1));
  const exceptions =
    more(wish.keep, fact.keep).filter(isAbsent).length + asked.policy.allow.length - applied.policy.allow.length;
  return present([
    fact.extends !== wish.extends && `the preset ${fact.extends}`,
    turns.length && `${turns.length > 1 ? 'turns' : 'turn'} ${ranges(turns.map(({ number }) => number))} left out`,
    steps.length && `${plural(steps.length, 'step')} left out`,
    masks && plural(masks, 'mask'),

    strips.size && `${[...strips].join(', ')} stripped`,
    ...more(wish.include, fact.include).map((kind) => `${kind} left out`),
    exceptions && `${plural(exceptions, 'allowed value')} still masked`,
    notes && plural(notes, 'note'),
  ]);
}
