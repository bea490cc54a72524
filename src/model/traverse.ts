import type { Call, FileChange, Item, Notice, Prompt, Thread, Turn } from './thread.js';

/** The calls among `items` and those nested in them, in order. A sub-agent's calls are its own. */
export function callsIn<T>(items: Item<T>[], found: Call<T>[] = []): Call<T>[] {
  for (const item of items) {
    if (item.kind === 'call') found.push(item);
    if ((item.kind === 'call' || item.kind === 'review') && item.calls) callsIn(item.calls, found);
  }
  return found;
}

export const callsOf = <T>(turns: Turn<T>[]): Call<T>[] =>
  turns.reduce<Call<T>[]>((found, { items }) => callsIn(items, found), []);

/** The sub-agents and reviewers that these turns started. */
export function childrenOf<T>(turns: Turn<T>[]): Thread<T>[] {
  const children: Thread<T>[] = [];
  for (const { thread } of callsOf(turns)) if (thread) children.push(thread);
  for (const { items } of turns)
    for (const item of items) if (item.kind === 'review' && item.thread) children.push(item.thread);
  return children;
}

/** A thread and all its descendants. */
export const familyOf = <T>(thread: Thread<T>): Thread<T>[] => [thread, ...childrenOf(thread.turns).flatMap(familyOf)];

export function firstPrompt<T>(turns: Turn<T>[]): T | undefined {
  for (const turn of turns) {
    for (const item of turn.items) if (item.kind === 'prompt' && item.text !== '') return item.text;
  }
  return undefined;
}

/** A goal that the person set is a request too. */
export const isRequest = <T>(item: Item<T>): item is Prompt<T> | Notice<T> =>
  item.kind === 'prompt' || item.kind === 'goal';

export const firstRequest = <T>(turns: Turn<T>[]): T | undefined =>
  turns.flatMap(({ items }) => items.filter(isRequest)).find(({ text }) => text !== '')?.text;

/** It was undone and its content is left out. A bug report still tells its errors. */
export const isGone = ({ origin, items }: Turn<unknown>): boolean =>
  origin === 'undone' && items.every(({ kind }) => kind === 'error');

export const isWhole = ({ change, whole }: FileChange<unknown>): boolean => change === 'add' || whole === true;
