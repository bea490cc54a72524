// The state that the server last gave. Work on the page is done one piece at a time, in the order it was asked for.

import type { Change, State } from '../../src/editor/protocol.js';
import { byId } from '../player/dom.js';
import { closeToast, toast } from './overlays.js';
import { call } from './server.js';

type View = (state: State) => void | Promise<void>;

const views: View[] = [];
let queue = Promise.resolve();
let waiting = 0;
let latest: State | undefined;

export const state = (): State => latest as State;

export function onState(view: View): void {
  views.push(view);
}

export function inTurn(work: () => Promise<void>): Promise<void> {
  waiting++;
  document.body.dataset.busy = '';
  queue = queue
    .then(work)
    .catch((error) => toast(error.message, 'bad'))
    .finally(() => --waiting || delete document.body.dataset.busy) as Promise<void>;
  return queue;
}

export function showUnsaved(words: string): void {
  Object.assign(byId('status'), { textContent: words, className: 'bad' });
}

async function show(next: State, status = 'Only on this computer'): Promise<void> {
  Object.assign(byId('status'), { textContent: status, className: '' });
  latest = next;
  for (const view of views) await view(next);
}

export const refresh = (): Promise<void> => inTurn(async () => show(await call('state', {})));

/** When saving fails, the page goes back to what is saved. */
export function saving(request: () => Promise<State>): Promise<void> {
  return inTurn(async () => {
    // It may name a file that this change makes old.
    closeToast();
    const next = await request().catch(async (error) => {
      showUnsaved('The last change was not saved');
      // One view that needs the server must not keep the others from going back.
      await Promise.allSettled(views.map(async (view) => view(state())));
      throw error;
    });
    await show(next, 'Only on this computer · edits saved');
  });
}

export const change = (made: Change): Promise<void> => saving(() => call('change', made));
