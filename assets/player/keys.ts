import { all, byId, root } from './dom.js';
import type { Navigation } from './navigation.js';
import { setDrawer } from './outline.js';
import { unpack } from './packed.js';
import type { Playback } from './playback.js';
import type { Search } from './search.js';

const SCROLL_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End'];

/** Whether the focused element has its own use for the key. */
function isTaken(target: HTMLElement, key: string): boolean {
  // A closed dialog can keep the focus until the next frame.
  if (target.closest('dialog')) return target.matches('dialog[open], dialog[open] *');
  if (target.matches('#search')) return key !== 'Escape';
  if (key === ' ') return target.matches('button');
  const scrollsSideways = target.matches('pre, .table') && target.scrollWidth > target.clientWidth;
  return (key.startsWith('Arrow') || SCROLL_KEYS.includes(key)) && (target.matches('input, select') || scrollsSideways);
}

/** The browser does not wait for `beforeprint`, so open bodies are unpacked before it is asked to print. */
function printUnpacked(event: KeyboardEvent): void {
  const slots = all(
    '.step[open] > [data-packed], .step[open] > .file-change > [data-packed], [open] > .part > [data-packed]',
  );
  if (slots.length === 0) return;
  event.preventDefault();
  unpack(slots).then(() => print());
}

export function setUpKeys(playback: Playback, navigation: Navigation, search: Search): void {
  const commands: Record<string, () => void> = {
    ...(byId('player').matches('.still') ? {} : { ' ': () => playback.toggle() }),
    j: () => navigation.turn(1),
    k: () => navigation.turn(-1),
    ArrowRight: () => navigation.step(1),
    ArrowLeft: () => navigation.step(-1),
    e: () => navigation.failure(),
    '?': () => byId<HTMLDialogElement>('keys').showModal(),
    '/'() {
      if (!byId('search').offsetWidth) setDrawer(true);
      byId('search').focus({ preventScroll: true });
    },
    Escape() {
      const wasInDrawer = root.classList.contains('drawer-open');
      playback.stop();
      search.clear();
      byId('search').blur();
      setDrawer(false);
      if (wasInDrawer) byId('drawer').focus();
    },
  };
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if ((ctrlKey || metaKey) && key === 'p') printUnpacked(event);
    if (ctrlKey || metaKey || altKey || isTaken(event.target as HTMLElement, key)) return;
    if (SCROLL_KEYS.includes(key)) playback.pause();
    if (!Object.hasOwn(commands, key)) return;
    event.preventDefault();
    commands[key]?.();
  });
  // Firefox would also open a focused step when the space bar comes up.
  addEventListener(
    'keyup',
    (event) => event.key === ' ' && (event.target as Element).matches('summary') && event.preventDefault(),
  );
}
