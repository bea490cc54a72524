// The side panel: names to check, kinds of text, and all that is masked or kept.

import { plural } from '../../src/common/wording.js';
import type { State } from '../../src/editor/protocol.js';
import type { KindRow, MaskRow, SuspectRow } from '../../src/model/preview.js';
import { byId } from '../player/dom.js';
import { button, checkbox, element, refill } from './element.js';
import { showPlaces } from './finder.js';
import { showValue } from './masking.js';
import { toast } from './overlays.js';
import { call } from './server.js';
import { change, onState, saving } from './store.js';

/** A longer list shows its start, until the author asks for the rest. */
const FIRST_ROWS = { suspects: 5, masks: 12 };
const unfolded = new Set<string>();

function suspectRow({ text, why, count }: SuspectRow): HTMLElement {
  return element(
    'li',
    {},
    button(text, () => showPlaces(text), 'name', `${text}: go to its next place`),
    button('Mask', () => change({ type: 'mask', text }), '', `Mask ${text}`),
    button('Keep', () => change({ type: 'harmless', text, isOn: true }), '', `Keep ${text}`),
    element('small', {}, `${plural(count, 'time')} · ${why}`),
  );
}

function maskInAllThreads(text: string): Promise<void> {
  return saving(async () => {
    const next = await call('mask-in-all-threads', { text });
    toast(`Your rule file now masks “${text}” in every thread. Undo does not change that file.`);
    return next;
  });
}

function maskRow({ label, count, own }: MaskRow): HTMLElement {
  const name = label && button(label, () => showPlaces(label), 'label', `${label}: go to its next place`);
  if (!own) {
    const show = button('Show', () => showValue(show, label), 'link', `Show the value of ${label}`);
    return element('li', {}, name, element('span', {}, plural(count, 'time')), show);
  }
  const { text, key, isForAllThreads } = own;
  const reach = key ? 'only here' : isForAllThreads ? 'in all your threads' : undefined;
  return element(
    'li',
    {},
    name,
    element('span', { title: text }, text),
    !isForAllThreads && button('Unmask', () => change({ type: 'unmask', text, key }), 'link', `Unmask ${text}`),
    element(
      'small',
      {},
      `${plural(count, 'time')} · `,
      reach ?? button('For all my threads', () => maskInAllThreads(text), 'link'),
    ),
  );
}

function kindRow({ what, name, size, isOn, isLocked }: KindRow): HTMLElement {
  const box = checkbox(name, (ships) =>
    change(what === 'images' ? { type: 'images', isOn: ships } : { type: 'strip', what, isOn: !ships }),
  );
  Object.assign(box, {
    checked: isOn,
    disabled: isLocked,
    title: isLocked ? 'The preset or another choice removes this' : '',
  });
  return element('li', {}, element('label', {}, box, name), element('small', {}, size));
}

function harmlessRow(text: string): HTMLElement {
  const undo = button('Undo', () => change({ type: 'harmless', text, isOn: false }), 'link', `Undo keeping ${text}`);
  return element('li', {}, element('span', { title: text }, text), undo);
}

function fillList<Row>(
  id: keyof typeof FIRST_ROWS,
  heading: string,
  rows: Row[],
  rowOf: (row: Row) => HTMLElement,
): void {
  const shown = unfolded.has(id) ? rows : rows.slice(0, FIRST_ROWS[id]);
  const showAll = (): void => {
    unfolded.add(id);
    fillList(id, heading, rows, rowOf);
  };
  const more = element('li', { className: 'rest' }, button(`Show ${rows.length - shown.length} more`, showAll, 'link'));
  byId(`${id}-heading`).textContent = `${heading} · ${rows.length}`;
  refill(byId(id), [...shown.map(rowOf), ...(shown.length < rows.length ? [more] : [])]);
}

export function setUpPanel(): void {
  onState(({ suspects, masks, kinds, harmless }: State) => {
    fillList('suspects', 'To check', suspects, suspectRow);
    fillList('masks', 'Masked', masks, maskRow);
    refill(byId('kinds'), kinds.map(kindRow));
    refill(byId('harmless'), harmless.map(harmlessRow));
    byId('harmless-heading').hidden = harmless.length === 0;
  });
}
