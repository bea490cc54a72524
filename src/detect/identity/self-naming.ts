// The output of commands that ask who or where the user is.

import type { Detector, Scan } from '../detector.js';
import { anyOf, lazy, re } from '../pattern.js';
import { rowsFrom } from '../text/lines.js';
import { isName } from './common.js';

const printing = (variables: string): string =>
  re`(?:echo "?[$%]\{?(?:env:)?|printenv |\$env:)(?:${variables})[}%"]{0,2}`;
const whole = (...commands: string[]) => lazy(`^${anyOf(...commands)}$`, 'i');

const QUESTIONS = Object.entries({
  user: whole(
    re`(?:[\w-]{1,12} )?whoami|id -(?:un|nu|u -n)|logname|git config (?:--\w+ )*github\.user`,
    re`gh api /?user (?:--jq|-q) ['"]?\.login['"]?`,
    printing('USER|USERNAME|LOGNAME'),
  ),
  host: whole(re`hostname(?: -[sf])?|uname -n|cat /etc/hostname|scutil --get \w+`, printing('HOSTNAME|COMPUTERNAME')),
  name: whole(
    re`git config (?:--\w+ )*user\.name|id -F`,
    re`git log [^|]*(?:format|pretty)=(?:format:)?['"]?%[ac]n['"]?`,
  ),
});
const ONE_WORD = /^[\p{L}\d_.@\\-]{1,80}$/u;
const LONGEST_ANSWER = 2000;

const kindAskedBy = (command: string): string | undefined => QUESTIONS.find(([, asks]) => asks().test(command))?.[0];

function maskAnswer({ add }: Scan, start: number, line: string, kind: string): void {
  const name = line.trim();
  if (kind === 'name' ? !/^[^:/]{1,60}$/.test(name) : !ONE_WORD.test(name)) return;
  // Windows puts the machine or the domain first.
  const parts = name.split('\\');
  for (const [place, part] of parts.entries()) {
    const at = start + (place ? line.lastIndexOf(part) : line.indexOf(part));
    if (part && isName(part)) add(at, at + part.length, place < parts.length - 1 ? 'host' : kind, 'login');
  }
}

/** Commands in a row answer line by line, as far as each is known to print one line. */
function maskSelfNaming(scan: Scan): undefined {
  const command = scan.hints.command ?? '';
  if (command.length > 300 || !/whoami|host|name|user|\bid -|scutil|%[ac]n/i.test(command)) return;
  const commands = command.split(/&&|;|\n/).map((each) => each.trim().replace(/^ssh \S+ ['"]?| 2>\S+$/g, ''));
  const printers = commands.filter((each) => each && !each.startsWith('cd '));
  const last = [...rowsFrom(scan.text, Math.max(0, scan.text.trimEnd().lastIndexOf('\n') + 1))][0];
  const lastKind = printers.length > 1 ? kindAskedBy(printers.at(-1) ?? '') : undefined;
  // Whatever the others print, the last line is the last command's.
  if (last && lastKind) maskAnswer(scan, last.start, last.line, lastKind);
  const rows = [...rowsFrom(scan.text.slice(0, LONGEST_ANSWER), 0)].filter(({ line }) => line.trim());
  for (const [place, { start, line }] of rows.entries()) {
    // One command may print a list, as `git log` does.
    const printer = (printers.length === 1 ? printers[0] : printers[place]) ?? '';
    const kind = kindAskedBy(printer);
    if (kind) maskAnswer(scan, start, line, kind);
    else if (rows.length !== printers.length && !/^(?:pwd|id|date|uname|echo|git config)\b/.test(printer)) return;
  }
}

export const SELF_NAMING: Detector[] = [
  {
    name: 'self-naming',
    triggers: [],
    at: maskSelfNaming,
    example: ['«{word}»\n/opt\n«{word}»\n', { command: 'whoami && pwd && hostname' }],
    counterExample: ['root\nnotes\n', { command: 'whoami && ls' }],
  },
];
