// The four questions of a first screen: what was asked, how it ended, what changed, and whether it was checked.

import { present, sum } from '../common/lists.js';
import { plural, shortLine } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import type {
  Answer,
  Block,
  CallStep,
  ChangedFile,
  Check,
  Excerpt,
  Overview,
  Passage,
  StoryTurn,
} from '../model/story.js';
import { totalOf } from './changes.js';
import { opening, openingLines } from './lines.js';

const EXCERPT = 260;
const PASSAGE = 500;
const CHECK_LINE = 90;
/** The start of a long path, which would push the program's name out of its line. */
const FAR_FOLDER = /(?:\b[A-Za-z]:|~|(?<![\w.]))(?:[\\/][^\\/\s'"]{1,80}){4,}(?=[\\/])/g;
const MOST_FILES = 3;
const MOST_CHECKS = 4;
const ENDINGS = { failed: 'Ended in an error', interrupted: 'Interrupted', open: 'Stopped in the middle of a turn' };

function excerpt({ turn, id = '' }: StoryTurn, text: string | undefined, place = id): Excerpt | undefined {
  return text ? { turn: turn.number, id: place, text } : undefined;
}

const askedIn = (turns: StoryTurn[]): Excerpt | undefined =>
  turns.map((each) => excerpt(each, each.asked)).find(Boolean);

const isUnanswered = ({ turn: { items } }: StoryTurn): boolean =>
  items.some(({ kind }) => kind === 'prompt') &&
  !items.some(({ kind }) => kind === 'reply' || kind === 'proposed-plan' || kind === 'review');

function endingOf(last: StoryTurn | undefined): Excerpt | undefined {
  if (!last) return undefined;
  if (last.turn.status === 'completed')
    return isUnanswered(last) ? excerpt(last, 'Ended without an answer.') : undefined;
  const error = last.turn.items.findLast((item) => item.kind === 'error');
  const reason =
    error && 'text' in error && !isStripped(error, 'text') ? `: ${opening(error.text ?? '', EXCERPT)}` : '.';
  return excerpt(last, ENDINGS[last.turn.status] + reason);
}

function wordsFor({ outcome }: CallStep, result: Check['result'], failedRuns: number): string {
  if (result === 'passed') return failedRuns ? `passed after ${plural(failedRuns, 'failed run')}` : 'passed';
  if (result === 'failed') return `${outcome.word}, not run again`;
  return outcome.tone === 'caution' ? outcome.word : 'its own exit code was not recorded';
}

/** Newest first. */
function lastChecks(steps: CallStep[]): Check[] {
  const last = new Map<string, Check & { failedRuns: number }>();
  for (const step of steps) {
    const { call, outcome, id, turn } = step;
    if (!call.check) continue;
    const { command, aims, result } = call.check;
    const key = aims.join();
    const failedRuns = last.get(key)?.failedRuns ?? 0;
    last.delete(key);
    // Its checks passed later, each on a line of its own or among others.
    if (outcome.resolved && outcome.resolved.by.check?.aims.join() !== key) continue;
    const words = wordsFor(step, result, failedRuns);
    last.set(key, {
      id,
      turn,
      command: shortLine(command.replace(FAR_FOLDER, '…'), CHECK_LINE),
      words,
      result,
      failedRuns: result === 'failed' ? failedRuns + 1 : 0,
    });
  }
  return [...last.values()].reverse();
}

const sizeOf = ({ lines }: Pick<ChangedFile, 'lines'>): number => (lines ? lines.added + (lines.removed ?? 0) : 0);

/** The project's own files come first. Scratch files elsewhere, and those that are gone again, come last. */
function standingOf({ path, state }: ChangedFile): number {
  if (state.endsWith('then deleted')) return 3;
  return /^(?:[/~$]|\.\.\/|[a-z]:)/i.test(path) ? 2 : Number(state === 'may have changed');
}

/** Lines changed count first. Among turns that changed none, the longest answer is the main one. */
function weightOf({ blocks }: StoryTurn): number {
  const lines = blocks.map((block) => (block.type === 'work' ? block.changed.count + sizeOf(block.changed) : 0));
  return sum(lines) + Math.min(1, (lastAnswerOf(blocks)?.markdown.length ?? 0) / 1e6);
}

const lastAnswerOf = (blocks: Block[]): Answer | undefined => blocks.findLast((block) => block.type === 'answer');

function answersOf(turns: StoryTurn[]): Passage[] {
  const answered = turns.filter(({ answer }) => answer);
  const main = answered.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
  return present([...new Set([main, answered.at(-1)])]).map(({ turn, blocks, answer = '', answerId = '' }) => ({
    turn: turn.number,
    id: answerId,
    lines: openingLines(lastAnswerOf(blocks)?.markdown || answer, PASSAGE),
  }));
}

export function overviewOf(all: StoryTurn[], steps: CallStep[], changes: ChangedFile[]): Overview {
  const live = all.filter(({ turn }) => turn.origin !== 'undone');
  const own = live.filter(({ turn }) => turn.origin === 'own');
  const answered = live.findLast(({ answer }) => answer);
  const bySize = changes.toSorted((a, b) => standingOf(a) - standingOf(b) || sizeOf(b) - sizeOf(a));
  const shown = bySize.length === MOST_FILES + 1 ? bySize.length : MOST_FILES;
  const numbers = new Set(live.map(({ turn }) => turn.number));
  const checks = lastChecks(steps.filter(({ turn }) => numbers.has(turn)));
  const latest = checks.slice(0, MOST_CHECKS);
  return {
    asked: askedIn(own) ?? askedIn(live),
    ending: endingOf(live.at(-1)),
    lastAnswer: answered && excerpt(answered, answered.answer, answered.answerId),
    answers: answersOf(own.length ? own : live),
    total: totalOf(changes.filter((file) => standingOf(file) < 2)),
    changed: bySize.slice(0, shown),
    otherFiles: bySize.length > shown ? { ...totalOf(bySize.slice(shown)), count: bySize.length - shown } : undefined,
    checks: latest.toSorted((a, b) => Number(b.result === 'failed') - Number(a.result === 'failed')),
    otherChecks: checks.length - latest.length,
    earlierChecks: checks.slice(MOST_CHECKS),
  };
}
