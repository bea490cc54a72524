// The tests, builds and linters in a command, and what its exit code proves of them.

import type { Call, CheckRun } from '../model/thread.js';
import type { Command, Step } from './command.js';
import { isDependable } from './command.js';
import type { Invocation } from './shell/invocation.js';

function resultOf(checks: Step[], { steps }: Command, { status, verdict }: Call<string>): CheckRun<string>['result'] {
  if (status === 'ok') return checks.every(({ invocation }) => invocation.isProvenByExit) ? 'passed' : 'unknown';
  const suspects = steps.filter(({ invocation }) => invocation.maySetExit);
  const isTheirs =
    suspects.some((step) => checks.includes(step)) &&
    suspects.every((step) => checks.includes(step) || isDependable(step));
  return verdict === 'failed' && isTheirs ? 'failed' : 'unknown';
}

/** A check in a branch may never have run, and is not claimed. `locate` gives each its number and its folder. */
export function checkOf(
  call: Call<string>,
  command: Command,
  locate: (check: Invocation) => { aim: number; folder: string },
): CheckRun<string> | undefined {
  const checks = command.steps.filter(({ purpose, invocation }) => purpose === 'check' && !invocation.isConditional);
  if (checks.length === 0 || call.status === 'denied') return undefined;
  const places = checks.map(({ invocation }) => locate(invocation));
  const folder = places[0]?.folder ?? '.';
  const sources = new Set(checks.map(({ invocation }) => invocation.source));
  return {
    command: [...(folder === '.' ? [] : [`cd ${folder}`]), ...sources].join(' && '),
    aims: [...new Set(places.map(({ aim }) => aim))],
    result: resultOf(checks, command, call),
  };
}
