// From a replay to its story. It is a pure function: the same replay always tells the same story.

import { present, sum } from '../common/lists.js';
import { compact, duration, NOT_RECORDED, plural, shortLine } from '../common/wording.js';
import type { Agent } from '../model/agent.js';
import { holdsReads } from '../model/cargo.js';
import { isStripped } from '../model/markers.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Clean, Replay } from '../model/replay.js';
import type { CallStep, ChildStory, Failure, Figures, Story, StoryTurn } from '../model/story.js';
import type { Call, Part, Strippable, Thread, Turn } from '../model/thread.js';
import { callsIn, callsOf, familyOf } from '../model/traverse.js';
import { Anchors } from './anchors.js';
import { changesIn, editsOf } from './changes.js';
import { errorLine, opening } from './lines.js';
import { judgeCalls } from './outcomes.js';
import { overviewOf } from './overview.js';
import { tablesOf } from './tables.js';
import { type TurnTelling, tellTurn } from './turn.js';
import {
  clockTime,
  dayName,
  dayOf,
  mainFacts,
  STATUS_NOTICES,
  sideFacts,
  turnCount,
  UNREDACTED_NOTICE,
} from './wording.js';

const LONG_IDLE_MS = 30 * 60_000;
const LONGEST_DESCRIPTION = 200;
const FAILURE_LINE = 160;
const LINE_LENGTH = 90;
/** In lines of the page, with all work open. */
const [TWO_SCREENS, FOUR_SCREENS] = [50, 100];

function leftOutBetween(after: number, before: number): string | undefined {
  if (before - after < 2) return undefined;
  return before - after === 2 ? `Turn ${after + 1} is left out` : `Turns ${after + 1} to ${before - 1} are left out`;
}

function gapBefore(turn: Turn<Clean>, previous: Turn<Clean> | undefined): string | undefined {
  const idle = (turn.startedAt ?? Number.NaN) - (previous?.endedAt ?? Number.NaN);
  return (
    leftOutBetween(previous?.number ?? 0, turn.number) ?? (idle >= LONG_IDLE_MS ? `${duration(idle)} later` : undefined)
  );
}

function lengthOf(turns: StoryTurn[]): Story['length'] {
  const linesIn = (text: string): number =>
    sum(text.split('\n', FOUR_SCREENS).map(({ length }) => 1 + length / LINE_LENGTH));
  let lines = 0;
  for (const block of turns.flatMap(({ blocks }) => blocks)) {
    if (block.type === 'work') lines += 1 + block.steps.length;
    else
      lines +=
        2 +
        (block.type === 'prompt' ? linesIn(block.item.text) : block.type === 'answer' ? linesIn(block.markdown) : 0);
    if (lines > FOUR_SCREENS) return 'long';
  }
  return lines > TWO_SCREENS ? 'short' : 'brief';
}

function textFigures(replay: Replay): Pick<Figures, 'textBytes' | 'readBytes'> {
  const turns = familyOf(replay).flatMap((thread) => thread.turns);
  const bytes = (holder: Strippable, part: Part, text = ''): number =>
    isStripped(holder, part) ? 0 : Buffer.byteLength(text);
  const calls = callsOf(turns);
  const said = turns.flatMap(({ items }) => items.map((item) => ('text' in item ? bytes(item, 'text', item.text) : 0)));
  const diffs = calls.flatMap(({ files = [] }) =>
    files.map((file) => (file.byCommand ? 0 : bytes(file, 'diff', file.diff))),
  );
  const done = calls.map((call) => bytes(call, 'input', call.input) + bytes(call, 'output', call.output));
  return {
    textBytes: sum(said) + sum(done) + sum(diffs),
    readBytes: sum(calls.map((call) => (holdsReads(call.carries) ? bytes(call, 'output', call.output) : 0))),
  };
}

/** The step that started a sub-agent shows its task already. */
function withoutTask(told: StoryTurn, task: Clean | undefined): StoryTurn {
  const first = told.blocks.find((block) => block.type === 'prompt');
  return task && first?.item.text.trim() === task.trim()
    ? { ...told, blocks: told.blocks.filter((block) => block !== first) }
    : told;
}

/** What a process printed last may have been heard by a poll. */
const lastOutputOf = (call: Call<Clean>): string =>
  (call.action === 'command' ? callsIn([call]) : [call]).findLast(
    (each) => each.output?.trim() && !isStripped(each, 'output'),
  )?.output ?? '';

export function tell(replay: Replay, agent: Agent, prefix = ''): Story {
  const { thread, redaction } = replay;
  const { summarisesWork } = PRESET_ROWS[redaction.preset];
  const steps: CallStep[] = [];
  const failures: Failure[] = [];
  const days = new Set(replay.turns.flatMap(({ startedAt }) => (startedAt === undefined ? [] : dayOf(startedAt))));
  let lastDay = -1;

  function child({ thread: info, turns, usage, notes }: Thread<Clean>, task?: Clean): ChildStory {
    const tokens = usage ? `${compact(usage.total)} tokens of its own` : `tokens ${NOT_RECORDED}`;
    return {
      facts: present([info.models.join(', '), plural(turns.length, 'turn'), tokens]).join(' · '),
      notes: present([STATUS_NOTICES[info.status], ...notes.map(({ message }) => message)]),
      turns: turns.map((turn, index) => withoutTask(tellTurn(turn, false, telling), index ? undefined : task)),
    };
  }

  const telling: TurnTelling = {
    agent,
    root: thread.cwd,
    anchors: new Anchors(replay.turns, prefix),
    outcomeOf: judgeCalls(replay.turns),
    turn: 0,
    summarisesWork,
    child,
    timeOf: (at) => clockTime(at, redaction.relativeTimes, days.size > 1),
    heard(step) {
      if (summarisesWork) return;
      const { turn, id, call, verb, subject, outcome } = step;
      steps.push(step);
      // A sub-agent that failed is listed by the error inside it.
      if ((outcome.tone === 'failed' && !call.thread) || outcome.resolved)
        failures.push({
          turn,
          id,
          call,
          subject: call.action === 'command' ? subject : `${verb} ${subject}`,
          word: outcome.word,
          reason: errorLine(lastOutputOf(call), FAILURE_LINE),
          isResolved: Boolean(outcome.resolved),
        });
    },
    heardError(error) {
      const { turn } = telling;
      failures.push({
        turn,
        id: `${prefix}turn-${turn}`,
        error,
        subject: opening(error, FAILURE_LINE),
        word: 'error',
        reason: '',
        isResolved: false,
      });
    },
  };

  const turns = replay.turns.map((turn, index): StoryTurn => {
    telling.turn = turn.number;
    const { startedAt } = turn;
    const beginsDay = days.size > 1 && startedAt !== undefined && dayOf(startedAt) > lastDay;
    if (beginsDay) lastDay = dayOf(startedAt);
    const day = beginsDay ? dayName(startedAt, redaction.relativeTimes) : undefined;
    return { ...tellTurn(turn, true, telling), day, gap: gapBefore(turn, replay.turns[index - 1]) };
  });
  const changes = changesIn(editsOf(steps), thread.cwd).filter(({ isNamed }) => isNamed);
  const overview = overviewOf(turns, steps, changes);
  const count = turnCount(replay);
  return {
    replay,
    agent,
    prefix,
    mainFacts: mainFacts(replay),
    facts: [...mainFacts(replay), ...sideFacts(replay, agent)],
    description: overview.asked
      ? shortLine(overview.asked.text, LONGEST_DESCRIPTION)
      : `A replay of a ${agent.name} thread, with ${count}.`,
    warnings: present([
      !PRESET_ROWS[redaction.preset].detects && UNREDACTED_NOTICE,
      STATUS_NOTICES[thread.status],
      replay.notes.find(({ code }) => code === 'no-results')?.message,
    ]),
    redaction,
    notes: familyOf(replay).flatMap(({ thread: info, notes }, index) =>
      notes.map(({ message }) => (index ? `${info.title}: ${message}` : message)),
    ),
    figures: {
      turns: count,
      calls: callsOf(replay.turns).length,
      failures: failures.length,
      unresolved: failures.filter(({ isResolved }) => !isResolved).length,
      ...textFigures(replay),
    },
    overview,
    length: lengthOf(turns),
    turns,
    gapAtEnd: leftOutBetween(replay.turns.at(-1)?.number ?? 0, thread.turnCount + 1),
    changes,
    unnamedWrites: steps.filter(({ call }) => call.writesMore).length,
    failures,
    tables: tablesOf(replay, failures, agent),
  };
}
