// TypeScript source.

import { int, pick, times } from './random.js';
import { adjective, fill, functionName, noun, sentence, typeName, variable, verb } from './words.js';

const STATEMENTS = [
  () => `  const ${variable()} = await ${functionName()}(${noun()}, ${noun()});`,
  () => `  if (!${noun()}.${variable()}) throw new ${typeName()}("${adjective()} ${noun()}");`,
  () => `  for (const ${noun()} of ${noun()}s) ${noun()}.${verb()}(${variable()});`,
  () => `  const ${noun()}s = ${noun()}.filter((item) => item.${variable()} < ${int(1, 500)});`,
  () => `  logger.debug("${verb()} ${noun()}", { ${variable()} });`,
  () => `  // ${sentence()}`,
];

export const statement = (): string => pick(STATEMENTS)();

function declaration(): string {
  const signature = `${functionName()}(${variable()}: ${typeName()}): Promise<${typeName()}>`;
  return `export async function ${signature} {\n${times(int(2, 8), statement).join('\n')}\n  return ${noun()};\n}\n`;
}

export const source = (size: number): string => fill(size, declaration);
