// Builds turns from entries, in one pass and in file order.

import type { Call, Compaction, Item, Reasoning, Reply, Review, Settings, Turn } from '../../../model/thread.js';
import type { Damage } from '../../damage.js';
import type { Entry, EntryOf, Header, ReplyEntry, StoredRecord } from '../entry.js';
import { Calls } from './calls.js';
import { Prompts } from './prompts.js';
import { rollBack } from './rollback.js';
import { Speech } from './speech.js';
import { type Draft, type Position, Turns } from './turns.js';
import { Twins } from './twins.js';
import { Tokens } from './usage.js';

/** 0.36 and 0.50 announce a compaction as if the model had said this. */
const COMPACTION_NOTICE = 'Compact task completed';
const SETTING_NAMES = ['model', 'effort', 'approval', 'sandbox'] as const;

export class Transcript {
  readonly position: Position = { inherited: false, undone: false, pauseMs: 0 };
  readonly turns = new Turns(this.position, () => this.turnOpened());
  readonly tokens = new Tokens();
  readonly calls: Calls;
  readonly reviews: Review<string>[] = [];
  /** The models of each turn. */
  readonly models = new Map<Turn<string>, Set<string>>();
  header?: Header;
  /** The thread whose history this file starts with a copy of. */
  copiedFrom?: string;
  name?: string;
  settings: Settings<string> = {};
  updatedAt?: number;

  private readonly speech = new Speech();
  private readonly replies = new Twins<Reply<string>>();
  private readonly thoughts = new Twins<Reasoning<string>>();
  private readonly prompts = new Prompts({
    prompt: (prompt, context) => this.turns.forPrompt().turn.items.push(...context, prompt),
    context: (context) => this.turns.forItem().turn.items.push(...context),
    toolImages: (images) => this.calls.attachImages(images, this.turns.active?.turn),
  });
  private openReview?: Review<string>;
  /** The next reply only repeats a review's findings. */
  private verdictFollows = false;
  private compaction?: { item: Compaction<string>; announced: boolean };

  constructor(
    private readonly threadId: string,
    onCall: (call: Call<string>) => void,
  ) {
    this.calls = new Calls(onCall);
  }

  read(record: StoredRecord, damage: Damage): void {
    const { position } = this;
    if (this.endsCopy(record)) {
      this.prompts.flush();
      this.turns.leaveFile();
    }
    if (record.at && position.at) position.pauseMs = Math.max(position.pauseMs, record.at - position.at);
    position.at = record.at;
    position.ordinal = record.ordinal;
    if (record.at && !position.inherited) this.updatedAt = Math.max(this.updatedAt ?? 0, record.at);
    for (const entry of record.entries) {
      if (entry.type === 'unknown') damage.addUnknown(record.line, entry.name);
      else if (entry.type !== 'damaged') this.add(entry, record.at);
      else {
        damage.addDamaged(record.line, entry.cause);
        this.prompts.damaged();
        this.interruptTwins();
      }
    }
  }

  /** Ends a file, or the part of it that the thread kept. */
  endPart(): void {
    this.prompts.flush(true);
    this.turns.leaveFile();
    this.openReview = undefined;
  }

  /** A sub-agent's copy of its parent's history can stop at a prompt, which must not wait for the child's turn. */
  private endsCopy({ ordinal, entries }: StoredRecord): boolean {
    if (this.header?.role !== 'agent') return false;
    if (ordinal !== undefined && ordinal === this.header.firstOwnOrdinal) return true;
    return Boolean(this.turns.active?.marked) && entries[0]?.type === 'turn-start';
  }

  private add(entry: Exclude<Entry, { type: 'unknown' | 'damaged' }>, at: number | undefined): void {
    switch (entry.type) {
      case 'header':
        if (this.position.inherited) break;
        if (entry.header.id !== this.threadId) this.copiedFrom ??= entry.header.id;
        else
          this.header = this.header
            ? { ...this.header, memoryMode: entry.header.memoryMode ?? this.header.memoryMode }
            : entry.header;
        break;
      case 'name':
        this.name = entry.name.trim() || this.name;
        break;
      case 'turn-start': {
        // A reviewer's own start is copied into the review's turn.
        const draft = this.openReview ? this.turns.forItem() : this.turns.start(entry.turnId);
        this.turns.alias(entry.turnId, draft);
        draft.marked = true;
        draft.turn.contextWindow = entry.contextWindow;
        break;
      }
      case 'turn-end':
        // Migration can put the next prompt's message before this marker, so only an abort settles what waits.
        if (entry.status === 'interrupted') this.prompts.flush();
        this.turns.end(entry.turnId, entry);
        this.speech.endTurn();
        this.openReview = undefined;
        break;
      case 'settings':
        if (!this.openReview) this.turns.mention(entry.turnId);
        this.applySettings(entry.settings, at);
        break;
      case 'prompt':
        if (entry.family === 'event' && this.openReview) break;
        this.turns.mention(entry.turnId);
        this.prompts.add(this.openReview ? { ...entry, isCertain: false } : entry, at);
        break;
      case 'speech': {
        if (!this.speech.isNew(entry)) break;
        const { text, byUser } = entry;
        if (byUser) this.add({ type: 'prompt', family: 'sole', prompt: { kind: 'prompt', text, sender: 'voice' } }, at);
        else this.add({ type: 'item', item: { kind: 'reply', text } }, at);
        break;
      }
      case 'context':
        this.prompts.addContext(entry, at);
        break;
      case 'usage': {
        const isOwn = !entry.threadId || entry.threadId === this.threadId;
        if (isOwn) this.tokens.record(this.turns.forItem(entry.turnId).turn, entry.usage);
        break;
      }
      case 'token-snapshot':
        // A review's responses are the reviewer's own.
        this.tokens.snapshot(this.openReview ? undefined : this.turns.find()?.turn, entry);
        break;
      case 'rollback':
        this.prompts.flush();
        rollBack(this.turns.drafts, entry.turns, this.header?.fromTerminal === true);
        this.turns.leaveFile();
        break;
      default:
        this.prompts.flush();
        this.addWork(entry, at);
        this.position.pauseMs = 0;
    }
  }

  private addWork(entry: Entry, at: number | undefined): void {
    const draft = this.draftFor(entry);
    const { turn } = draft;
    if (!draft.closed) turn.endedAt = at ?? turn.endedAt;
    if (
      entry.type !== 'reply' &&
      entry.type !== 'reasoning' &&
      entry.type !== 'compaction' &&
      entry.type !== 'proposed-plan'
    )
      this.interruptTwins();
    switch (entry.type) {
      case 'reply':
        this.addReply(entry, turn, at);
        break;
      case 'reasoning':
        for (const [index, text] of entry.parts.entries()) {
          const thought: Reasoning<string> = { kind: 'reasoning', at, text };
          if (text.trim() && !this.thoughts.pair(thought, entry.family, entry.id && `${entry.id} ${index}`))
            turn.items.push(thought);
        }
        this.thoughts.interrupt();
        break;
      case 'proposed-plan':
        addOnce(turn, { kind: 'proposed-plan', at, text: entry.text });
        break;
      case 'call':
        this.calls.start(entry, turn, at);
        break;
      case 'result':
        this.calls.result(entry, turn, at);
        break;
      case 'operation':
        if (!this.openReview) this.calls.operation(entry, turn, at);
        else this.openReview.calls = [...(this.openReview.calls ?? []), { ...entry.call, at }];
        break;
      case 'agent-started':
        this.calls.agentStarted(entry, turn, at);
        break;
      case 'compaction':
        this.addCompaction(entry, turn, at);
        break;
      case 'review-start':
        this.openReview = { kind: 'review', at, request: entry.request, findings: [] };
        this.reviews.push(this.openReview);
        turn.items.push(this.openReview);
        break;
      case 'review-end':
        if (this.openReview) Object.assign(this.openReview, entry.review);
        else turn.items.push({ ...entry.review, at });
        this.openReview = undefined;
        this.verdictFollows = Boolean(entry.review.explanation || entry.review.findings.length);
        break;
      case 'item':
        if (entry.item.kind === 'goal') addOnce(turn, { ...entry.item, at });
        else turn.items.push({ ...entry.item, at });
        break;
      default:
    }
  }

  /** A review, or a command of the user's, is a turn of its own unless it comes in the middle of one. */
  private draftFor(entry: Entry): Draft {
    const { active } = this.turns;
    if (entry.type === 'review-start') {
      const isFresh =
        active?.marked && active.turn.items.every(({ kind }) => kind === 'context' || kind === 'settings');
      return isFresh ? active : this.turns.open(entry.turnId !== undefined, entry.turnId);
    }
    return this.turns.forItem(entry.turnId);
  }

  private addReply(
    { reply, family, id, thought, plan, calls, verdict, async }: ReplyEntry,
    turn: Turn<string>,
    at: number | undefined,
  ): void {
    if (this.verdictFollows || (reply.text === COMPACTION_NOTICE && turn.items.at(-1)?.kind === 'compaction')) return;
    reply.at = at;
    if (async) {
      if (this.calls.absorbMessage(id, turn) === 'message') turn.items.push({ ...reply, phase: 'commentary' });
      return;
    }
    const twin = this.replies.pair(reply, family, id);
    if (thought && !twin) turn.items.push({ kind: 'reasoning', at, text: thought });
    if (twin) twin.phase ??= reply.phase;
    else if (verdict && this.header?.role === 'reviewer') turn.items.push({ ...verdict, at });
    else if (reply.text || reply.findings) turn.items.push(reply);
    for (const entry of twin ? [] : (calls ?? [])) {
      if (entry.type === 'call') this.calls.start(entry, turn, at);
      else this.calls.result(entry, turn, at);
    }
    if (plan === undefined) return;
    // Its item comes first, but it is read after the words that introduce it.
    const index = turn.items.findLastIndex((item) => item.kind === 'proposed-plan' && item.text === plan);
    turn.items.push(
      ...(index < 0 ? [{ kind: 'proposed-plan', at, text: plan } as const] : turn.items.splice(index, 1)),
    );
  }

  private addCompaction({ family, summary }: EntryOf<'compaction'>, turn: Turn<string>, at: number | undefined): void {
    const earlier = this.compaction;
    if (earlier && earlier.announced !== (family === 'event') && turn.items.includes(earlier.item)) {
      earlier.item.summary ??= summary;
      this.compaction = undefined;
      return;
    }
    // The model writes the summary as an answer, which the user never saw.
    const written = this.replies.unseen;
    if (written && summary?.includes(written.text.trim())) turn.items = turn.items.filter((item) => item !== written);
    this.compaction = { item: { kind: 'compaction', at, summary }, announced: family === 'event' };
    turn.items.push(this.compaction.item);
    this.tokens.compaction();
  }

  private applySettings(next: Settings<string>, at: number | undefined): void {
    const from: Settings<string> = {};
    const to: Settings<string> = {};
    for (const name of SETTING_NAMES) {
      if (this.settings[name] && next[name] && this.settings[name] !== next[name]) {
        from[name] = this.settings[name];
        to[name] = next[name];
      }
      this.settings[name] = next[name] ?? this.settings[name];
    }
    const turn = this.turns.active?.turn;
    if (Object.keys(to).length) (turn ?? this.turns.open(false).turn).items.push({ kind: 'settings', at, from, to });
    if (turn && next.model) this.models.set(turn, (this.models.get(turn) ?? new Set()).add(next.model));
  }

  private interruptTwins(): void {
    this.replies.interrupt();
    this.thoughts.interrupt();
  }

  private turnOpened(): void {
    this.replies.reset();
    this.thoughts.reset();
    this.calls.nextTurn();
    this.verdictFollows = false;
    this.openReview = undefined;
  }
}

function addOnce(turn: Turn<string>, item: Item<string> & { text: string }): void {
  const wordsOf = (each: Item<string>): string => `${'text' in each && each.text} ${'state' in each && each.state}`;
  if (!turn.items.some((other) => other.kind === item.kind && wordsOf(other) === wordsOf(item))) turn.items.push(item);
}
