// A title that came from a prompt goes when that prompt goes. The first prompt that stays takes its place.

import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import { CHILD_TITLE, PLAIN_TITLE } from '../model/markers.js';
import type { PresetRow } from '../model/presets.js';
import type { Item, Thread } from '../model/thread.js';
import { familyOf, isRequest } from '../model/traverse.js';
import type { Kept } from './kept.js';
import { isRemoved } from './kept.js';

type Standing = Item<Kept> & { text: Scanned };

const isStanding = (item: Item<Kept>): item is Standing =>
  isRequest(item) && !isRemoved(item.text) && item.text.text !== '';
const promptsOf = ({ turns }: Thread<Kept>): Standing[] => turns.flatMap(({ items }) => items.filter(isStanding));

/** The prompts that hold the title's words. A stored name is often made from the first prompt, in other words. */
function sourcesOfTitle(whole: Thread<Scanned>): Standing[] {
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
  selected: Thread<Kept>,
  whole: Thread<Scanned>,
  preset: PresetRow,
  stripsPrompts: boolean,
): void {
  const info = selected.thread;
  const staying = promptsOf(selected);
  const sources = sourcesOfTitle(whole);
  const isWhole = (source: Standing): boolean =>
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
