// The text of prompts and answers.

import { source } from './code.js';
import { chance, int, pick, times } from './random.js';
import { secretLine } from './secrets.js';
import { adjective, filePath, foreign, functionName, heading, noun, paragraph, sentence, verb } from './words.js';

const tableRow = (): string => `| \`${functionName()}\` | ${int(40, 900)} ms | ${int(2, 39)} ms |`;

const BLOCKS = [
  () => paragraph(),
  () => times(int(2, 5), () => `- **${noun()}**: ${sentence()}`).join('\n'),
  () => `## ${heading()}\n\n${paragraph()}`,
  () => `\`\`\`ts\n${source(100)}\`\`\``,
  () => `| Step | Before | After |\n|---|--:|--:|\n${times(int(2, 5), tableRow).join('\n')}`,
];

export const answerText = (): string => [paragraph(2), ...times(int(1, 5), () => pick(BLOCKS)())].join('\n\n');

export function promptText(secrets: string[]): string {
  const parts = [`Please ${verb()} the ${adjective()} ${noun()} in ${filePath()}.`, paragraph(3)];
  if (chance(0.1)) parts.push(`The ticket says "${foreign()}".`);
  if (chance(0.01)) parts.push(`Use ${secretLine(secrets)}`);
  return parts.join(' ');
}
