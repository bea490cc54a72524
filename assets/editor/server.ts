import type { Calls } from '../../src/editor/protocol.js';

const TAB = crypto.randomUUID().replaceAll('-', '');

export const GONE = 'The editor has ended, so nothing more can be saved. Run "threadreel edit" to go on.';

export async function call<Name extends keyof Calls>(name: Name, request: Calls[Name][0]): Promise<Calls[Name][1]> {
  const sent = {
    method: 'POST',
    headers: { 'x-tab': TAB },
    body: JSON.stringify(request),
    referrerPolicy: 'same-origin',
  } as const;
  const response = await fetch(name, sent).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The open stream also tells the server that a tab is still there. */
export function listen(onNews: () => void, onLoss: () => void): EventSource {
  const events = new EventSource('events');
  events.addEventListener('open', onNews);
  events.addEventListener('message', ({ data }) => data.endsWith(TAB) || onNews());
  events.addEventListener('error', onLoss);
  return events;
}
