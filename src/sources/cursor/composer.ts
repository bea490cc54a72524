// A thread of the editor's database.

import { plural } from '../../common/wording.js';
import type { Material, ReadOptions } from '../../model/material.js';
import type { Thread } from '../../model/thread.js';
import { TIES } from '../../model/ties.js';
import { callsOf } from '../../model/traverse.js';
import { Draft } from '../draft.js';
import type { Found, Glance } from '../plain-home.js';
import { type Json, object, objects, text, time } from '../storage/json.js';
import { CURSOR, DATABASE } from './agent.js';
import type { CursorDatabase } from './database.js';
import { callOf } from './results.js';

const USER = 1;

/** Older threads hold their messages, and newer ones list them. */
const listedIn = (stored: Json): Json[] => objects(stored.fullConversationHeadersOnly ?? stored.conversation);

const messageOf = (id: string, listed: Json, database: CursorDatabase): Json | undefined =>
  'text' in listed ? listed : database.message(id, listed.bubbleId);

const folderOf = (id: string, stored: Json, database: CursorDatabase): string | undefined =>
  text(object(object(stored.workspaceIdentifier).uri).fsPath) ?? database.folderOf(id);

function addMessage(draft: Draft, message: Json, database: CursorDatabase, { onCall }: ReadOptions): void {
  const at = time(message.createdAt) ?? time(object(message.timingInfo).clientEndTime);
  const words = text(message.text)?.trim();
  const thought = text(object(message.thinking).text)?.trim();
  const error = text(object(message.errorDetails).message);
  const images = objects(message.images).map(() => ({}));
  const call = callOf(object(message.toolFormerData), at, (key) => database.wholeFile(key));
  if (message.type === USER && (words || images.length)) {
    draft.begin(text(message.bubbleId), at);
    draft.add({ kind: 'prompt', at, text: words ?? '', images: images.length ? images : undefined });
  }
  draft.useModel(text(object(message.modelInfo).modelName), at);
  if (thought) draft.add({ kind: 'reasoning', at, text: thought });
  if (words && message.type !== USER) draft.add({ kind: 'reply', at, text: words });
  if (call) {
    draft.add(call);
    onCall?.(call);
  }
  if (error) draft.add({ kind: 'error', at, text: error });
}

function readComposer(id: string, database: CursorDatabase, options: ReadOptions): Material {
  const stored = database.thread(id);
  const draft = new Draft(CURSOR);
  let lost = 0;
  for (const listed of listedIn(stored)) {
    const message = messageOf(id, listed, database);
    if (message) addMessage(draft, message, database, options);
    else lost++;
  }
  if (lost)
    draft.notes.push({
      code: 'damaged-lines',
      message: `The database lacks ${plural(lost, 'message')} of this thread.`,
    });
  // Cursor also calls a thread aborted when its tab was closed after the answer.
  if (draft.turn && stored.status === 'aborted' && draft.turn.items.at(-1)?.kind !== 'reply')
    draft.turn.status = 'interrupted';
  const heading = {
    id,
    name: text(stored.name),
    createdAt: time(stored.createdAt),
    cwd: folderOf(id, stored, database),
  };
  const thread = draft.finish({ ...heading, store: DATABASE });
  const model = text(object(stored.modelConfig).modelName);
  if (model && thread.thread.models.length === 0)
    Object.assign(thread.thread, { models: [model], settings: { model } });
  return { thread, unshown: [], lostIds: [], ownFolders: foldersOf(thread) };
}

function glanceAt(id: string, database: CursorDatabase): Glance {
  const stored = database.thread(id);
  const [first] = listedIn(stored);
  if (!first) return { status: 'metadata-only' };
  return {
    status: 'complete',
    name: text(stored.name),
    firstPrompt: text(messageOf(id, first, database)?.text),
    cwd: folderOf(id, stored, database),
    createdAt: time(stored.createdAt),
    updatedAt: time(stored.lastUpdatedAt) ?? time(stored.createdAt),
  };
}

export const hasMessages = (id: string, database: CursorDatabase): boolean => listedIn(database.thread(id)).length > 0;

export const foundComposer = (id: string, database: CursorDatabase): Found => ({
  id,
  files: () => [],
  stamp: () => database.stamp(),
  glance: () => glanceAt(id, database),
  read: (options) => readComposer(id, database, options),
});

/** Where no workspace names its folder, the paths in its calls show whose home it ran in. */
function foldersOf({ turns }: Thread<string>): string[] {
  const paths = callsOf(turns).flatMap((call) => [
    ...(call.files ?? []).map(({ path }) => path),
    ...(call[TIES]?.paths ?? []),
  ]);
  return paths.flatMap((path) => /^(?:[a-z]:)?[\\/](?:home|Users)[\\/][^\\/]+/i.exec(path)?.[0] ?? []);
}
