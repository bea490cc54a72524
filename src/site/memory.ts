// What each page of a site leaves out. It holds masked words, so it stays with the user, and the site has only a mark.

import { createHmac, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { configFolder } from '../common/config.js';
import { changePrivate, readPrivate } from '../common/private-file.js';
import { parseSiteChoices, type SiteChoices } from '../policy/edits/schema.js';
import { savedForm } from '../policy/edits/store.js';

const fileOf = (name: string): string => path.join(configFolder(), 'sites', name);

export function recall(mark: string | undefined): SiteChoices | undefined {
  const file = fileOf(`${mark}.json`);
  const source = mark && readPrivate(file);
  return source === undefined ? undefined : parseSiteChoices(source, file);
}

/** Without it, a reader of the manifest could test guesses at a masked word against a mark. */
async function salt(): Promise<string> {
  const file = fileOf('salt');
  if (!readPrivate(file)) await changePrivate(file, (content) => content || randomUUID());
  return readPrivate(file) ?? '';
}

/**
 * The same choices get the same mark, so a site may be moved, copied or rolled back, and a repeated run changes
 * nothing.
 */
export async function remember(choices: SiteChoices): Promise<string> {
  const content = savedForm(choices);
  const mark = createHmac('sha256', await salt())
    .update(content)
    .digest('hex')
    .slice(0, 32);
  const file = fileOf(`${mark}.json`);
  if (!existsSync(file) || readPrivate(file) !== content) await changePrivate(file, () => content);
  return mark;
}
