// A thread in the editor, or the threads of a pull request, one at a time.
// The saved edits are the only truth: each change is written first, and shown after.

import { ensured } from '../common/lists.js';
import type { StoredThread } from '../library/library.js';
import type { Edits } from '../model/edits.js';
import type { Reading } from '../pipeline/open.js';
import { open } from '../pipeline/open.js';
import { Preview } from '../pipeline/preview.js';
import type { Redacted } from '../pipeline/proof.js';
import { DEFAULT_MAX_BYTES } from '../pipeline/publish.js';
import type { Choices } from '../pipeline/redact.js';
import { redact } from '../pipeline/redact.js';
import { changeEdits, editsStamp } from '../policy/edits/store.js';
import type { Policy } from '../policy/policy.js';
import { changed } from './changes.js';
import { moved, type Step } from './history.js';
import type { Change, State } from './protocol.js';
import { stateOf } from './state.js';

/** A thread that keeps growing is read again only so often that reading takes a tenth of the time. */
const REST_PER_READ = 10;

export interface Subject {
  ids: string[];
  /** As the stores have them now. */
  threads(): Promise<StoredThread[]>;
  scopes?: Choices['scopes'];
  /** From the rule files as they are now. */
  policy(): Promise<Policy>;
}

interface Saved {
  /** Which of the subject's threads. */
  shown: number;
  step: Step;
}

export class Session {
  private reading?: Reading;
  private current?: { preview: Preview; state: Omit<State, 'canUndo' | 'canRedo'>; stamp: string };
  private readonly known = new Map<string, Set<string>>();
  /** Which of the subject's threads is being edited. */
  shown = 0;
  private restsUntil = 0;
  private readonly history = { undo: [] as Saved[], redo: [] as Saved[] };

  constructor(private readonly subject: Subject) {}

  private get id(): string {
    return this.subject.ids[this.shown] ?? '';
  }

  async show(thread: number): Promise<void> {
    if (thread < this.subject.ids.length) this.shown = thread;
    this.forget();
  }

  async preview(): Promise<Preview> {
    return (this.current ?? (await this.refresh())).preview;
  }

  async state(): Promise<State> {
    const { undo, redo } = this.history;
    return { ...(this.current ?? (await this.refresh())).state, canUndo: undo.length > 0, canRedo: redo.length > 0 };
  }

  async change(change: Change): Promise<void> {
    const preview = await this.preview();
    this.history.undo.push(await this.save((edits) => changed(edits, change, preview)));
    this.history.redo.length = 0;
  }

  async travel(way: 'undo' | 'redo'): Promise<void> {
    const { step, shown = 0 } = this.history[way].at(-1) ?? {};
    if (!step) return;
    if (shown !== this.shown) await this.show(shown);
    const done = await this.save((edits) => moved(edits, [step[1], step[0]]));
    this.history[way].pop();
    this.history[way === 'undo' ? 'redo' : 'undo'].push(done);
  }

  /** It differs whenever an export would. */
  async version(): Promise<string> {
    const { version } = await this.preview();
    return version;
  }

  async markSeen(): Promise<void> {
    const { edits, turns } = await this.preview();
    const seen = turns.map(({ key }) => key);
    if (edits.seen.length && edits.seen.join() !== seen.join())
      await changeEdits(this.id, (saved) => ({ ...saved, seen }));
  }

  /** After the rule files have changed. */
  forget(): void {
    this.current = undefined;
  }

  /** Whether the thread has grown, or another program has changed its edits. */
  catchUp(): boolean {
    const { reading, current } = this;
    if (performance.now() > this.restsUntil && reading?.hasGrown) this.reading = undefined;
    else if (!current || current.stamp === editsStamp(this.id)) return false;
    this.forget();
    return true;
  }

  private async save(change: (edits: Edits) => Edits): Promise<Saved> {
    const all = (await this.preview()).turns.map(({ key }) => key);
    // A turn stays new until the author exports or is done, since an edit elsewhere is no look at it.
    const step = await changeEdits(this.id, (edits) => ({
      ...change(edits),
      seen: edits.seen.length ? edits.seen : all,
    }));
    this.forget();
    return { shown: this.shown, step };
  }

  private async refresh(): Promise<NonNullable<Session['current']>> {
    const { subject } = this;
    const stamp = editsStamp(this.id);
    const began = performance.now();
    const isFirst = !this.reading;
    this.reading ??= open(await subject.threads(), { maxBytes: DEFAULT_MAX_BYTES });
    const proof = await redact(this.reading, {
      policy: await subject.policy(),
      scopes: subject.scopes,
      forEditor: true,
    });
    const preview = new Preview(proof, proof.threads[this.shown] as Redacted);
    if (isFirst) this.restsUntil = performance.now() + REST_PER_READ * (performance.now() - began);
    const { seen } = preview.edits;
    const known = ensured(this.known, this.id, () => new Set(seen.length ? seen : preview.turns.map(({ key }) => key)));
    this.current = { preview, state: await stateOf(preview, known), stamp };
    return this.current;
  }
}
