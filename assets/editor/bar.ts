// The bar and the heading: what concerns the whole thread.

import { LONGEST_TITLE, type State } from '../../src/editor/protocol.js';
import type { Preset } from '../../src/model/replay.js';
import { all, byId } from '../player/dom.js';
import { button, element, refill } from './element.js';
import { ask, toast } from './overlays.js';
import { call } from './server.js';
import { change, inTurn, onState, saving, state } from './store.js';

const PRESET_MEANINGS: Partial<Record<Preset, string>> = {
  share: 'masks secrets and identity',
  publish: 'masks secrets and identity, and hides ids, branches and the time of day',
  conversation: 'only prompts and answers',
  outline: 'only the shape of the work',
};

const NAMED_SUSPECTS = 6;

export const travel = (way: 'undo' | 'redo'): Promise<void> => saving(() => call(way, {}));

async function rename(): Promise<void> {
  const hint = 'An empty title brings back the thread’s own.';
  const text = await ask({
    question: 'The title of the replay',
    hint,
    value: state().ownTitle,
    maxLength: LONGEST_TITLE,
  });
  if (text !== undefined && text !== state().ownTitle) await change({ type: 'title', text });
}

function exportAs(format: string): Promise<void> {
  byId('formats').hidePopover();
  toast('Exporting…');
  return inTurn(async () => {
    const { file, size, warning } = await call('export', { format });

    toast(`Wrote ${file} (${size}). ${warning}`);
  });
}

function lostWarning({ words, key }: State['lost'][number]): HTMLElement {
  const dismiss = key && button('Dismiss it', () => change({ type: 'dismiss', key }), 'link');
  return element('p', { className: 'warning' }, `${words} Nothing can be exported until it is dismissed. `, dismiss);
}

function showHeading({ title, traces, summary, turns, leftOut, isClosed, lost, notes }: State): void {
  const added = turns.filter(({ isNew }) => isNew).length;
  document.title = `${title} · threadreel editor`;
  byId('title').textContent = title;
  byId('summary').textContent =
    `${summary}${added ? ` · ${added} new` : ''}${isClosed ? ' · later turns stay out' : ''}`;
  byId('traces').textContent = `The page also says: ${traces.join(' · ')}`;
  byId('keep-all').hidden = !isClosed && !turns.some(({ key }) => leftOut.includes(key));
  refill(byId('warnings'), [
    ...lost.map(lostWarning),
    ...notes.map((note) => element('p', { className: 'lacks' }, note)),
  ]);
}

function showBar({ canUndo, canRedo, preset, presets, suspects }: State): void {
  const names = suspects.slice(0, NAMED_SUSPECTS).map(({ text }) => text);
  const more = suspects.length - names.length;
  byId('still-open').hidden = names.length === 0;
  byId('still-open').textContent = `Still to check: ${names.join(', ')}${more ? `, and ${more} more` : ''}`;
  byId<HTMLButtonElement>('undo').disabled = !canUndo;
  byId<HTMLButtonElement>('redo').disabled = !canRedo;
  const option = (value: Preset): HTMLElement =>
    element('option', { value, selected: value === preset, title: PRESET_MEANINGS[value] }, `Preset: ${value}`);
  byId('preset').replaceChildren(...presets.map(option));
  byId('preset-meaning').textContent = `Preset ${preset}: ${PRESET_MEANINGS[preset]}.`;
}

/** Every view starts afresh for another part, also when an undo has gone there. */
function showParts({ parts, isDiff }: State): void {
  const select = byId<HTMLSelectElement>('part');
  const shown = String(parts.findIndex(({ isShown }) => isShown));
  if ((select.dataset.shown ?? shown) !== shown) location.reload();
  select.dataset.shown = shown;
  byId('parts').hidden = parts.length < 2;
  for (const id of ['leave-thread', 'rename', 'contents']) byId(id).hidden = isDiff;
  select.replaceChildren(
    ...parts.map(({ title, isShown }, index) => element('option', { selected: isShown }, index ? title : 'The diff')),
  );
}

export function setUpBar(): void {
  const preset = byId<HTMLSelectElement>('preset');
  preset.addEventListener('change', () => change({ type: 'preset', preset: preset.value as Exclude<Preset, 'none'> }));
  for (const way of ['undo', 'redo'] as const) byId(way).addEventListener('click', () => travel(way));
  for (const each of all<HTMLButtonElement>('#formats button'))
    each.addEventListener('click', () => exportAs(each.value));
  byId('rename').addEventListener('click', rename);
  byId('keep-all').addEventListener('click', () => change({ type: 'keep-all' }));
  const part = byId<HTMLSelectElement>('part');
  part.addEventListener('change', () => saving(() => call('show', { part: part.selectedIndex })));
  byId('leave-thread').addEventListener('click', () => change({ type: 'keep-none' }));
  onState(showParts);
  onState(showHeading);
  onState(showBar);
}
