// What each page of a site leaves out. It holds masked words, so it stays with the user, and the site has only a mark.

import { createHmac, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { configFolder } from '../common/config.js';
import { present } from '../common/lists.js';
import { changePrivate, readPrivate } from '../common/private-file.js';
import type { StoredThread } from '../library/library.js';
import { pageName } from '../model/naming.js';
import { combined, distinct } from '../policy/edits/capture.js';
import { parseSiteChoices, type SiteChoices } from '../policy/edits/schema.js';
import { savedForm } from '../policy/edits/store.js';
import type { SiteMemory } from '../policy/site-memory.js';
import type { SiteFolder } from './folder.js';
import { ancestorIds } from './pages.js';

const fileOf = (name: string): string => path.join(configFolder(), 'sites', name);

export function recall(mark: string): SiteChoices | undefined {
  const file = fileOf(`${mark}.json`);
  const source = readPrivate(file);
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

/** A run on another machine adds a mark, and must not make this one forget its own. */
export function rememberedOn(site: SiteFolder, name: string): SiteChoices | undefined {
  const [latest, ...older] = present(site.marksOf(name).map(recall));
  if (!latest) return undefined;
  let all = latest;
  for (const each of older) all = { ...latest, ...combined(each, all), keep: latest.keep, include: latest.include };
  return all;
}

/**
 * `annotated` are the turns that get a note now, which takes the place of an earlier one. `--reset` forgets
 * `threads`.
 */
export function memoryFor(
  site: SiteFolder,
  threads: StoredThread[],
  annotated: number[],
  isReset: boolean,
): SiteMemory {
  const own = new Set(threads.map(({ id }) => id));
  const pages = new Map<string, SiteChoices>();
  for (const id of new Set(threads.flatMap((thread) => [thread.id, ...ancestorIds(thread)]))) {
    const choices = isReset && own.has(id) ? undefined : rememberedOn(site, pageName(id));
    if (choices)
      pages.set(id, { ...choices, notes: choices.notes.filter((note) => !annotated.includes(note.in.turn)) });
  }
  const others = isReset ? [] : site.pages().map(({ name }) => rememberedOn(site, name));
  return { pages, masks: distinct(others.flatMap((choices) => choices?.mask ?? [])) };
}
