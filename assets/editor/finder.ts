// Search, and stepping through the places of a suspect or a label.

import { plural } from '../../src/common/wording.js';
import type { Found } from '../../src/model/preview.js';
import { byId, paint, unfold } from '../player/dom.js';
import { refill } from './element.js';
import { markSought, rangesOf } from './marks.js';
import { maskButtons } from './masking.js';
import { call } from './server.js';
import { inTurn, onState } from './store.js';
import { drawn, openBodies } from './turns.js';

const TYPING_MS = 250;
const NOTHING: Found = { count: 0, spellings: [], places: [] };

let [text, found] = ['', NOTHING];
/** Which of the found steps is shown, and which of the ranges in it. */
let cursor = { place: -1, range: 0 };

async function look(): Promise<void> {
  found = text ? await call('find', { text }) : NOTHING;
  byId('finder').hidden = !text;
  byId('found').textContent = found.count ? `${plural(found.count, 'time')}` : 'Not in what will be published';
  const isLabel = /^[[⟦]/.test(found.spellings[0] ?? '');
  refill(byId('found-actions'), found.count && !isLabel ? maskButtons(text, found.count) : []);
  markSought(found.spellings);
  paint('match', []);
}

/** Opens a step, and gives its element with the ranges that lie in no step within it. */
async function opened([turn, ...steps]: string[]): Promise<[Element, Range[]]> {
  const slot = turn ? await drawn(turn) : undefined;
  if (!slot) return [byId('title'), rangesOf(found.spellings, byId('title'))];
  const keyed = [turn, ...steps].map((key) => slot.querySelector(`[data-key="${CSS.escape(key ?? '')}"]`));
  const step = keyed.findLast(Boolean) ?? slot;
  unfold(step instanceof HTMLDetailsElement ? (step.lastElementChild ?? step) : step);
  await openBodies(slot);
  const isOwn = ({ startContainer }: Range): boolean => startContainer.parentElement?.closest('[data-key]') === step;
  return [step, rangesOf(found.spellings, step).filter(isOwn)];
}

function reveal(step: Element, range: Range | undefined): void {
  const holder = range?.startContainer.parentElement ?? step;
  unfold(holder);
  const box = holder.closest('pre');
  if (range && box) {
    const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy(inner.left - outer.left - outer.width / 2, inner.top - outer.top - outer.height / 2);
  }
  scrollBy(0, (range ?? step).getBoundingClientRect().top - innerHeight / 2);
  paint('match', range ? [range] : []);
  // Otherwise the marks that are painted later would cover it.
  Object.assign(CSS.highlights?.get('match') ?? {}, { priority: 1 });
}

async function step(way: 1 | -1): Promise<void> {
  const { places, count } = found;
  if (places.length === 0) return;
  let [shown, ranges] = places[cursor.place] ? await opened(places[cursor.place] ?? []) : [byId('title'), []];
  if (ranges[cursor.range + way]) cursor.range += way;
  else {
    const place = (Math.max(cursor.place, way < 0 ? 0 : -1) + way + places.length) % places.length;
    [shown, ranges] = await opened(places[place] ?? []);
    cursor = { place, range: way > 0 ? 0 : ranges.length - 1 };
  }
  byId('found').textContent = `${plural(count, 'time')} · place ${cursor.place + 1} of ${places.length}`;
  reveal(shown, ranges[cursor.range]);
  markSought(found.spellings);
}

/** The same text again goes on to its next place. */
export function seek(given: string, way: 1 | -1 = 1): Promise<void> {
  return inTurn(async () => {
    if (given.trim() !== text) {
      [text, cursor] = [given.trim(), { place: -1, range: 0 }];
      await look();
    }
    await step(way);
  });
}

export function closeFinder(): void {
  byId<HTMLInputElement>('query').value = '';
  seek('');
}

export function showPlaces(of: string): Promise<void> {
  byId<HTMLInputElement>('query').value = of;
  return seek(of);
}

export function setUpFinder(): void {
  const query = byId<HTMLInputElement>('query');
  let timer = 0;
  query.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => query.value.trim() === text || seek(query.value), TYPING_MS);
  });
  query.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && !event.isComposing) seek(query.value, event.shiftKey ? -1 : 1);
  });
  byId('search').addEventListener('submit', (event) => event.preventDefault());
  byId('next').addEventListener('click', () => seek(text));
  byId('previous').addEventListener('click', () => seek(text, -1));
  byId('close-finder').addEventListener('click', closeFinder);
  onState(async () => {
    if (!text) return;
    const hadPlaces = found.count > 0;
    await look();
    if (hadPlaces && found.count === 0) closeFinder();
  });
}
