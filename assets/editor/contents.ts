// The list of all turns, to keep or leave out several without scrolling through them.

import type { State, TurnRow } from '../../src/editor/protocol.js';
import { byId } from '../player/dom.js';
import { keepBox, showChoices } from './controls.js';
import { button, element, refill } from './element.js';
import { change, inTurn, onState, state } from './store.js';
import { drawn } from './turns.js';

function row({ key, number, headline, isNew }: TurnRow): HTMLElement {
  const go = (): Promise<void> => inTurn(async () => (await drawn(key))?.scrollIntoView());
  const parts = [
    element('small', {}, String(number)),
    button(headline, go),
    isNew && element('small', { className: 'new' }, 'new'),
  ];
  return element('li', {}, keepBox(`turn ${number}: ${headline}`, [key]), ...parts);
}

function show(shown: State): void {
  if (!byId<HTMLDetailsElement>('contents').open) return;
  refill(byId('turn-list'), shown.turns.map(row));
  showChoices(byId('turn-list'), shown);
  byId<HTMLInputElement>('later-turns').checked = !shown.isClosed;
  for (const id of ['range-from', 'range-to']) byId<HTMLInputElement>(id).max = String(shown.turns.length);
}

/** Shift and a click sets every turn from the one that was clicked before. */
function setUpRanges(list: HTMLElement): void {
  let last = -1;
  list.addEventListener('click', ({ target, shiftKey }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const keys = state().turns.map(({ key }) => key);
    const index = keys.indexOf(target.dataset.keys ?? '');
    const from = shiftKey && last >= 0 ? last : index;
    // The box reads its keys when it changes, which is right after this.
    target.dataset.keys = keys.slice(Math.min(from, index), Math.max(from, index) + 1).join();
    last = index;
  });
}

function keepRange(event: Event): void {
  event.preventDefault();
  const keyAt = (id: string): string | undefined => state().turns[byId<HTMLInputElement>(id).valueAsNumber - 1]?.key;
  change({ type: 'keep-range', key: keyAt('range-from') ?? '', lastKey: keyAt('range-to') });
}

export function setUpContents(): void {
  const later = byId<HTMLInputElement>('later-turns');
  later.addEventListener('change', () => change({ type: 'later-turns', isOn: later.checked }));
  byId('keep-every').addEventListener('click', () => change({ type: 'keep-all' }));
  byId('keep-none').addEventListener('click', () => change({ type: 'keep-none' }));
  byId('range').addEventListener('submit', keepRange);
  setUpRanges(byId('turn-list'));
  byId('contents').addEventListener('toggle', () => show(state()));
  onState(show);
}
