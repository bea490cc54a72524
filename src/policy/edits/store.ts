// One private file of edits for each thread.

import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { configFolder } from '../../common/config.js';
import { ThreadreelError } from '../../common/errors.js';
import { isFolder } from '../../common/paths.js';
import { changePrivate, readPrivate } from '../../common/private-file.js';
import { type Edits, noEdits } from '../../model/edits.js';

/** An id comes from a file, so it must not be able to name another folder. */
export const editsFile = (id: string): string =>
  path.join(configFolder(), 'edits', `${id.slice(0, 100).replace(/[^\w-]/g, '_')}.json`);

export function editedIds(): string[] {
  const folder = path.dirname(editsFile(''));
  return isFolder(folder) ? readdirSync(folder).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []) : [];
}

export const hasEdits = (id: string): boolean => existsSync(editsFile(id));

/** It differs after each save, since a save replaces the file. */
export function editsStamp(id: string): string {
  const stats = hasEdits(id) ? statSync(editsFile(id)) : undefined;
  return `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
}

export async function readEdits(id: string): Promise<Edits | undefined> {
  const source = readPrivate(editsFile(id));
  return source === undefined ? undefined : (await import('./schema.js')).parseEdits(source, editsFile(id));
}

export function savedForm(edits: Edits): string {
  const entries = Object.entries(edits).filter(([name, value]) => name === 'only' || value?.length !== 0);
  return `${JSON.stringify({ format: 1, ...Object.fromEntries(entries) }, null, 2)}\n`;
}

export function requireOwnId(id: string): void {
  if (/^[0-]*$/.test(id))
    throw new ThreadreelError('This file has no thread id to save edits under. Give the file its original name.');
}

/** `change` gets the latest edits, so that no program overwrites what another has saved. */
export async function changeEdits(id: string, change: (edits: Edits) => Edits): Promise<[before: Edits, after: Edits]> {
  requireOwnId(id);
  const [file, { parseEdits }] = [editsFile(id), await import('./schema.js')];
  let [before, after] = [noEdits(), noEdits()];
  await changePrivate(file, (source) => {
    if (source !== undefined) before = parseEdits(source, file);
    after = change(before);
    return savedForm(after);
  });
  return [before, after];
}
