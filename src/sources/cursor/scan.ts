// Finds Cursor's threads in the places that a user names, or in the usual ones.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { reasonOf } from '../../common/errors.js';
import { present } from '../../common/lists.js';
import { isFolder, namesIn } from '../../common/paths.js';
import { plural } from '../../common/wording.js';
import type { Note } from '../../model/thread.js';
import type { Found } from '../plain-home.js';
import { PlainHome } from '../plain-home.js';
import { CURSOR } from './agent.js';
import { foundComposer, hasMessages } from './composer.js';
import { CursorDatabase } from './database.js';
import { foundTranscript } from './transcript.js';

export const NOT_READ =
  'threadreel reads Cursor’s state.vscdb and .jsonl transcripts, and not its store.db or .txt files.';

export function usualPlaces(): string[] {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const bySystem: Record<string, string | undefined> = {
    win32: APPDATA,
    darwin: path.join(homedir(), 'Library/Application Support'),
  };
  const settings = bySystem[process.platform] || XDG_CONFIG_HOME || path.join(homedir(), '.config');
  return [path.join(settings, 'Cursor/User'), path.join(homedir(), '.cursor')];
}

function databaseIn(place: string): string | undefined {
  if (!isFolder(place)) return existsSync(place) ? place : undefined;
  return ['globalStorage', 'User/globalStorage', '.']
    .map((folder) => path.join(place, folder, 'state.vscdb'))
    .find(existsSync);
}

const inside = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));

/** Of all its projects. A newer one lies in a folder of its own. */
const transcriptsIn = (place: string): string[] =>
  inside(path.join(place, 'projects'))
    .flatMap((project) => inside(path.join(project, 'agent-transcripts')))
    .map((each) => (isFolder(each) ? path.join(each, `${path.basename(each)}.jsonl`) : each))
    .filter((file) => existsSync(file));

export const holdsThreads = (place: string): boolean =>
  databaseIn(place) !== undefined || transcriptsIn(place).length > 0 || isFolder(path.join(place, 'chats'));

function composersIn(file: string, transcribed: Set<string>, notes: Note<string>[]): Found[] {
  try {
    const database = new CursorDatabase(file);
    const ids = database.threadIds().filter((id) => !transcribed.has(id) || hasMessages(id, database));
    return ids.map((id) => foundComposer(id, database));
  } catch (error) {
    notes.push({
      code: 'unreadable-store',
      message: `Cursor’s ${path.basename(file)} could not be read (${reasonOf(error)}).`,
    });
    return [];
  }
}

/** A thread that both hold is read from the database, which has its results. */
export function scanPlaces(places: string[]): PlainHome {
  const notes: Note<string>[] = [];
  const files = places.flatMap(transcriptsIn);
  const idOf = (file: string): string => path.parse(file).name;
  const transcripts = files
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => foundTranscript(idOf(file), { path: file }));
  const transcribed = new Set(transcripts.map(({ id }) => id));
  const composers = present(places.map(databaseIn)).flatMap((file) => composersIn(file, transcribed, notes));
  const known = new Set([...transcribed, ...composers.map(({ id }) => id)]);
  const chats = places.flatMap((place) => inside(path.join(place, 'chats')).flatMap(inside));
  const unread = [...files.filter((file) => file.endsWith('.txt')), ...chats].filter((each) => !known.has(idOf(each)));
  const whenEmpty = `No threads of Cursor in ${places.join(' or ')}. Pass another place with --cursor-home.`;
  const passedOver = unread.length
    ? `${plural(unread.length, 'thread')} of Cursor cannot be shown: ${NOT_READ}`
    : undefined;
  return new PlainHome(CURSOR, [...composers, ...transcripts], whenEmpty, notes, passedOver);
}
