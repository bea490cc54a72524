// TypeScript source and diffs of it.

import { chance, common, hex, int, pick, times } from './random.js';
import {
  adjective,
  capital,
  clause,
  filePath,
  fill,
  functionName,
  noun,
  TYPES,
  typeName,
  variable,
  verb,
} from './words.js';

interface Hunk {
  header: string;
  body: string;
}

const STATEMENTS: ((a: string, b: string) => string)[] = [
  (a, b) => `  const ${variable()} = await ${functionName()}(${a}, ${b});`,
  (a) => `  if (!${a}.${variable()}) {\n    throw new ${typeName()}("${adjective()} ${noun()}");\n  }`,
  (a, b) => `  for (const ${noun()} of ${a}.${noun()}s) {\n    ${b}.${verb()}(${variable()});\n  }`,
  (a) => `  const ${noun()}s = ${a}.filter((item) => item.${variable()} < ${int(1, 500)});`,
  (a, b) => `  logger.debug("${verb()} ${noun()}", { ${a}, ${b} });`,
  (a, b) => `  ${a}.${variable()} = ${b}.${variable()} ?? undefined;`,
  () => `  // ${capital(clause())}.`,
];

export function sourceBlock(): string {
  if (chance(0.2)) {
    const fields = times(int(2, 7), () => `  readonly ${variable()}: ${common(TYPES)};`);
    return `export interface ${typeName()} {\n${fields.join('\n')}\n}\n`;
  }
  const [a, b] = [variable(), variable()];
  const signature = `${functionName()}(${a}: ${typeName()}, ${b}: ${typeName()}): Promise<${typeName()}>`;
  const body = times(int(2, 8), () => pick(STATEMENTS)(a, b));
  return `export async function ${signature} {\n${body.join('\n')}\n  return ${a};\n}\n`;
}

export const source = (size: number): string => fill(size, sourceBlock);
const statement = (): string => pick(STATEMENTS)(variable(), variable());
export const prefixed = (prefix: string, text: string): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => prefix + line);

function hunk(line: number): Hunk {
  const marked = (mark: string): string[] =>
    prefixed(mark, times(mark === '+' ? int(1, 8) : int(1, 2), statement).join('\n'));
  const [before, removed, added, after] = [marked(' '), marked('-'), marked('+'), marked(' ')];
  const kept = before.length + after.length;
  return {
    header: `@@ -${line},${kept + removed.length} +${line},${kept + added.length} @@`,
    body: [...before, ...removed, ...added, ...after].join('\n'),
  };
}

export const hunks = (): Hunk[] => times(int(1, 4), (index) => hunk(index * 90 + int(1, 60)));
export const unified = (list: Hunk[]): string => list.map(({ header, body }) => `${header}\n${body}\n`).join('');

export function gitDiff(): string {
  const path = filePath();
  const head = `diff --git a/${path} b/${path}\nindex ${hex(7)}..${hex(7)} 100644\n--- a/${path}\n+++ b/${path}`;
  return `${head}\n${unified(hunks()).trimEnd()}`;
}
