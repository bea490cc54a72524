// The four questions of a first screen: what was asked, how it ended, what changed, and whether it was checked.

import { checksIn } from '../common/purpose.js';
import { plural, shortLine } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import type { CallStep, ChangedFile, Check, Excerpt, Overview, StoryTurn } from '../model/story.js';
import { opening } from './lines.js';
import { lineCounts } from './steps.js';

const EXCERPT = 260;
const CHECK_LINE = 90;
const MOST_FILES = 3;
const MOST_CHECKS = 4;
const ENDINGS = { failed: 'Ended in an error', interrupted: 'Interrupted', open: 'Stopped in the middle of a turn' };

function excerpt({ turn, id = '' }: StoryTurn, text: string | undefined, place = id): Excerpt | undefined {
  return text && !isStripped(text) ? { turn: turn.number, id: place, text } : undefined;
}

const askedIn = (turns: StoryTurn[]): Excerpt | undefined =>
  turns.map((each) => excerpt(each, each.asked)).find(Boolean);

function endingOf(last: StoryTurn | undefined): Excerpt | undefined {
  if (!last || last.turn.status === 'completed') return undefined;
  const error = last.turn.items.findLast((item) => item.kind === 'error');
  const reason = error && 'text' in error && !isStripped(error.text) ? `: ${opening(error.text ?? '', EXCERPT)}` : '.';
  return excerpt(last, ENDINGS[last.turn.status] + reason);
}

function wordsFor({ outcome }: CallStep, result: Check['result'], failedRuns: number): string {
  if (result === 'passed') return failedRuns ? `passed after ${plural(failedRuns, 'failed run')}` : 'passed';
  if (result === 'failed') return `${outcome.word}, not run again`;
  return outcome.word || 'its own exit code was not recorded';
}

/** Newest first. */
function lastChecks(steps: CallStep[]): Check[] {
  const last = new Map<string, Check & { failedRuns: number }>();
  for (const step of steps) {
    const { call, outcome, id, turn } = step;
    const found = call.action === 'command' && call.carries?.includes('check') ? checksIn(call.input ?? '') : undefined;
    if (!found || call.status === 'denied') continue;
    const hasFailed = call.status === 'failed' && (outcome.tone === 'failed' || Boolean(outcome.resolved));
    const result = hasFailed ? 'failed' : call.status === 'ok' && found.decides ? 'passed' : 'unknown';
    const key = found.aims.join();
    const failedRuns = last.get(key)?.failedRuns ?? 0;
    last.delete(key);
    // Its checks passed later, on a line of their own or among others.
    if (outcome.resolved && checksIn(outcome.resolved.by.input ?? '')?.aims.join() !== key) continue;
    const check = {
      id,
      turn,
      command: shortLine(found.command, CHECK_LINE),
      words: wordsFor(step, result, failedRuns),
    };
    last.set(key, { ...check, result, failedRuns: hasFailed ? failedRuns + 1 : 0 });
  }
  return [...last.values()].reverse();
}

export function overviewOf(all: StoryTurn[], steps: CallStep[], changes: ChangedFile[]): Overview {
  const live = all.filter(({ turn }) => turn.origin !== 'undone');
  const own = live.filter(({ turn }) => turn.origin === 'own');
  const answered = live.findLast(({ answer }) => answer && !isStripped(answer));
  const bySize = changes.toSorted((a, b) => b.added + b.removed - a.added - a.removed);
  const shown = bySize.length === MOST_FILES + 1 ? bySize.length : MOST_FILES;
  const checks = lastChecks(steps);
  const latest = checks.slice(0, MOST_CHECKS);
  return {
    asked: askedIn(own) ?? askedIn(live),
    ending: endingOf(live.at(-1)),
    lastAnswer: answered && excerpt(answered, answered.answer, `answer-${answered.turn.number}`),
    changed: bySize.slice(0, shown),
    otherFiles:
      bySize.length > shown ? { count: bySize.length - shown, ...lineCounts(bySize.slice(shown)) } : undefined,
    checks: latest.toSorted((a, b) => Number(b.result === 'failed') - Number(a.result === 'failed')),
    otherChecks: checks.length - latest.length,
    earlierChecks: checks.slice(MOST_CHECKS),
  };
}
