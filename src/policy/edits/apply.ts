// Turns edits into a policy. Edits only tighten, apart from the false alarms and images that the thread's own keep.

import { ensured } from '../../common/lists.js';
import type { Edits, MaskEdit, Spot } from '../../model/edits.js';
import { keyOf, turnKeyOf } from '../../model/keys.js';
import { kindOfNoun } from '../../model/markers.js';
import { stricter } from '../../model/presets.js';
import type { StripKind } from '../../model/replay.js';
import type { Thread, Turn } from '../../model/thread.js';
import { type MaskRule, type Policy, type StripRule, tryTurnRanges } from '../policy.js';
import { spotsOf } from './spots.js';

/** Edits, and how they come to bear on the thread that is exported. */
export interface Layer {
  edits: Edits;
  /**
   * `source` is a thread that this one was forked from, `site` what an earlier run published, `neighbour` another
   * thread in the same file, and `range` what has no part in a pull request.
   */
  from: 'own' | 'source' | 'parent' | 'child' | 'site' | 'neighbour' | 'range';
  /** Of the thread that they were made on. */
  id: string;
  /** The turns that they are about, when those are not all. */
  turns?: Turn<unknown>[];
}

/** An edit that no longer finds its place. */
export interface Lost {
  layer: Layer;
  spot: Spot;
  /** Such as "leaving out a step of turn 3". */
  words: string;
  reason: 'was undone' | 'was rewritten or is gone';
}

export interface Applied {
  policy: Policy;
  title?: string;
  /** By the key of a turn. */
  notes: Map<string, string[]>;
  lost: Lost[];
}

export const SAVED = 'saved edits';

export const ruleOf = ({ text, pattern, as = 'masked', with: words }: MaskEdit): MaskRule => ({
  rule: SAVED,
  kind: as,
  text,
  pattern,
  words,
});

/** The part that needs no thread, and that the scan depends on. */
export function withRulesOf(layers: Layer[], policy: Policy): Policy {
  const all = layers.map(({ edits }) => edits);
  const own = layers.find(({ from }) => from === 'own')?.edits;
  const rules = all.flatMap(({ mask }) => mask.map(ruleOf));
  const isNew = ({ from }: { from: string }): boolean => !policy.paths.some((each) => each.from === from);
  return {
    ...policy,
    preset: all.reduce((preset, edits) => stricter(preset, edits.extends), policy.preset),
    paths: [
      ...policy.paths,
      ...all.flatMap(({ paths }) => paths.filter(isNew).map((map) => ({ rule: SAVED, ...map }))),
    ],
    // The first rule for a text names its label, and the author's words come before any label.
    mask: [...rules.filter(({ words }) => words), ...policy.mask, ...rules.filter(({ words }) => !words)],
    keep: [...policy.keep, ...(own?.keep ?? [])],
    include: [...new Set([...policy.include, ...(own?.include.filter((kind) => kind === 'images') ?? [])])],
  };
}

function placed({ only = [], leaveOut, strip, maskHere, notes }: Edits): [string, Spot][] {
  return [
    ...only.map((spot): [string, Spot] => ['keeping', spot]),
    ...leaveOut.map((spot): [string, Spot] => ['leaving out', spot]),
    ...strip.flatMap(({ what, in: spot }): [string, Spot][] => (spot ? [[`removing the ${what} of`, spot]] : [])),
    ...maskHere.map((edit): [string, Spot] => ['masking words in', edit.in]),
    ...notes.map((edit): [string, Spot] => ['the note on', edit.in]),
  ];
}

function lostIn(layer: Layer, spots: ReturnType<typeof spotsOf>): Lost[] {
  const { edits, from, turns = [] } = layer;
  // A fork lacks the later turns of its source. An inherited turn that the author never saw may be an edited one,
  // retyped.
  const knowsAll = turns.every((turn) => edits.seen.includes(keyOf(turn)));
  const isAfterFork = ({ key, turn }: Spot): boolean =>
    from === 'source' && !spots.has(turnKeyOf(key)) && (knowsAll || turn > turns.length);
  return placed(edits).flatMap(([deed, spot]) => {
    const found = spots.get(spot.key)?.spot;
    if (found ? !found.undone || spot.undone || from === 'source' : isAfterFork(spot)) return [];
    const words = `${deed} ${turnKeyOf(spot.key) === spot.key ? '' : 'a step of '}turn ${spot.turn}`;
    return { layer, spot, words, reason: found ? 'was undone' : 'was rewritten or is gone' };
  });
}

function stripRules({ edits, turns: governed }: Layer): StripRule[] {
  return edits.strip.map(({ what, in: spot, turns, command, path }) => {
    const keys = spot ? [spot.key] : governed?.map(keyOf);
    return {
      rule: SAVED,
      what: kindOfNoun(what) as StripKind,
      within: keys && new Set(keys),
      turns: turns ? tryTurnRanges(turns) : undefined,
      command,
      path,
    };
  });
}

/** `policy` has been through `withRulesOf`. Earlier layers give the title, and a turn's notes. */
export function applyTo(thread: Thread<unknown>, layers: Layer[], policy: Policy): Applied {
  if (layers.length === 0) return { policy, notes: new Map(), lost: [] };
  const spots = layers.some(({ edits }) => placed(edits).length) ? spotsOf(thread) : new Map();
  const [leftOut, notes] = [new Set(policy.leftOut), new Map<string, string[]>()];
  for (const { edits, turns = thread.turns } of layers) {
    const only = edits.only && new Set(edits.only.map(({ key }) => key));
    for (const key of only ? turns.map(keyOf) : []) if (!only?.has(key)) leftOut.add(key);
    for (const { key } of edits.leaveOut) leftOut.add(key);
    const unnoted = edits.notes.filter((note) => !notes.has(note.in.key));
    for (const note of unnoted) ensured(notes, note.in.key, () => []).push(note.text);
  }
  const ranges = layers.flatMap(({ edits }) =>
    edits.maskHere.map(({ in: { key }, ...rest }) => ({ step: key, ...rest })),
  );
  return {
    policy: {
      ...policy,
      leftOut,
      strip: [...policy.strip, ...layers.flatMap(stripRules)],
      ranges: [...policy.ranges, ...ranges],
    },
    title: layers.find(({ from, edits }) => (from === 'own' || from === 'site') && edits.title)?.edits.title,
    notes,
    lost: layers.flatMap((layer) => lostIn(layer, spots)),
  };
}
