import type { Call, Item } from '../../src/model/thread.js';
import type { Export } from './threadreel.js';

/** Every call in `items`, each before those nested in it. The calls of sub-agents are not among them. */
export function callsIn(items: Item<string>[]): Call<string>[] {
  return items.flatMap((item) => (item.kind === 'call' ? [item, ...callsIn(item.calls ?? [])] : []));
}

export function subAgentsOf({ turns }: Export): Export[] {
  return callsIn(turns.flatMap(({ items }) => items)).flatMap(({ thread }) => thread ?? []);
}

/** Commands that run at once are stored in the order in which they happen to end. */
export function byInput(a: { input?: string | null }, b: { input?: string | null }): number {
  return (a.input ?? '').localeCompare(b.input ?? '');
}
