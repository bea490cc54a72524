// Which turns a rollback undid. Its number has two meanings: Codex's core takes that many user messages out of the
// model's context, while the history that its API shows loses that many turns. They differ after a compaction, which
// is a turn without a message, and after steering, which is a message without a turn.

import type { Draft } from './turns.js';
import { isEmpty } from './turns.js';

/** A turn that was stopped before its message was stored stands for that message. */
function promptsIn({ turn: { items, status } }: Draft): number {
  const isBare = status === 'interrupted' && items.every(({ kind }) => kind === 'context' || kind === 'settings');
  return isBare ? 1 : items.filter(({ kind }) => kind === 'prompt').length;
}

/** Where the undone turns begin if messages are counted, and whether the count ends inside the first of them. */
function byMessages(live: Draft[], count: number): { from: number; isSplit: boolean } {
  let from = live.length;
  let left = count;
  while (from > 0 && left > 0) left -= promptsIn(live[--from] as Draft);
  return { from, isSplit: left < 0 };
}

/** The terminal client counts messages. Of any other it is not known, so a turn goes if either reading takes it. */
export function rollBack(drafts: Draft[], count: number, countsMessages: boolean): void {
  const live = drafts.filter((draft) => !draft.undone && !isEmpty(draft));
  const byTurns = Math.max(0, live.length - count);
  const { from, isSplit } = live.some(promptsIn) ? byMessages(live, count) : { from: byTurns, isSplit: false };
  const readings = countsMessages ? [from] : [from, byTurns];
  const firstCertain = Math.max(...readings, from + Number(isSplit));
  for (const [index, draft] of live.entries()) {
    if (index < Math.min(...readings)) continue;
    draft.undone = true;
    draft.isDoubtful = index < firstCertain;
  }
}
