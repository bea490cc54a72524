// What each of the author's changes does to the saved edits.

import { ThreadreelError } from '../common/errors.js';
import type { Edits, Spot } from '../model/edits.js';
import { turnKeyOf } from '../model/keys.js';
import { STRIP_NOUNS } from '../model/markers.js';
import type { Preview } from '../pipeline/preview.js';
import { distinct } from '../policy/edits/capture.js';
import type { Change } from './protocol.js';

const isSame = (a: string | undefined, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

function spotAt(preview: Preview, key: string): Spot {
  const spot = preview.spotAt(key);
  if (!spot) throw new ThreadreelError('That part of the thread has changed meanwhile. Look at it, and try again.');
  return spot;
}

function restored({ leaveOut, only }: Edits, spots: Spot[]): Partial<Edits> {
  const keys = new Set(spots.map(({ key }) => key));
  return {
    leaveOut: leaveOut.filter(({ key }) => !keys.has(key)),
    only: only && [...only.filter(({ key }) => !keys.has(key)), ...spots.filter(({ key }) => key === turnKeyOf(key))],
  };
}

function dismissed({ only, leaveOut, strip, maskHere, notes }: Edits, key: string): Partial<Edits> {
  const stays = (spot: Spot | undefined): boolean => spot?.key !== key;
  return {
    only: only?.filter(stays),
    leaveOut: leaveOut.filter(stays),
    strip: strip.filter((edit) => stays(edit.in)),
    maskHere: maskHere.filter((edit) => stays(edit.in)),
    notes: notes.filter((edit) => stays(edit.in)),
  };
}

function partChanged(edits: Edits, change: Change, preview: Preview): Partial<Edits> {
  const at = (key: string): Spot => spotAt(preview, key);
  const { turns } = preview;
  const alsoOut = (spots: Spot[]): Partial<Edits> => ({ leaveOut: distinct([...edits.leaveOut, ...spots]) });
  switch (change.type) {
    case 'keep':
      return change.isOn ? restored(edits, change.keys.map(at)) : alsoOut(change.keys.map(at));
    case 'keep-only':
      return restored({ ...edits, only: [] }, [at(change.key)]);
    case 'keep-range': {
      const from = at(change.key).turn;
      const to = change.lastKey ? at(change.lastKey).turn : Number.POSITIVE_INFINITY;
      const inside = turns.filter(({ turn }) => turn >= Math.min(from, to) && turn <= Math.max(from, to));
      if (change.lastKey) return restored({ ...edits, only: [] }, inside);
      return restored({ ...edits, ...alsoOut(turns), only: undefined }, inside);
    }
    case 'keep-none':
      return { ...restored(edits, turns), only: [] };
    case 'later-turns': {
      const isOut = ({ key }: Spot): boolean => preview.applied.policy.leftOut.has(key);
      return change.isOn
        ? { ...alsoOut(turns.filter(isOut)), only: undefined }
        : { only: turns.filter((turn) => !isOut(turn)) };
    }
    case 'keep-all':
      return { ...restored(edits, turns), only: undefined };
    case 'strip': {
      const what = STRIP_NOUNS[change.what];
      const others = edits.strip.filter(
        (edit) => edit.what !== what || edit.in?.key !== change.key || edit.turns || edit.command || edit.path,
      );
      return { strip: change.isOn ? [...others, { what, in: change.key ? at(change.key) : undefined }] : others };
    }
    case 'images':
      return { include: change.isOn ? ['images'] : [] };
    case 'mask':
      return {
        mask: [
          ...edits.mask.filter(({ text }) => !isSame(text, change.text)),
          { text: change.text, with: change.words },
        ],
        keep: edits.keep.filter((text) => !isSame(text, change.text)),
      };
    case 'mask-here': {
      const spot = at(change.key);
      const occurrences = preview.occurrences(change.key, change);
      if (occurrences.length === 0)
        throw new ThreadreelError(
          'These words are not in the text of that step. Select fewer, or mask them everywhere.',
        );
      return { maskHere: distinct([...edits.maskHere, { in: spot, text: change.text, occurrences }]) };
    }
    case 'unmask':
      return change.key
        ? { maskHere: edits.maskHere.filter((edit) => edit.in.key !== change.key || edit.text !== change.text) }
        : { mask: edits.mask.filter(({ text }) => text !== change.text) };
    case 'harmless':
      return { keep: [...edits.keep.filter((text) => text !== change.text), ...(change.isOn ? [change.text] : [])] };
    case 'note': {
      const others = edits.notes.filter((note) => note.in.key !== change.key);
      return { notes: change.text ? [...others, { in: at(turnKeyOf(change.key)), text: change.text }] : others };
    }
    case 'title':
      return { title: change.text || undefined };
    case 'preset':
      return { extends: change.preset };
    case 'dismiss':
      return dismissed(edits, change.key);
  }
}

/** The diff's edits hold for every range of the repository, so none can be about one range's lines or name. */
const NOT_FOR_DIFF: Partial<Record<Change['type'], string>> = {
  'mask-here': 'The diff’s lines move with each commit, so mask these words everywhere.',
  note: 'A note goes beside a turn. Choose a thread above.',
  title: 'Give the page a title with --title.',
};

export function changed(edits: Edits, change: Change, preview: Preview): Edits {
  const refusal = preview.isDiff && NOT_FOR_DIFF[change.type];
  if (refusal) throw new ThreadreelError(refusal);
  return { ...edits, ...partChanged(edits, change, preview) };
}
