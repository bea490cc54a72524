// Joins everything that the stores hold about one thread.

import { present } from '../../../common/lists.js';
import { plural } from '../../../common/wording.js';
import type { ReadOptions } from '../../../model/material.js';
import type { Note, Thread, ThreadInfo, Turn } from '../../../model/thread.js';
import { callsOf } from '../../../model/traverse.js';
import { sumUsage } from '../../../model/usage.js';
import { Damage } from '../../damage.js';
import type { StoreName } from '../agent.js';
import { CODEX, term } from '../agent.js';
import type { StoredRecord } from '../entry.js';
import { timeOfId } from '../ids.js';
import { markCopiedTurns } from './copied-history.js';
import { type Directory, isArchived, storedFileName, type ThreadRef } from './directory.js';
import { servedBy, tieRetellings } from './helpers.js';
import { isPastCut, type Segment, segmentsOf } from './lineage.js';
import { settleCalls } from './outcomes.js';
import { chooseTitle } from './title.js';
import { Transcript } from './transcript.js';
import { isEmpty, settleStatus } from './turns.js';

export interface MergeOptions extends ReadOptions {
  /** Stops each file after this many bytes, for a preview. */
  headBytes?: number;
}

export interface Merged {
  thread: Thread<string>;
  transcript: Transcript;
  /** Turns that no export shows, from which redaction still learns. */
  unshown: Turn<string>[];
  /** Of the sub-agents that were not found, at any depth. */
  lostIds?: string[];
  /** False when `headBytes` stopped the reading. */
  whole: boolean;
}

const FALLBACK_NOTES: Partial<Record<StoreName, string>> = {
  'thread-history':
    'The rollout is gone. This transcript comes from thread_history_1.sqlite, ' +
    'which may stop early and has no token counts or scripts.',
  'prompt-history': 'The rollout is gone. Only the prompts are left, from history.jsonl.',
};
const API_NOTE =
  'This thread was read through Codex’s API, ' +
  'which carries no token counts, no scripts and, for most legacy threads, no commands.';

function readSegment(
  transcript: Transcript,
  { cut, inherited }: Segment,
  records: Iterable<StoredRecord>,
  damage: Damage,
  options: MergeOptions,
): boolean {
  const { position } = transcript;
  Object.assign(position, { inherited, undone: false });
  transcript.tokens.nextFile();
  for (const record of records) {
    if (options.headBytes && record.offset > options.headBytes) return false;
    if (cut && !position.undone && isPastCut(record, cut)) {
      if (inherited) break;
      transcript.endPart();
      position.undone = true;
    }
    transcript.read(record, damage);
    options.onProgress?.(record.offset);
  }
  transcript.endPart();
  return true;
}

function promptsBefore(
  parent: ThreadRef | undefined,
  time: number | undefined,
  directory: Directory,
): string[] | undefined {
  const file = parent?.files[0];
  if (!file) return undefined;
  const prompts: string[] = [];
  for (const { at, entries } of directory.reader.records(file)) {
    if (at && time && at > time) break;
    for (const entry of entries)
      if (entry.type === 'prompt' && entry.family !== 'model') prompts.push(entry.prompt.text);
  }
  return prompts;
}

/** Decides whose each turn is, and numbers those that can be shown. */
function settleTurns(transcript: Transcript, isAgent: boolean): { turns: Turn<string>[]; unshown: Turn<string>[] } {
  const turns: Turn<string>[] = [];
  const unshown = transcript.turns.drafts.filter(isEmpty).map(({ turn }) => turn);
  const drafts = transcript.turns.drafts.filter((draft) => !isEmpty(draft));
  for (const draft of drafts) {
    const { turn, inherited, undone } = draft;
    settleStatus(draft);
    settleCalls(turn, draft === drafts.at(-1));
    turn.origin = undone ? 'undone' : inherited ? 'inherited' : 'own';
    turn.usage = inherited ? null : transcript.tokens.of(turn);
    if (inherited && (undone || isAgent)) unshown.push(turn);
    else turn.number = turns.push(turn);
  }
  return { turns, unshown };
}

/** A copy carries the time of the fork on every line. */
function forgetTimes(turn: Turn<string>): void {
  turn.startedAt = turn.endedAt = undefined;
  for (const item of [...turn.items, ...callsOf([turn])]) item.at = undefined;
}

function describe(
  ref: ThreadRef,
  transcript: Transcript,
  turns: Turn<string>[],
  store: StoreName | undefined,
  directory: Directory,
): ThreadInfo<string> {
  const { header, settings, name } = transcript;
  const { row } = ref;
  // Reading the header again also reads the prompt that shows a thread to be a helper.
  const helper = header?.role === 'internal' || header?.fromExec ? directory.header(ref) : undefined;
  if (helper?.role === 'internal') tieRetellings(turns, helper);
  const createdAt = header?.createdAt ?? row?.createdAt ?? timeOfId(ref.id);
  const agentName = header?.agentName ?? row?.agentName;

  const parentId = header?.parentId ?? row?.parentId ?? servedBy(ref, helper, directory);
  const live = turns.filter(({ origin }) => origin !== 'undone');
  const models = new Set(live.flatMap((turn) => [...(transcript.models.get(turn) ?? [])]));
  const model = settings.model ?? row?.model;
  const partial =
    store === 'thread-history' ||
    store === 'prompt-history' ||
    (live.at(-1)?.status === 'open' && live.at(-1)?.origin === 'own');
  return {
    id: ref.id,
    agent: CODEX.id,
    ...chooseTitle({ ref, turns, rolloutName: name, agentName, createdAt }),
    status: turns.length === 0 ? 'metadata-only' : partial ? 'incomplete' : 'complete',
    archived: isArchived(ref),
    parentId,
    // Codex calls a sub-agent with its parent's history a fork too.
    forkedFromId: parentId ? undefined : (header?.forkedFromId ?? transcript.copiedFrom ?? row?.forkedFromId),
    agentName,
    createdAt,
    updatedAt: transcript.updatedAt ?? row?.updatedAt,
    cwd: header?.cwd ?? row?.cwd ?? cwdInContext(transcript),
    branch: header?.branch ?? row?.branch,
    commit: header?.commit ?? row?.commit,
    codexVersion: header?.codexVersion ?? row?.codexVersion,
    client: header?.client ?? row?.client,
    memoryMode: row?.memoryMode ?? header?.memoryMode,
    models: models.size ? [...models] : model ? [model] : [],
    settings: {
      model,
      effort: settings.effort ?? row?.effort,
      approval: settings.approval ?? row?.approval,
      sandbox: settings.sandbox ?? row?.sandbox,
    },
    stores: present<StoreName>([row && store !== 'app-server' && 'catalog', ref.name && 'index', store]).map(term),
    turnCount: turns.length,
  };
}

/** The oldest files name their folder only in passing. */
function cwdInContext({ turns }: Transcript): string | undefined {
  for (const { turn } of turns.drafts) {
    for (const item of turn.items) {
      const stated =
        item.kind === 'context' &&
        item.source === 'environment' &&
        /(?:<cwd>|working directory: )([^<\n]+)/.exec(item.text ?? '')?.[1];
      const cwd = stated || (item.kind === 'call' && /^(?:\/|[a-z]:)/i.test(item.cwd ?? '') && item.cwd);
      if (cwd) return cwd;
    }
  }
  return undefined;
}

/** Without its sub-agents: `children.ts` adds those. */
export function mergeThread(ref: ThreadRef, directory: Directory, options: MergeOptions = {}): Merged {
  const notes: Note<string>[] = [];
  const transcript = new Transcript(ref.id, options.onCall ?? (() => {}));
  const segments = segmentsOf(ref, directory, notes);
  let store: StoreName | undefined = segments.length ? 'rollout' : undefined;
  let whole = true;
  for (const [index, segment] of segments.entries()) {
    const damage = new Damage();
    const records = directory.reader.records(segment.file, options);
    whole = readSegment(transcript, segment, records, damage, options) && whole;
    notes.push(...damage.notes(segments.length > 1 ? `rollout ${index + 1} of ${segments.length}` : 'the rollout'));
  }

  if (transcript.turns.drafts.length === 0 && whole) {
    const rolloutId = /_([0-9a-f-]{36})\./.exec(storedFileName(ref.row) ?? '')?.[1] ?? ref.id;
    const fallback = transcript.header ? undefined : directory.reader.fallback(ref.id, rolloutId, options);
    const damage = new Damage();
    for (const record of fallback?.records ?? []) transcript.read(record, damage);
    transcript.endPart();
    store = fallback?.store ?? store;
    const message = store
      ? FALLBACK_NOTES[store]
      : 'No rollout was found for this thread, so only its metadata is left.';
    notes.push(...(message ? [{ code: term('missing-rollout'), message }] : []), ...damage.notes('the stored thread'));
  }

  const { header, copiedFrom } = transcript;
  if (header?.fromApi) store = 'app-server';
  if (store === 'app-server') notes.push({ code: term('app-server'), message: API_NOTE });
  if (store === 'rollout' && !header)
    notes.push({
      code: 'missing-header',
      message: 'The rollout has lost its header, so its folder, branch and ancestry may be missing.',
    });

  if (directory.stores.lostNames?.has(ref.id))
    notes.push({
      code: 'damaged-lines',
      message: 'The newest name of this thread in session_index.jsonl is damaged, so the title may be an older one.',
    });

  const source = copiedFrom ?? (header?.base ? undefined : header?.forkedFromId);
  if (source) {
    const parentPrompts = (): string[] | undefined =>
      promptsBefore(directory.threads.get(source), header?.createdAt, directory);
    const certain = markCopiedTurns(transcript.turns.drafts, { threadId: ref.id, header, parentPrompts });
    if (!certain)
      notes.push({
        code: 'missing-ancestor',
        message: 'The thread that this one was forked from was not found, so the fork point is inferred from timing.',
      });
    if (store === 'rollout')
      for (const { turn, inherited } of transcript.turns.drafts) if (inherited) forgetTimes(turn);
  }

  const { turns, unshown } = settleTurns(transcript, (header?.role ?? ref.row?.role) === 'agent');
  if (header?.instructions)
    (turns[0] ?? unshown[0])?.items.unshift({ kind: 'context', source: 'instructions', text: header.instructions });
  for (const { turn } of transcript.turns.drafts.filter(({ isDoubtful, turn }) => isDoubtful && turn.number))
    notes.push({
      code: 'doubtful-turn',
      message: `Turn ${turn.number} counts as undone, though the record does not settle whether all of it was.`,
    });
  const orphans = callsOf(turns).filter(({ orphan }) => orphan).length;
  if (orphans)
    notes.push({
      code: 'orphan-calls',
      message: `The start of ${plural(orphans, 'tool call')} is missing. What is known of each is shown.`,
    });
  const thread = {
    thread: describe(ref, transcript, turns, store, directory),
    turns,
    usage: sumUsage(turns.map(({ usage }) => usage)),
    notes,
  };
  return { thread, transcript, unshown, whole };
}
