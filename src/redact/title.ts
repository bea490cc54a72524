// A title that came from a prompt goes when that prompt goes. The first prompt that stays takes its place.

import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import { CHILD_TITLE, plainTitle } from '../model/markers.js';
import type { PresetRow } from '../model/presets.js';
import type { Item, Thread } from '../model/thread.js';
import { familyOf, isRequest } from '../model/traverse.js';
import { looking } from '../model/walk.js';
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

/** Words of four letters or more, and pairs of the characters that are written without spaces. */
const WORDS = /[\u3040-\u9fff\uac00-\ud7af]{2}|[\p{L}\p{N}]{4,}(?<![\u3040-\u9fff\uac00-\ud7af])/gu;

/** Those of the words that stand in no text of the thread, apart from its title and its context. */
function absentFrom(thread: Thread<Kept>, words: string[]): string[] {
  let absent = words;
  looking<Kept>((value, role) => {
    if (absent.length === 0 || isRemoved(value) || role === 'title' || role === 'context') return;
    const text = value.text.toLowerCase();
    absent = absent.filter((word) => !text.includes(word));
  }).thread(thread);
  return absent;
}

/** A name is made from the conversation, so a word of it that now stands only in what went would give that away. */
function tellsOfRemoved(selected: Thread<Kept>, whole: Thread<Scanned>): boolean {
  const words = [...new Set(whole.thread.title.text.toLowerCase().match(WORDS))];
  const missing = absentFrom(selected, words);
  return missing.length > 0 && absentFrom(whole, missing).length < missing.length;
}

/** `stripsPrompts` decides for a thread that has a name and no transcript. */
export function retitle(
  selected: Thread<Kept>,
  whole: Thread<Scanned>,
  preset: PresetRow,
  { losesText, stripsPrompts, agent }: { losesText: boolean; stripsPrompts: boolean; agent: string },
): void {
  const info = selected.thread;
  const staying = promptsOf(selected);
  const sources = sourcesOfTitle(whole);
  const isWhole = (source: Standing): boolean =>
    staying.some((prompt) => prompt[KEY] === source[KEY] && prompt.text === source.text);
  const isMade = !['author', 'agent', 'label'].includes(info.titleSource);
  const hasLostSource = sources.length ? !sources.some(isWhole) : stripsPrompts && isMade;
  const isLost =
    hasLostSource || (isMade && losesText && info.titleSource !== 'prompt' && tellsOfRemoved(selected, whole));
  const isWithheld = preset.withholds.includes('title') && info.titleSource !== 'author';
  // A label holds a date.
  if (isLost || isWithheld || (preset.hidesTraces && info.titleSource === 'label')) {
    const [next] = staying;
    Object.assign(info, { title: next?.text ?? scanned(plainTitle(agent)), titleSource: next ? 'prompt' : 'label' });
  }
  // A sub-agent's title is its task, which is shown or stripped in its own place.
  for (const { thread: child } of familyOf(selected).slice(1)) child.title = child.agentName ?? scanned(CHILD_TITLE);
}
