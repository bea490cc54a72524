// How a call ended, for a reader. An exit code of 1 is often no failure.

import { uncoloured } from '../common/colour.js';
import type { Call, Item, Turn, Verdict } from '../model/thread.js';
import { TIES } from '../model/ties.js';
import { callsIn } from '../model/traverse.js';
import type { Command } from './command.js';
import { isDependable } from './command.js';
import { hasComplaint, hasCrash } from './complaints.js';
import { ownPurpose } from './purpose.js';
import type { Invocation } from './shell/invocation.js';
import { hasOption, textsOf } from './shell/invocation.js';

const CTRL_C = '\x03';
const INTERRUPTED_EXIT = 130;
/** A process that was killed, or told to end. */
const KILLED_EXITS = [-1, 137, 143];

/** These exit with 1 to say that there is no such thing. */
const FINDER = new RegExp(
  '^(?:rg|[ef]?grep|ag|ack|findstr|which|where|pgrep|lsof|get-command|get-process|command -v|type|' +
    String.raw`test|\[|git (?:-[cC] \S+ |-\S+ )*(?:grep|check-ignore|config (?:--\S+ )*[\w.]+$)|` +
    String.raw`xargs (?:-\S+ )*(?:rg|grep))(?: |$)`,
);
const SILENT_LISTING = /^(?:get-childitem|get-item|gci) .*-(?:erroraction|ea) (?:silentlycontinue|0)/i;
const COMPARER = /^(?:diff|cmp|fc|git (?:-[cC] \S+ |-\S+ )*diff (?:.* )?--(?:no-index|exit-code|quiet))(?: |$)/;

export interface Circumstances {
  turn: Turn<string>;
  /** No later record can tell how the call ends. */
  isOver: boolean;
  command?: Command;
  /** The commands that got Ctrl+C in a later turn. */
  stoppedLater: Set<Item<string>>;
}

const is = (form: RegExp, { program, args }: Invocation): boolean =>
  form.test([program, ...textsOf(args.slice(0, 20))].join(' '));

/** What a search that matches nothing is fed cannot show. So any output is an error of a program before it. */
function isFedByCrash({ upstream }: Invocation, { steps }: Command, output: string): boolean {
  const pipe = [];
  for (let each = upstream; each; each = each.upstream) pipe.push(each);
  if (pipe.every((each) => ownPurpose(each) !== 'other' && ownPurpose(each) !== 'check')) return false;
  return steps.length === pipe.length + 1 ? output.trim() !== '' : hasCrash(output);
}

/** PowerShell ends a search once `Select-Object -First` has enough, and the search then exits with 1. */
const isCutShort = (finder: Invocation, { steps }: Command): boolean =>
  steps.some(({ invocation }) => invocation.upstream === finder && is(/^select(?:-object)? .*-first/i, invocation));

function harmlessExit(command: Command, output: string): 'ok' | 'no-matches' | 'differs' | undefined {
  const suspects = command.steps.filter(({ invocation }) => invocation.maySetExit);
  const finders = suspects.filter(({ invocation }) => is(FINDER, invocation) || is(SILENT_LISTING, invocation));
  const comparers = suspects.filter(
    ({ invocation }) => is(COMPARER, invocation) || (is(/^git diff/, invocation) && /^diff --git /m.test(output)),
  );
  const isExplained = suspects.every(
    (step) => finders.includes(step) || comparers.includes(step) || isDependable(step),
  );
  if (!isExplained || hasComplaint(output)) return undefined;
  if (comparers.length) return 'differs';
  // A test that is false has found nothing only if it asked for a file.
  const isAssertion = finders.some(
    ({ invocation }) => /^(?:test|\[)$/.test(invocation.program) && !hasOption(invocation, /^-[defrsx]$/),
  );
  if (finders.length === 0 || isAssertion) return undefined;
  if (output.trim() && finders.some(({ invocation }) => isCutShort(invocation, command))) return 'ok';
  return finders.some(({ invocation }) => isFedByCrash(invocation, command, output)) ? undefined : 'no-matches';
}

const wasNotSent = ({ action, input, status, exitCode }: Call<string>): boolean =>
  action === 'input' && input === CTRL_C && status === 'failed' && exitCode === undefined;

/** The user interrupted the turn, and the process was killed for that. */
function wasKilled({ exitCode = 0, calls = [] }: Call<string>, { status }: Turn<string>): boolean {
  return (
    KILLED_EXITS.includes(exitCode) &&
    (status === 'interrupted' || callsIn(calls).some((each) => each.status === 'aborted'))
  );
}

/** Ctrl+C is how a server or a watcher is meant to end. */
function wasStopped({ action, exitCode, input, calls = [] }: Call<string>): boolean {
  if (exitCode === INTERRUPTED_EXIT) return true;
  if (action === 'input') return input === CTRL_C;
  return (
    action === 'command' &&
    callsIn(calls).findLast((each) => each.input && each.action === 'input' && !wasNotSent(each))?.input === CTRL_C
  );
}

export function stoppedLaterIn(calls: Call<string>[]): Set<Item<string>> {
  const sendsCtrlC = (call: Call<string>): boolean =>
    callsIn([call]).some((each) => each.input === CTRL_C && !wasNotSent(each));
  return new Set(
    calls.flatMap((call) => (call[TIES]?.quotes && sendsCtrlC(call) ? call[TIES].quotes.map(({ of }) => of) : [])),
  );
}

export function verdictOf(call: Call<string>, { turn, isOver, command, stoppedLater }: Circumstances): Verdict {
  const { status, action, exitCode } = call;
  if (call.thread?.turns.at(-1)?.status === 'failed') return 'failed';
  if (status === 'ok') return 'ok';
  if (
    action === 'script' &&
    call.calls?.some((nested) => nested.status === status || (status === 'failed' && nested.status === 'denied'))
  )
    return 'relayed';
  if (status === 'running') return isOver ? 'unknown' : 'running';
  if (status !== 'failed') return status;
  if (wasNotSent(call)) return 'not-sent';
  if (wasKilled(call, turn)) return 'aborted';
  if (wasStopped(call) || stoppedLater.has(call)) return 'stopped';
  return (exitCode === 1 && command && harmlessExit(command, uncoloured(call.output ?? ''))) || 'failed';
}
