// The text of prompts and answers.

import { logLines } from './commands.js';
import { chance, int, pick, skewed, times } from './random.js';
import { sourceBlock } from './source-code.js';
import {
  adjective,
  capital,
  FOREIGN,
  filePath,
  functionName,
  heading,
  noun,
  paragraph,
  sentence,
  verb,
} from './words.js';

const MARKDOWN_BLOCKS: (() => string)[] = [
  paragraph,
  () => times(int(2, 5), () => `- **${capital(noun())}**: ${sentence()}`).join('\n'),
  () => times(int(2, 4), (index) => `${index + 1}. ${sentence()}`).join('\n'),
  () => `## ${heading()}\n\n${paragraph()}`,
  () => `\`\`\`ts\n${sourceBlock()}\`\`\``,
  () => {
    const rows = times(int(2, 5), () => `| \`${functionName()}\` | ${int(40, 900)} ms | ${int(2, 39)} ms |`);
    return `| Step | Before | After |\n|---|--:|--:|\n${rows.join('\n')}`;
  },
];
export const markdown = (blocks: number): string =>
  [paragraph(2), ...times(blocks, () => pick(MARKDOWN_BLOCKS)())].join('\n\n');

export function promptText(now: number): string {
  const ask = `${pick(['Please', 'Can you', 'Now', 'Next,'])} ${verb()} the ${adjective()} ${noun()} in ${filePath()}.`;
  const quote = chance(0.1) ? ` The ticket says "${pick(FOREIGN)}".` : '';
  const paste = chance(0.15) ? `\n\n\`\`\`\n${logLines(skewed(900, 1, 12_000), now)}\`\`\`\n\n` : ' ';
  return `${ask}${quote}${paste}${paragraph(3)}`;
}
