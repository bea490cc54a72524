// The thread. A turn is drawn when it comes near the window, and a body when its step is opened.

import { tally } from '../../src/common/lists.js';
import type { State, TurnRow } from '../../src/editor/protocol.js';
import { all, byId } from '../player/dom.js';
import { addControls, showChoices } from './controls.js';
import { element, refill } from './element.js';
import { paintMarks } from './marks.js';
import { call } from './server.js';
import { inTurn, onState, state } from './store.js';

const NEAR = 900;

const slots = new Map<string, HTMLElement>();
/** The slots that show the latest state. */
const fresh = new Set<HTMLElement>();

function isNear(slot: Element): boolean {
  const { top, bottom } = slot.getBoundingClientRect();
  return bottom > -NEAR && top < innerHeight + NEAR;
}

/** Keeps what the author looks at in its place, although the elements are replaced. */
function holdingStill(work: () => void): void {
  const top = (each: Element): number => each.getBoundingClientRect().top;
  const slot = [...slots.values()].find((each) => each.getBoundingClientRect().bottom > 0);
  const inner = slot && all('[data-key]', slot).find((each) => each.checkVisibility() && top(each) >= 0);
  const [before, key] = [(inner ?? slot) && top(inner ?? (slot as Element)), inner?.dataset.key];
  work();
  const anchor = key ? slot?.querySelector(`[data-key="${CSS.escape(key)}"]`) : slot;
  if (anchor && before !== undefined && scrollY > 0) scrollBy(0, top(anchor) - before);
}

/** A fold is named by its own key, or else by its kind, the first key in or around it, and its place among its like. */
function foldsOf(root: ParentNode): Map<string, HTMLDetailsElement> {
  const counts = new Map<string, number>();
  const nameOf = (fold: HTMLElement): string => {
    const keyed = fold.querySelector<HTMLElement>('[data-key]') ?? fold.closest<HTMLElement>('[data-key]');
    const kind = `${fold.className} ${keyed?.dataset.key}`;
    return fold.dataset.key ?? `${kind} ${tally(counts, kind)}`;
  };
  return new Map(all<HTMLDetailsElement>('details', root).map((fold) => [nameOf(fold), fold]));
}

async function fillBodies(key: string, within: ParentNode): Promise<void> {
  const empty = all('[data-body]', within).filter((body) => !body.closest('details:not([open])'));
  if (empty.length === 0) return;
  const bodies = await call('bodies', { key, numbers: empty.map(({ dataset }) => Number(dataset.body)) });
  for (const [index, body] of empty.entries()) body.outerHTML = bodies[index] ?? '';
}

async function draw(row: TurnRow, slot: HTMLElement): Promise<void> {
  const { html, parts } = await call('turn', { key: row.key });
  const draft = element('div', { innerHTML: html });
  const earlier = foldsOf(slot);
  for (const [name, fold] of foldsOf(draft)) fold.open = earlier.get(name)?.open ?? fold.open;
  await fillBodies(row.key, draft);
  addControls(draft, row, parts);
  showChoices(draft, state());
  // To replace a turn that looks the same would cost the author's selection, whenever a running thread grows.
  if (slot.innerHTML === draft.innerHTML) showChoices(slot, state());
  else holdingStill(() => refill(slot, [...draft.children]));
  fresh.add(slot);
}

async function drawNear(): Promise<void> {
  for (const row of state().turns) {
    const slot = slots.get(row.key);
    if (slot && !fresh.has(slot) && isNear(slot)) await draw(row, slot);
  }
  paintMarks();
}

/** Draws a turn wherever it is, and returns it. */
export async function drawn(key: string): Promise<HTMLElement | undefined> {
  const [row, slot] = [state().turns.find((turn) => turn.key === key), slots.get(key)];
  if (row && slot && !fresh.has(slot)) await draw(row, slot);
  return slot;
}

export async function openBodies(slot: HTMLElement): Promise<void> {
  await drawn(slot.dataset.turn ?? '');
  await fillBodies(slot.dataset.turn ?? '', slot);
}

export function setUpTurns(): void {
  const thread = byId('thread');
  const watcher = new IntersectionObserver(
    (entries) =>
      entries.some(({ isIntersecting, target }) => isIntersecting && !fresh.has(target as HTMLElement)) &&
      inTurn(drawNear),
    { rootMargin: `${NEAR}px` },
  );

  function laySlots({ turns }: State): void {
    if (turns.map(({ key }) => key).join() === [...slots.keys()].join()) return;
    const earlier = new Map(slots);
    slots.clear();
    for (const { key, number } of turns) {
      const slot =
        earlier.get(key) ??
        element('div', { className: 'slot' }, element('p', { className: 'waiting' }, `Turn ${number}`));
      slot.dataset.turn = key;
      slots.set(key, slot);
      watcher.observe(slot);
    }
    for (const [key, slot] of earlier) if (!slots.has(key)) slot.remove();
    for (const [index, slot] of [...slots.values()].entries())
      if (thread.children[index] !== slot) thread.insertBefore(slot, thread.children[index] ?? null);
  }

  onState((next) => {
    laySlots(next);
    showChoices(thread, next);
    fresh.clear();
    return drawNear();
  });
  thread.addEventListener(
    'toggle',
    ({ target }) => {
      const fold = target as HTMLDetailsElement;
      const slot = fold.closest<HTMLElement>('.slot');
      if (fold.open && slot && fold.querySelector('[data-body]')) inTurn(() => openBodies(slot).then(paintMarks));
    },
    true,
  );
}
