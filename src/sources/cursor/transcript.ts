// A `.jsonl` transcript. It has the calls, and none of their results.

import { statSync } from 'node:fs';
import path from 'node:path';
import { present } from '../../common/lists.js';
import { isAbsolute, namesIn } from '../../common/paths.js';
import { plural } from '../../common/wording.js';
import type { Material, ReadOptions } from '../../model/material.js';
import type { Thread } from '../../model/thread.js';
import { TIES } from '../../model/ties.js';
import { callsOf, firstPrompt } from '../../model/traverse.js';
import { Damage } from '../damage.js';
import { Draft } from '../draft.js';
import type { Found } from '../plain-home.js';
import type { LooseFile } from '../source.js';
import { type Json, object, objects, text } from '../storage/json.js';
import { recordsIn } from '../storage/records.js';
import { CURSOR, TRANSCRIPT } from './agent.js';
import { useOf } from './tools.js';

const NO_RESULTS = 'Cursor’s transcripts record no results, so no output is known, nor whether a step succeeded.';
const QUERY = /<user_query>([\s\S]*)<\/user_query>/;
const CLOCK = /<timestamp>(?:\w+, )?([^<(]+)\(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)<\/timestamp>/;
/** Cursor's own, for something that it withholds. */
const WITHHELD = /\[REDACTED\]\s*$/;
const ENDINGS: Record<string, 'failed' | 'interrupted'> = { error: 'failed', aborted: 'interrupted' };

function timeIn(context: string): number | undefined {
  const [, local, sign = '+', hours = '0', minutes = '00'] = CLOCK.exec(context) ?? [];
  return Date.parse(`${local} GMT${sign}${hours.padStart(2, '0')}${minutes}`) || undefined;
}

function addUser(draft: Draft, blocks: Json[]): void {
  const whole = blocks.map((block) => text(block.text) ?? '').join('\n');
  const [query = '', typed] = QUERY.exec(whole) ?? [];
  const context = whole.replace(query, '');
  const at = timeIn(context);
  // The clock also tells the time zone.
  const rest = context.replace(CLOCK, '').trim();
  const images = /<image_files>([\s\S]*?)<\/image_files>/
    .exec(rest)?.[1]
    ?.match(/(?<=^\d+\. ).+/gm)
    ?.map((file) => ({ path: file.split(/[\\/]/).at(-1) }));
  if (typed !== undefined) {
    draft.begin(undefined, at);
    draft.add({ kind: 'prompt', at, text: typed.trim(), images });
  }
  if (rest) draft.add({ kind: 'context', source: 'other', text: rest });
}

function addAssistant(draft: Draft, blocks: Json[]): void {
  for (const block of blocks) {
    const name = text(block.name) ?? 'tool';
    const words = text(block.text)?.replace(WITHHELD, '').trim();
    if (block.type === 'tool_use') draft.add({ kind: 'call', name, status: 'unknown', ...useOf(name, block.input) });
    else if (words) draft.add({ kind: 'reply', text: words });
  }
}

/** The name of the project's folder cannot be decoded, but it shows where in a path of the thread the project ends. */
function folderIn({ turns }: Thread<string>, encoded: string): string | undefined {
  const dashed = (folder: string): string =>
    folder
      .replace(/[^A-Za-z0-9]+/g, '-')
      .replace(/^-|-$/g, '')
      .toLowerCase();
  const paths = callsOf(turns).flatMap((call) =>
    present([call.cwd, ...(call.files ?? []).map((file) => file.path), ...(call[TIES]?.paths ?? [])]),
  );
  const folders = [...new Set(paths)].flatMap((file) =>
    Array.from(file.matchAll(/(?<=.)(?:[\\/]|$)/g), ({ index }) => file.slice(0, index)),
  );
  return folders.findLast((folder) => isAbsolute(folder) && dashed(folder) === dashed(encoded));
}

function threadIn(id: string, file: LooseFile, parentId?: string): Thread<string> {
  const draft = new Draft(CURSOR);
  const damage = new Damage();
  for (const [{ role, message, type, status, error }, line] of recordsIn(file, damage)) {
    const { content } = object(message);
    const blocks = typeof content === 'string' ? [{ text: content }] : objects(content);
    if (role === 'user') addUser(draft, blocks);
    else if (role === 'assistant') addAssistant(draft, blocks);
    else if (type !== 'turn_ended') damage.addUnknown(line, 'other types');
    else if (draft.turn) {
      if (text(error)) draft.add({ kind: 'error', text: String(error) });
      draft.turn.status = ENDINGS[String(status)] ?? 'completed';
    }
  }
  draft.notes.push(...damage.notes('the transcript'));
  const thread = draft.finish({ id, parentId, store: TRANSCRIPT });
  thread.thread.cwd = folderIn(thread, /([^\\/]+)[\\/]agent-transcripts[\\/]/.exec(file.path)?.[1] ?? '\0');
  return thread;
}

function subAgentFiles({ path: file, bytes }: LooseFile): LooseFile[] {
  const folder = path.join(path.dirname(file), 'subagents');
  return bytes
    ? []
    : namesIn(folder).flatMap((name) => (name.endsWith('.jsonl') ? { path: path.join(folder, name) } : []));
}

/** No call names its sub-agent, so each is known by its task. */
function addSubAgents(thread: Thread<string>, file: LooseFile): void {
  const children = new Set(
    subAgentFiles(file).map((each) => threadIn(path.basename(each.path, '.jsonl'), each, thread.thread.id)),
  );
  let missing = 0;
  for (const call of callsOf(thread.turns).filter(({ action }) => action === 'agent')) {
    call.thread = [...children].find(({ turns }) => firstPrompt(turns) === call.input?.trim());
    if (!children.delete(call.thread as Thread<string>)) missing++;
    for (const item of call.thread?.turns.flatMap(({ items }) => items) ?? [])
      if (item.kind === 'prompt') item.sender = 'agent';
  }
  const lacking = Math.max(missing, children.size);
  if (lacking)
    thread.notes.push({
      code: 'missing-child',
      message: `The work of ${plural(lacking, 'sub-agent')} was not found, or no step leads to it.`,
    });
}

function readTranscript(id: string, file: LooseFile, { alone }: ReadOptions): Material {
  const thread = threadIn(id, file);
  if (!alone) addSubAgents(thread, file);
  thread.notes.unshift({ code: 'no-results', message: NO_RESULTS });
  return { thread, unshown: [], lostIds: [], ownFolders: homesIn(thread) };
}

/** Cursor's context names files in its own folder, which lies in the owner's home. */
function homesIn({ turns }: Thread<string>): string[] {
  const texts = turns.flatMap(({ items }) => items.map((item) => (item.kind === 'context' && item.text) || ''));
  return texts.flatMap((each) => /[^\n]{1,100}(?=[\\/]\.cursor[\\/])/.exec(each)?.[0] ?? []);
}

export const foundTranscript = (id: string, file: LooseFile): Found => ({
  id,
  files: () => [file, ...subAgentFiles(file)],
  read: (options) => readTranscript(id, file, options),
  glance() {
    const { thread, turns } = threadIn(id, file);
    const updatedAt = thread.updatedAt ?? (file.bytes ? undefined : Math.round(statSync(file.path).mtimeMs));
    return {
      status: thread.status,
      cwd: thread.cwd,
      createdAt: thread.createdAt,
      updatedAt,
      firstPrompt: firstPrompt(turns),
    };
  },
});
