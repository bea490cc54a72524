// What a thread did to the repository's files, taken out of it so that the rest can be forgotten.

import { present } from '../common/lists.js';
import { keyOf } from '../model/keys.js';
import type { Call, FileChange, Item, Thread, Turn } from '../model/thread.js';
import { TIES } from '../model/ties.js';
import { isWhole } from '../model/traverse.js';
import type { Placer, Places } from './placing.js';

export interface Author {
  threadId: string;
  /** Of the main thread, also for a sub-agent's step. */
  turn: number;
  turnKey: string;
  stepKey: string;
  /** Absent where the store has no clock. */
  at?: number;
  isInherited: boolean;
}

export interface Deed {
  /** One for all the files of a step. */
  author: Author;
  path: string;
  /** Absent when the step only printed the file. */
  change?: FileChange<string>;
  movedTo?: string;
  printed?: string;
}

/** In order, with those of sub-agents. */
export function allCallsIn<T>(items: Item<T>[]): Call<T>[] {
  return items.flatMap((item) => {
    if (item.kind !== 'call' && item.kind !== 'review') return [];
    const childTurns = item.thread?.turns.filter(({ origin }) => origin !== 'inherited') ?? [];
    const inner = allCallsIn([...(item.calls ?? []), ...childTurns.flatMap((turn) => turn.items)]);
    return item.kind === 'call' ? [item, ...inner] : inner;
  });
}

export const changesBy = ({ files = [] }: Call<string>): FileChange<string>[] =>
  files.filter(({ applied }) => applied !== 'no');

function deedsOfCall(call: Call<string>, author: Author, place: Placer): Deed[] {
  const changes = changesBy(call).flatMap((change): Deed | [] => {
    const movedTo = change.movedTo && place(change.movedTo);
    // A file that was written elsewhere can be moved in later.
    return { author, path: place(change.path) ?? `\0${change.path}`, change, movedTo };
  });
  const isRead = changes.length === 0 && call.status === 'ok' && call.carries?.includes('contents');
  const read = isRead ? present((call[TIES]?.paths ?? []).map(place)) : [];
  return [...changes, ...read.map((path) => ({ author, path, printed: call.output }))];
}

/** What was printed matters only for a file that the thread then writes whole, and it is most of a thread's text. */
function withoutIdleReads(deeds: Deed[]): Deed[] {
  const rewritten = new Set(deeds.flatMap(({ path, change }) => (change && isWhole(change) ? path : [])));
  return deeds.filter(({ path, change }) => change || rewritten.has(path));
}

export function deedsIn({ thread, turns }: Thread<string>, places: Places): Deed[] {
  const steps = turns.flatMap((turn) =>
    allCallsIn(turn.items).map((call): [Turn<string>, Call<string>] => [turn, call]),
  );
  const place = places.placerFor(
    thread.cwd,
    steps.flatMap(([, call]) => changesBy(call).map(({ path }) => path)),
  );
  const deeds = steps.flatMap(([turn, call]) => {
    const author = {
      threadId: thread.id,
      turn: turn.number,
      turnKey: keyOf(turn),
      stepKey: keyOf(call),
      at: call.at ?? turn.startedAt ?? thread.createdAt,
      isInherited: turn.origin === 'inherited',
    };
    return deedsOfCall(call, author, place);
  });
  return withoutIdleReads(deeds);
}

/** git rounds its times down to seconds, and one command can write a file and commit it. */
export const ranBefore = ({ at = 0 }: Author, committedAt = Number.POSITIVE_INFINITY): boolean =>
  at < committedAt + 1000;
