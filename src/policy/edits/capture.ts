// The way back from `apply.ts`: writes down what a policy removes from a thread, so that it can be applied again.

import { EDIT_LISTS, type Edits, type Spot, type StripEdit } from '../../model/edits.js';
import { keyOf } from '../../model/keys.js';
import { STRIP_NOUNS } from '../../model/markers.js';
import { stricter } from '../../model/presets.js';
import type { Thread } from '../../model/thread.js';
import { inRanges } from '../policy.js';
import type { Applied } from './apply.js';
import { spotsOf } from './spots.js';

export const distinct = <Value>(values: Value[]): Value[] => [
  ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
];

/** `isClosed` keeps new turns out, as `--turns` does. */
export function capture(
  thread: Thread<unknown>,
  { policy, title, notes }: Omit<Applied, 'lost'>,
  isClosed = policy.turns !== undefined,
): Edits {
  const spots = spotsOf(thread);
  const at = (key: string): Spot[] => [spots.get(key)?.spot ?? []].flat();
  const turnKeys = thread.turns.map(keyOf);
  const ownTurns = new Set(turnKeys);
  const chosen = thread.turns.filter(({ number }) => !policy.turns || inRanges(policy.turns, number)).map(keyOf);
  const strip = policy.strip.flatMap(({ what, within, turns, command, path }): StripEdit[] => {
    const rule = { what: STRIP_NOUNS[what], turns: turns?.map((range) => range.join('-')).join(), command, path };
    return within ? [...within].flatMap(at).map((spot) => ({ ...rule, in: spot })) : [rule];
  });
  return {
    extends: policy.preset,
    title,
    paths: distinct(policy.paths.map(({ from, to }) => ({ from, to }))),
    mask: distinct(
      policy.mask.map(({ text, pattern, kind, words }) => ({
        text,
        pattern,
        as: kind === 'masked' ? undefined : kind,
        with: words,
      })),
    ),
    maskHere: distinct(policy.ranges.flatMap(({ step, ...rest }) => at(step).map((spot) => ({ in: spot, ...rest })))),
    keep: policy.keep,
    include: policy.include,
    strip: distinct(strip),
    only: isClosed ? chosen.filter((key) => !policy.leftOut.has(key)).flatMap(at) : undefined,
    leaveOut: [...policy.leftOut].filter((key) => !isClosed || !ownTurns.has(key)).flatMap(at),
    notes: [...notes].flatMap(([key, texts]) => at(key).flatMap((spot) => texts.map((text) => ({ in: spot, text })))),
    seen: turnKeys,
  };
}

/** All that either removes. The later one's title wins. */
export function combined(saved: Edits, added: Edits): Edits {
  const lists = EDIT_LISTS.map((name) => [name, distinct<unknown>([...saved[name], ...added[name]])]);
  const isInBoth = ({ key }: Spot): boolean => added.only?.some((spot) => spot.key === key) ?? true;
  return {
    ...Object.fromEntries(lists),
    extends: saved.extends ? stricter(saved.extends, added.extends) : added.extends,
    title: added.title ?? saved.title,
    only: saved.only?.filter(isInBoth) ?? added.only,
    seen: added.seen,
  };
}
