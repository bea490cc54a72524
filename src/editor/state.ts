// All that the editor's page shows around the turns.

import { sum, tally } from '../common/lists.js';
import { byteSize, plural, shortId } from '../common/wording.js';
import { replacementOf } from '../model/markers.js';
import { stricter } from '../model/presets.js';
import { PRESETS } from '../model/replay.js';
import type { Lost } from '../policy/edits/apply.js';
import { keyOf } from '../policy/edits/spots.js';
import { ONLY_HERE } from '../redact/ranges.js';
import type { Proof } from './proof.js';
import type { MaskRow, State } from './protocol.js';

function maskRows({ texts, values, edits, given }: Proof): MaskRow[] {
  const [everywhere, here] = [new Map<string, number>(), new Map<string, number>()];
  for (const { replaced } of texts)
    for (const { label, span } of replaced)
      if (span.group !== 'path' && span.group !== 'strip') tally(span.rule === ONLY_HERE ? here : everywhere, label);
  const labels = new Map([...values].map(([label, { value }]) => [value.toLowerCase(), label]));
  const labelFor = (text: string): string => labels.get(text.toLowerCase()) ?? '';
  const own = [
    ...edits.mask.flatMap(({ text, with: words }): MaskRow[] => {
      if (!text) return [];
      const label = words ? replacementOf(words) : labelFor(text);
      const isForAllThreads = given.mask.some((rule) => rule.text?.toLowerCase() === text.toLowerCase());
      return [{ label, count: everywhere.get(label) ?? 0, own: { text, isForAllThreads } }];
    }),
    ...edits.maskHere.map(({ text, in: { key }, occurrences }) => ({
      label: labelFor(text),
      count: here.has(labelFor(text)) ? occurrences.length : 0,
      own: { text, key, isForAllThreads: false },
    })),
  ];
  const others = [...everywhere].filter(([label]) => !own.some((row) => row.label === label && !row.own?.key));
  return [...own, ...others.map(([label, count]) => ({ label, count }))];
}

function lostRow({ layer, spot, words, reason }: Lost): State['lost'][number] {
  const what = `A saved edit is without its place: ${words}, which ${reason}.`;
  return layer.from === 'own'
    ? { words: what, key: spot.key }
    : { words: `${what} It was made in thread ${shortId(layer.id)}.` };
}

/** `known` are the keys of the turns that are not new to the author. */
export function stateOf(proof: Proof, known: Set<string>): Omit<State, 'suspects' | 'kinds' | 'canUndo' | 'canRedo'> {
  const { replay, texts, edits, given, applied, reading } = proof;
  const headlines = proof.headlines();
  const bytes = sum(texts.map(({ text }) => Buffer.byteLength(text)));
  return {
    title: replay.thread.title,
    summary:
      `${proof.keptTurns.length} of ${plural(reading.thread.turns.length, 'turn')} kept · ` +
      `${byteSize(bytes)} of text`,
    notes: replay.notes.map(({ message }) => message),
    preset: applied.policy.preset,
    presets: PRESETS.filter((preset) => preset !== 'none' && stricter(given.preset, preset) === preset),
    turns: reading.thread.turns.map((turn, index) => {
      const key = keyOf(turn);
      return {
        key,
        number: turn.number,
        headline: headlines[index] ?? '',
        isNew: !known.has(key),
        note: applied.notes.get(key)?.join('\n\n'),
      };
    }),
    isClosed: edits.only !== undefined,
    leftOut: [...applied.policy.leftOut],
    locked: [...given.leftOut],
    masks: maskRows(proof),
    harmless: edits.keep,
    lost: applied.lost.map(lostRow),
  };
}
