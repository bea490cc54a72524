// Which failures were made up for later. Real threads fail all the time, and mostly recover.

import { ensured } from '../common/lists.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { Outcome } from '../model/story.js';
import type { Call, Item, Turn, Verdict } from '../model/thread.js';

const OUTCOMES: Record<Verdict, Outcome> = {
  ok: { word: '', tone: 'plain' },
  relayed: { word: '', tone: 'plain' },
  'no-matches': { word: 'no matches', tone: 'plain' },
  differs: { word: 'differs', tone: 'plain' },
  failed: { word: 'failed', tone: 'failed' },
  denied: { word: 'denied', tone: 'failed' },
  stopped: { word: 'stopped', tone: 'caution' },
  'not-sent': { word: 'not sent', tone: 'caution' },
  aborted: { word: 'interrupted', tone: 'caution' },
  running: { word: 'still running', tone: 'caution' },
  unknown: { word: 'result not recorded', tone: 'caution' },
};

interface Waiting {
  outcome: Outcome;
  aims: Set<number>;
  turn: Turn<Clean>;
}

/** Every call in the order that it ran, with those of sub-agents. */
function callsInOrder(items: Item<Clean>[], found: Call<Clean>[] = []): Call<Clean>[] {
  for (const item of items) {
    if (item.kind !== 'call' && item.kind !== 'review') continue;
    if (item.kind === 'call') found.push(item);
    callsInOrder(item.calls ?? [], found);
    for (const turn of item.thread?.turns ?? []) callsInOrder(turn.items, found);
  }
  return found;
}

function ownOutcome(call: Call<Clean>): Outcome {
  const { verdict = call.status, exitCode } = call;
  if (isStripped(call, 'step')) return OUTCOMES.ok;
  if (verdict === 'no-matches' && call.output?.trim() && !isStripped(call, 'output'))
    return { word: 'no matches for its last search', tone: 'plain' };
  return verdict === 'failed' && exitCode ? { word: `exit ${exitCode}`, tone: 'failed' } : { ...OUTCOMES[verdict] };
}

/** It is worked out from the turns that stay, so that it cannot betray one that was left out. */
export function judgeCalls(turns: Turn<Clean>[]): (call: Call<Clean>) => Outcome {
  const outcomes = new Map<Call<Clean>, Outcome>();
  const waiting = new Map<number, Waiting[]>();

  function achieve(aim: number, by: Call<Clean>, turn: Turn<Clean>): void {
    const counts = (failure: Waiting): boolean => turn.origin !== 'undone' || failure.turn === turn;
    const failures = waiting.get(aim) ?? [];
    for (const { outcome, aims } of failures.filter(counts)) {
      aims.delete(aim);
      if (aims.size) continue;
      outcome.tone = 'plain';
      outcome.resolved = { by, words: by.files?.some(({ id }) => id === aim) ? 'applied later' : 'passed later' };
    }
    if (failures.length)
      waiting.set(
        aim,
        failures.filter((failure) => !counts(failure)),
      );
  }

  for (const turn of turns) {
    for (const call of callsInOrder(turn.items)) {
      const outcome = ownOutcome(call);
      const failure = outcome.tone === 'failed' && { outcome, aims: new Set(call.aims), turn };
      outcomes.set(call, outcome);
      for (const aim of call.aims ?? []) {
        if (failure) ensured(waiting, aim, () => []).push(failure);
        else achieve(aim, call, turn);
      }
    }
  }
  return (call) => outcomes.get(call) ?? OUTCOMES.ok;
}
