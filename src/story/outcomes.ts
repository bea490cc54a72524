// Which calls failed in a way that matters. Real threads fail all the time, and mostly recover.

import { uncoloured } from '../common/colour.js';
import { ensured } from '../common/lists.js';
import { checksIn, endsInSearch, onlyLooks } from '../common/purpose.js';
import { isStripped, LEFT_OUT_STEP } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { Outcome } from '../model/story.js';
import type { Call, CallStatus, Item, Turn } from '../model/thread.js';
import { relativePath } from './lines.js';

const STATUS_WORDS: Record<CallStatus, string> = {
  ok: '',
  failed: 'failed',
  denied: 'denied',
  aborted: 'aborted',
  running: 'still running',
  unknown: 'result not recorded',
};
const [CTRL_C, INTERRUPTED_EXIT] = ['\x03', 130];
const SUCCESS: Outcome = { word: '', tone: 'plain' };
/** A search that could not run can exit with 1 too, as PowerShell does for any error. */
const COMPLAINT = /^(?:rg|grep|sed|cat|find|bash|zsh|sh): |^\s*\+ (?:CategoryInfo|FullyQualifiedErrorId)|^Line \|/m;

function foundNothing({ action, exitCode, carries, input, output }: Call<Clean>): boolean {
  if (action !== 'command' || exitCode !== 1 || !input) return false;
  if (isStripped(input)) return onlyLooks(carries) && carries?.at(-1) === 'hits';
  // In `rg word a.js && cat a.js`, only the search can fail in silence.
  if (!output?.trim() && onlyLooks(carries) && carries?.includes('hits')) return true;
  return endsInSearch(input) && !COMPLAINT.test(uncoloured(output ?? ''));
}

const wasNotSent = ({ action, input, status, exitCode }: Call<Clean>): boolean =>
  action === 'input' && input === CTRL_C && status === 'failed' && exitCode === undefined;

/** Ctrl+C is how a server or a watcher is meant to end. */
function wasStopped({ action, exitCode, input, calls }: Call<Clean>): boolean {
  if (action === 'input') return input === CTRL_C;
  const typed = calls?.findLast((each) => !wasNotSent(each));
  return action === 'command' && (exitCode === INTERRUPTED_EXIT || typed?.input === CTRL_C);
}

/** What a call set out to do. A later success with the same aims makes up for its failure. */
function aimsOf(call: Call<Clean>, root: string | undefined): string[] {
  const { action, name, input = '', files, carries } = call;
  if (files?.length) {
    const paths = files.map(({ path }) => relativePath(path, root).replaceAll('\\', '/'));
    return paths.some(isStripped) ? [] : paths.map((path) => `patch ${path}`);
  }
  if (isStripped(input)) return [];
  const check = action === 'command' && carries?.includes('check') ? checksIn(input) : undefined;
  return check?.decides ? check.aims : [`${action === 'command' ? '' : name} ${input.trim()}`];
}

/** Every call in the order that it ran, with those of sub-agents. */
export function callsInOrder(items: Item<Clean>[], found: Call<Clean>[] = []): Call<Clean>[] {
  for (const item of items) {
    if (item.kind !== 'call' && item.kind !== 'review') continue;
    if (item.kind === 'call') found.push(item);
    callsInOrder(item.calls ?? [], found);
    for (const turn of item.thread?.turns ?? []) callsInOrder(turn.items, found);
  }
  return found;
}

function plainOutcome(call: Call<Clean>): Outcome {
  const { status, exitCode, action, calls, thread, name } = call;
  if (thread?.turns.at(-1)?.status === 'failed') return { word: 'failed', tone: 'failed' };
  // A script only inherits how its calls ended, and they say so themselves.
  const isInherited = action === 'script' && calls?.some((nested) => nested.status === status);
  if (status === 'ok' || isInherited || name === LEFT_OUT_STEP) return SUCCESS;
  if (status === 'failed' && foundNothing(call)) return { word: 'no matches', tone: 'plain' };
  if (wasNotSent(call)) return { word: 'not sent', tone: 'caution' };
  if (status === 'failed' && wasStopped(call)) return { word: 'stopped', tone: 'caution' };
  const word = exitCode && status !== 'denied' && status !== 'aborted' ? `exit ${exitCode}` : STATUS_WORDS[status];
  return { word, tone: status === 'failed' || status === 'denied' ? 'failed' : 'caution' };
}

export function judgeCalls(turns: Turn<Clean>[], root: string | undefined): (call: Call<Clean>) => Outcome {
  const outcomes = new Map<Call<Clean>, Outcome>();
  const waiting = new Map<string, { outcome: Outcome; aims: Set<string> }[]>();
  for (const call of turns.flatMap(({ items }) => callsInOrder(items))) {
    const outcome = plainOutcome(call);
    outcomes.set(call, outcome);
    if (call.status === 'failed' && outcome.tone === 'failed') {
      const failure = { outcome, aims: new Set(aimsOf(call, root)) };
      for (const aim of failure.aims) ensured(waiting, aim, () => []).push(failure);
    }
    for (const aim of call.status === 'ok' && waiting.size ? aimsOf(call, root) : []) {
      for (const { outcome: earlier, aims } of waiting.get(aim) ?? []) {
        if (!aims.delete(aim) || aims.size) continue;
        earlier.tone = 'plain';
        earlier.resolved = { by: call, words: call.files?.length ? 'applied later' : 'passed later' };
      }
      waiting.delete(aim);
    }
  }
  return (call) => outcomes.get(call) ?? SUCCESS;
}
