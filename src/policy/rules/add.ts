// Adds a mask to the user's own rule file.

import { changePrivate } from '../../common/private-file.js';
import { readRuleFile } from './file.js';
import { userRuleFile } from './load.js';

export function addUserMask(text: string, words: string | undefined): Promise<void> {
  const file = userRuleFile();
  return changePrivate(file, (source) => {
    // A file with a mistake is refused, and so never rewritten.
    const isThere =
      source !== undefined &&
      readRuleFile(file).mask.some((rule) => rule.text === text && (words === undefined || rule.words === words));
    if (isThere) return source;
    const rules = JSON.parse(source ?? '{}');
    // The first rule for a text names its label.
    const mask =
      words === undefined ? [...(rules.mask ?? []), { text }] : [{ text, with: words }, ...(rules.mask ?? [])];
    return `${JSON.stringify({ ...rules, mask }, null, 2)}\n`;
  });
}
