// All that the editor's page shows around the turns.

import { present } from '../common/lists.js';
import { byteSize, plural } from '../common/wording.js';
import { shortId } from '../model/naming.js';
import { stricter } from '../model/presets.js';
import { PRESETS } from '../model/replay.js';
import { isGone } from '../model/traverse.js';
import type { Preview } from '../pipeline/preview.js';
import type { Lost } from '../policy/edits/apply.js';
import type { State } from './protocol.js';

function lostRow({ layer, spot, words, reason }: Lost): State['lost'][number] {
  const what = `A saved edit is without its place: ${words}, which ${reason}.`;
  return layer.from === 'own'
    ? { words: what, key: spot.key }
    : { words: `${what} It was made in thread ${shortId(layer.id)}.` };
}

/** `known` are the keys of the turns that are not new to the author. */
export async function stateOf(preview: Preview, known: Set<string>): Promise<Omit<State, 'canUndo' | 'canRedo'>> {
  const { replay, edits, given, applied, turns } = preview;
  const { id, branch, commit } = replay.thread;
  const { uncheckedImages } = replay.redaction;
  const headlines = preview.headlines();
  const kept = replay.turns.filter((turn) => !isGone(turn));
  return {
    parts: preview.parts,
    isDiff: preview.isDiff,
    title: replay.thread.title,
    ownTitle: preview.ownTitle,
    traces: present([branch && `branch ${branch}`, commit && `commit ${commit}`, !preview.isDiff && `thread ${id}`]),
    summary: preview.isDiff
      ? 'The commits’ subjects and the diff'
      : `${kept.length} of ${plural(turns.length, 'turn')} kept · ${byteSize(preview.textBytes)} of text`,
    notes: present([
      uncheckedImages &&
        `${plural(uncheckedImages, 'image')} will be published. No rule can read a picture, so look at each one.`,
      ...replay.notes.map(({ message }) => message),
    ]),
    preset: applied.policy.preset,
    presets: PRESETS.filter((preset) => preset !== 'none' && stricter(given.preset, preset) === preset),
    turns: turns.map(({ key, turn }, index) => ({
      key,
      number: turn,
      headline: headlines[index] ?? '',
      isNew: !known.has(key),
      note: applied.notes.get(key)?.join('\n\n'),
    })),
    isClosed: edits.only !== undefined,
    leftOut: [...applied.policy.leftOut],
    locked: [...given.leftOut],
    suspects: await preview.suspects(),
    masks: preview.masks(),
    harmless: edits.keep,
    kinds: preview.kinds(),
    lost: preview.isDiff ? [] : applied.lost.map(lostRow),
  };
}
