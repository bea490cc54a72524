// Finds turns and steps by their keys.

import type { Spot } from '../../model/edits.js';
import { keyOf } from '../../model/keys.js';
import type { Item, Thread, Turn } from '../../model/thread.js';

export interface Found<T> {
  spot: Spot;
  holder: Turn<T> | Item<T>;
  /** The keys of the turns and steps around it, and its own. */
  within: string[];
}

/** Every turn and step of a thread and of its sub-agents. */
export function spotsOf<T>(thread: Thread<T>): Map<string, Found<T>> {
  const all = new Map<string, Found<T>>();
  function add(holder: Turn<T> | Item<T>, outer: string[], turn: number, isUndone: boolean): void {
    const key = keyOf(holder);
    const undone = isUndone || ('origin' in holder && holder.origin === 'undone') || undefined;
    const within = [...outer, key];
    if (!all.has(key)) all.set(key, { spot: { key, turn, undone }, holder, within });
    const inner = [
      ...('items' in holder ? holder.items : []),
      ...('calls' in holder ? (holder.calls ?? []) : []),
      ...('thread' in holder ? (holder.thread?.turns ?? []) : []),
    ];
    for (const each of inner) add(each, within, turn, undone === true);
  }
  for (const turn of thread.turns) add(turn, [], turn.number, false);
  return all;
}
