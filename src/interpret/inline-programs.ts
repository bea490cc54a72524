// The files that a Python or JavaScript program in the line writes. It is not parsed: only the usual calls are known,
// with a path that is a literal, or a name that is given a literal once.

import type { Invocation } from './shell/invocation.js';
import { known, optionValue } from './shell/invocation.js';
import type { Write } from './writes.js';

const LITERAL = String.raw`r?'[^'\n]{1,400}'|r?"[^"\n]{1,400}"`;
const PATH = String.raw`(?:pathlib\.)?Path\((?:${LITERAL})\)`;
const TARGET = String.raw`${PATH}|${LITERAL}|[\w.]{1,60}`;
const WRITE = new RegExp(
  [
    String.raw`(?:(?<![\w.])(?<!/ ?)\(?(${PATH}|\w{1,60})\)?)?\.write_(?:text|bytes)\(`,
    String.raw`\bopen\((${TARGET})?[^()\n]{0,100}?, ?(?:mode=)?['"][wa][bt+]{0,2}['"]`,
    String.raw`\b(?:write|append)File(?:Sync)?\((?:(${TARGET}) ?,)?`,
  ].join('|'),
  'g',
);
const ASSIGNMENT = new RegExp(
  String.raw`(?<![\w.])(\w{1,60}) ?(?:=(?!=) ?(?:(${PATH}|${LITERAL})(?=[ \t\r]*(?:[;\n]|$)))?| in )`,
  'g',
);
const MOST_WRITES = 200;

const literalIn = (expression: string): string | undefined => /['"](.*)['"]/.exec(expression)?.[1];

/** A name that is given a second value, or is a loop's, has none. */
function constantsIn(source: string): Map<string, string | undefined> {
  const constants = new Map<string, string | undefined>();
  for (const [, name = '', value = ''] of source.matchAll(ASSIGNMENT))
    constants.set(name, constants.has(name) ? undefined : literalIn(value));
  return constants;
}

export function inlineWrites(invocation: Invocation): Write[] {
  const source =
    (optionValue(invocation, /^-[ce]$/) ?? invocation.stdin)?.text.replace(/^[ \t]*(?:#|\/\/).*/gm, '') ?? '';
  const calls = [...source.matchAll(WRITE)].slice(0, MOST_WRITES);
  const constants = calls.length ? constantsIn(source) : undefined;
  return calls.map(({ 1: method, 2: opened, 3: written, index }) => {
    const target = method ?? opened ?? written ?? '';
    const file = literalIn(target) ?? constants?.get(target);
    // An indented call may stand under an `if`.
    const isDoubtful = /^[ \t]/.test(source.slice(source.lastIndexOf('\n', index) + 1));
    return { file: file === undefined ? undefined : known(file), how: 'edit', holdsCode: true, isDoubtful };
  });
}
