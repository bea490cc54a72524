// Adds a mask to the user's own rule file.

import { changePrivate } from '../../common/private-file.js';
import { readRuleFile } from './file.js';
import { userRuleFile } from './load.js';

export function addUserMask(text: string, words: string | undefined): Promise<void> {
  const file = userRuleFile();
  return changePrivate(file, (source) => {
    // A file with a mistake is refused, and so never rewritten.
    const isThere = source !== undefined && readRuleFile(file).mask.some((rule) => rule.text === text);
    if (isThere) return source;
    const rules = JSON.parse(source ?? '{}');
    return `${JSON.stringify({ ...rules, mask: [...(rules.mask ?? []), { text, with: words }] }, null, 2)}\n`;
  });
}
