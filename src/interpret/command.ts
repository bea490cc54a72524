// All that a command's text says, before its result is looked at.

import { present } from '../common/lists.js';
import type { Agent } from '../model/agent.js';
import { holdsReads } from '../model/cargo.js';
import type { Cargo } from '../model/thread.js';
import type { Held, Ties } from '../model/ties.js';
import type { Purpose } from './purpose.js';
import { cargoOf, isCarrier, ownPurpose, purposeOf, showsDiff } from './purpose.js';
import { readCommandLine } from './shell/index.js';
import type { Invocation } from './shell/invocation.js';
import { hasOption, textsOf } from './shell/invocation.js';
import type { Write } from './writes.js';
import { writesOf } from './writes.js';

export interface Step {
  invocation: Invocation;
  purpose: Purpose;
  writes: Write[];
}

export interface Command {
  steps: Step[];
  isPowerShell: boolean;
  commits: boolean;
  carries: Cargo[] | undefined;
  /** What its text holds, and what its output does. */
  holds: Pick<Ties, 'input' | 'output'>;
}

/** Text that goes to another machine, where it may become a file. */
const sendsCode = (invocation: Invocation): boolean =>
  isCarrier(invocation) &&
  Boolean(invocation.stdin ?? invocation.upstream ?? hasOption(invocation, /\btee\b|\bsed -i|<<|[^2]>[^&]/));

const isCommit = ({ program, args }: Invocation): boolean =>
  program === 'git' && /^(?:-[cC] \S+ |-\S+ )*commit(?: |$)/.test(textsOf(args.slice(0, 10)).join(' '));

function holdsOf(
  steps: Step[],
  carries: Cargo[] | undefined,
  isPatcher: (program: string) => boolean,
): Command['holds'] {
  const holdsCode = steps.some(
    ({ invocation, writes }) =>
      isPatcher(invocation.program) || sendsCode(invocation) || writes.some((write) => write.holdsCode),
  );
  const printsDiff = steps.some(({ invocation }) => showsDiff(invocation));
  return {
    input: holdsCode ? ['patches'] : undefined,
    // A write that fails quotes its lines back.
    output: present<Held>([holdsReads(carries) && 'reads', (holdsCode || printsDiff) && 'patches']),
  };
}

export function readCommand(line: string, isOnWindows: boolean, agent: Agent): Command {
  const { invocations, isPowerShell } = readCommandLine(line, isOnWindows);
  const exit = invocations.findIndex(
    ({ program, isConditional, guard }) => program === 'exit' && !isConditional && !guard,
  );
  const steps = invocations.slice(0, exit < 0 ? undefined : exit + 1).map((invocation) => ({
    invocation,
    purpose: purposeOf(invocation),
    writes: writesOf(invocation),
  }));
  const carries = cargoOf(line, steps);
  return {
    steps,
    isPowerShell,
    commits: steps.some(({ invocation }) => isCommit(invocation)),
    carries,
    holds: holdsOf(steps, carries, (program) => agent.patcher?.isCalled(program) ?? false),
  };
}

/** It seldom fails, and says so when it does. So it is not blamed for a failure without that. */
export function isDependable({ invocation, writes }: Step): boolean {
  const purpose = ownPurpose(invocation);
  const isFileTool = /^(?:mkdir|chmod|cp|mv|rm|tee|touch|sed|new-item|set-content|add-content|out-file)$/.test(
    invocation.program,
  );
  return (
    isFileTool ||
    purpose === 'plumbing' ||
    purpose === 'contents' ||
    purpose === 'listing' ||
    (writes.length > 0 && invocation.program.startsWith('['))
  );
}
