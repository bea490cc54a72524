// The title and the notes that a run's flags add.

import { UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import { keyOf } from '../model/keys.js';
import type { Thread } from '../model/thread.js';
import type { Applied } from './edits/apply.js';
import { inRanges, isChosen } from './policy.js';

export interface Authoring {
  title?: string;
  annotations?: { turn: number; text: string }[];
}

export function withAuthoring(applied: Applied, { turns }: Thread<unknown>, authoring: Authoring): Applied {
  const { policy } = applied;
  const notes = new Map(applied.notes);
  for (const { turn: number, text } of authoring.annotations ?? []) {
    const turn = turns[number - 1];
    if (!turn)
      throw new UsageError(`--annotate names turn ${number}, but this thread has ${plural(turns.length, 'turn')}.`);
    if (!isChosen(turn, policy)) {
      const cause = policy.turns && !inRanges(policy.turns, number) ? '--turns' : 'an earlier choice';
      throw new UsageError(`--annotate names turn ${number}, which ${cause} leaves out.`);
    }
    notes.set(keyOf(turn), [...new Set([...(notes.get(keyOf(turn)) ?? []), text])]);
  }
  return { ...applied, title: authoring.title ?? applied.title, notes };
}
