// From a command line to the programs that it starts, in whichever shell it was written.

import type { Invocation } from './invocation.js';
import { operandsOf, optionValue, WHOLE_LINE } from './invocation.js';
import { readPosix } from './posix.js';
import { readPowerShell } from './powershell.js';

export interface CommandLine {
  invocations: Invocation[];
  isPowerShell: boolean;
}

const VERB =
  'Get|Set|Add|New|Remove|Move|Copy|Rename|Select|Where|ForEach|Sort|Test|Write|Out|Invoke|Format|Join|Resolve';
const POWERSHELL = new RegExp(
  String.raw`(?:^|[;|({=\n] {0,8})(?:(?:${VERB})-[A-Z][a-z]|\[(?:System\.)?IO\.)|^\s*(?:\$\w+ ?=|@['"]\r?\n)`,
);
const HERE_DOCUMENT = /<<-? ?['"]?[A-Za-z_]\w*['"]?[^\n]{0,200}\n/;
const POSIX_SHELL = /^(?:ba|z|da)?sh$/;
const DEEPEST_SHELL = 4;

/** A thread does not say which shell ran a line. Text that a line only quotes comes after the sign that opens it. */
function isForPowerShell(line: string, isOnWindows: boolean): boolean {
  const own = line.search(POWERSHELL);
  const other = line.search(HERE_DOCUMENT);
  if (other >= 0) return own >= 0 && own < other;
  return isOnWindows || (own >= 0 && !/['"]/.test(line.slice(0, own)));
}

/** What a shell in the line was given to run, in the place of that shell. */
function opened(invocation: Invocation, depth: number): Invocation[] {
  const { program, folder, stdin, redirects } = invocation;
  const isPosix = POSIX_SHELL.test(program);
  if (!(isPosix || program === 'powershell' || program === 'pwsh') || depth >= DEEPEST_SHELL) return [invocation];
  const given = optionValue(invocation, /^-(?:[a-z]{0,2}c|command)$/i);
  const script = given && given.text !== '-' ? given : operandsOf(invocation).length ? undefined : stdin;
  if (!script) return [invocation];
  const { isConditional, guard, maySetExit, isProvenByExit } = invocation;
  const inner = (isPosix ? readPosix : readPowerShell)(script.text, folder, {
    isConditional,
    guard,
    maySetExit,
    isProvenByExit,
  });
  const outer = redirects.length ? [{ ...invocation, program: '{', args: [], maySetExit: false }] : [];
  return [...inner.flatMap((each) => opened(each, depth + 1)), ...outer];
}

export function readCommandLine(line: string, isOnWindows: boolean): CommandLine {
  const isPowerShell = isForPowerShell(line, isOnWindows);
  const invocations = (isPowerShell ? readPowerShell : readPosix)(line, '.', WHOLE_LINE);
  return { invocations: invocations.flatMap((each) => opened(each, 0)), isPowerShell };
}
