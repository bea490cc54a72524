// A title that came from a prompt goes when that prompt goes. The first prompt that stays takes its place.

import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import { CHILD_TITLE, isStripped, PLAIN_TITLE } from '../model/markers.js';
import type { PresetRow } from '../model/presets.js';
import type { Prompt, Thread } from '../model/thread.js';
import { familyOf } from '../model/traverse.js';

const promptsOf = ({ turns }: Thread<Scanned>): Prompt<Scanned>[] =>
  turns.flatMap(({ items }) => items.filter((item) => item.kind === 'prompt')).filter(({ text }) => text.text !== '');

/** The prompts that hold the title's words. A stored name is often made from the first prompt, in other words. */
function sourcesOfTitle(whole: Thread<Scanned>): Prompt<Scanned>[] {
  const { title, titleSource } = whole.thread;
  if (titleSource === 'author' || titleSource === 'agent' || titleSource === 'label') return [];
  const start = title.text
    .trim()
    .replace(/(?:…|\.\.\.)$/, '')
    .toLowerCase();
  const holding = promptsOf(whole).filter(({ text }) => text.text.toLowerCase().includes(start));
  const [first] = promptsOf({ ...whole, turns: whole.turns.filter(({ origin }) => origin === 'own') });
  return holding.length || !first ? holding : [first];
}

/** `stripsPrompts` decides for a thread that has a name and no transcript. */
export function retitle(
  selected: Thread<Scanned>,
  whole: Thread<Scanned>,
  preset: PresetRow,
  stripsPrompts: boolean,
): void {
  const info = selected.thread;
  const staying = promptsOf(selected).filter(({ text }) => !isStripped(text.text));
  const sources = sourcesOfTitle(whole);
  const isWhole = (source: Prompt<Scanned>): boolean =>
    staying.some((prompt) => prompt[KEY] === source[KEY] && prompt.text === source.text);
  const isLost = sources.length
    ? !sources.some(isWhole)
    : stripsPrompts && !['author', 'agent', 'label'].includes(info.titleSource);
  const isWithheld = preset.withholds.includes('title') && info.titleSource !== 'author';
  // A label holds a date.
  if (isLost || isWithheld || (preset.hidesTraces && info.titleSource === 'label')) {
    const [next] = staying;
    Object.assign(info, { title: next?.text ?? scanned(PLAIN_TITLE), titleSource: next ? 'prompt' : 'label' });
  }
  // A sub-agent's title is its task, which is shown or stripped in its own place.
  for (const { thread: child } of familyOf(selected).slice(1)) child.title = child.agentName ?? scanned(CHILD_TITLE);
}
