// Calls as steps. What a script ran shows as ordinary steps, and a run of reads and searches folds into one.

import { present, sum } from '../common/lists.js';
import { plural } from '../common/wording.js';
import type { Agent } from '../model/agent.js';
import { onlyLooks } from '../model/cargo.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { CallStep, ChildStory, Outcome, Step, Total } from '../model/story.js';
import type { Call, Cargo, Thread, Verdict } from '../model/thread.js';
import { type Anchors, ranOnly } from './anchors.js';
import { changesIn, editsOf, lineCounts, totalOf } from './changes.js';
import { fileLine, relativePath, stepLine } from './lines.js';

/** What the parts of one story share while it is told. */
export interface Telling {
  agent: Agent;
  root: string | undefined;
  anchors: Anchors;
  outcomeOf(call: Call<Clean>): Outcome;
  /** Of the top thread, also inside a sub-agent. */
  turn: number;
  child(thread: Thread<Clean>, task?: Clean): ChildStory;
  /** Hears of each step that is made, in order. */
  heard(step: CallStep): void;
}

const LOOKS: [Cargo, string, string?][] = [
  ['contents', 'read'],
  ['hits', 'search', 'searches'],
  ['listing', 'listing'],
];

export const unresolvedIn = (steps: Step[]): number =>
  sum(steps.map((step) => ('unresolved' in step ? step.unresolved : 0)));
export const unresolvedOf = (child: ChildStory | undefined): number =>
  sum(child?.turns.map(({ unresolved }) => unresolved) ?? []);

function remarksOn({ justification, cwd, inferred, orphan }: Call<Clean>, root: string | undefined): string[] {
  return present<string>([
    justification && `Reason given: ${justification}`,
    cwd && cwd !== root && cwd !== '.' && `In ${relativePath(cwd, root)}`,
    inferred && 'Inferred from the script’s source.',
    orphan && 'The start of this call is missing from the store.',
  ]);
}

function callStep(call: Call<Clean>, telling: Telling): CallStep {
  const { root, anchors } = telling;
  const outcome = telling.outcomeOf(call);
  const step: CallStep = {
    type: 'call',
    call,
    turn: telling.turn,
    id: anchors.ids.get(call) ?? '',
    alias: anchors.groupIds.get(call),
    ...stepLine(call, root),
    outcome,
    resolvedAt: outcome.resolved && anchors.ids.get(outcome.resolved.by),
    lines: call.files?.some(({ applied, added }) => applied !== 'no' && added !== undefined)
      ? lineCounts(call.files)
      : undefined,
    remarks: remarksOn(call, root),
    files: (call.files ?? []).map((file) => ({ file, ...fileLine(file, root) })),
    isWrapper: call.action === 'script' && Boolean(call.calls?.length),
    steps: [],
    unresolved: 0,
  };
  telling.heard(step);
  if (!step.isWrapper) step.steps = grouped((call.calls ?? []).flatMap((each) => callSteps(each, telling)));
  step.child = call.thread && telling.child(call.thread, call.input);
  // A sub-agent that failed is counted once, by the error inside it.
  step.unresolved = Math.max(Number(outcome.tone === 'failed'), unresolvedOf(step.child)) + unresolvedIn(step.steps);
  return step;
}

/** The script follows the steps that it ran, or lies inside the only one. */
export function callSteps(call: Call<Clean>, telling: Telling): CallStep[] {
  const nested = call.action === 'script' ? (call.calls ?? []) : [];
  const ran = nested.flatMap((each) => callSteps(each, telling));
  const own = callStep(call, telling);
  return ranOnly(call, nested) ? ran.map((step) => ({ ...step, script: own })) : [...ran, own];
}

const isLook = ({ action, carries, byUser }: Call<Clean>): boolean =>
  (action === 'command' || action === 'tool') && !byUser && onlyLooks(carries);

function joinsRun(step: Step, run: CallStep[]): step is CallStep {
  if (step.type !== 'call' || step.outcome.tone !== 'plain' || step.outcome.resolved) return false;
  return step.isWrapper ? run.length > 0 : isLook(step.call);
}

function explored(run: CallStep[]): Step[] {
  const looks = run.filter(({ isWrapper }) => !isWrapper).map(({ call }) => call);
  if (looks.length < 2) return run;
  const counts = LOOKS.flatMap(([cargo, one, many]) => {
    const { length } = looks.filter(({ carries }) => carries?.[0] === cargo);
    return length ? plural(length, one, many) : [];
  });
  const times = looks.flatMap(({ durationMs }) => durationMs ?? []);
  const id = run[0]?.alias;
  const steps = run.map((step, index) => (index ? step : { ...step, alias: undefined }));
  return [
    {
      type: 'group',
      id,
      verb: 'Explored',
      subject: counts.join(', '),
      durationMs: times.length === looks.length ? sum(times) : undefined,
      steps,
    },
  ];
}

export function grouped(steps: Step[]): Step[] {
  const result: Step[] = [];
  const run: CallStep[] = [];
  for (const step of steps) {
    if (joinsRun(step, run)) run.push(step);
    else result.push(...explored(run.splice(0)), step);
  }
  return result.concat(explored(run));
}

export const changedBy = (calls: Call<Clean>[], root: string | undefined): Total =>
  totalOf(changesIn(editsOf(calls.map((call) => ({ call, id: '', turn: 0 }))), root));

/** The results that are neither a success nor a failure. */
export function doubtsOf(calls: Call<Clean>[]): string[] {
  const shown = calls.filter((call) => !isStripped(call, 'step'));
  const count = (...verdicts: (Verdict | undefined)[]): number =>
    shown.filter(({ verdict }) => verdicts.includes(verdict)).length;
  const unknown = count('unknown', 'running');
  const interrupted = count('aborted');
  return present([
    unknown && `${plural(unknown, 'result')} unknown`,
    interrupted && `${plural(interrupted, 'step')} interrupted`,
  ]);
}

/** Such as "read 31 files, ran 18 commands, changed 14 files". */
export function deedsOf(calls: Call<Clean>[], changed: number): string {
  const count = (test: (call: Call<Clean>) => unknown): number => calls.filter(test).length;
  const reads = calls.filter((call) => isLook(call) && call.carries?.includes('contents'));
  const filesRead = new Set(reads.flatMap((call): unknown[] => call.reads ?? [call])).size;
  const searches = count((call) => call.action === 'search' || (isLook(call) && !call.carries?.includes('contents')));
  const commands = count((call) => call.action === 'command' && !isLook(call) && call.status !== 'denied');
  const tools = count(
    (call) =>
      (['mcp', 'tool', 'image'].includes(call.action) && !isLook(call)) || (call.action === 'script' && !call.calls),
  );
  const agents = count(({ action }) => action === 'agent');
  return present<string>([
    filesRead && `read ${plural(filesRead, 'file')}`,
    searches && `searched ${searches === 1 ? 'once' : plural(searches, 'time')}`,
    commands && `ran ${plural(commands, 'command')}`,
    tools && `made ${plural(tools, 'tool call')}`,
    agents && `started ${plural(agents, 'sub-agent')}`,
    changed && `changed ${plural(changed, 'file')}`,
  ]).join(', ');
}
