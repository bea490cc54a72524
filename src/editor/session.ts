// One thread in the editor. The saved edits are the only truth: each change is written first, and shown after.

import type { Edits } from '../model/edits.js';
import { policyFor } from '../pipeline/load.js';
import type { Target } from '../pipeline/sources.js';
import { type Layer, withRulesOf } from '../policy/edits/apply.js';
import { keyOf } from '../policy/edits/spots.js';
import { changeEdits, editsStamp } from '../policy/edits/store.js';
import { ownLayer, relatedLayers } from '../policy/layers.js';
import type { Policy } from '../policy/policy.js';
import { Kinds } from '../review/kinds.js';
import { Suspects } from '../review/open-suspects.js';
import { changed } from './changes.js';
import { moved, type Step } from './history.js';
import { Proof } from './proof.js';
import type { Change, State } from './protocol.js';
import { type Reading, read, stampOf, termsOf } from './reading.js';
import { stateOf } from './state.js';

/** A thread that keeps growing is read again only so often that reading takes a tenth of the time. */
const REST_PER_READ = 10;

export interface Subject {
  id: string;
  /** As the stores have it now. */
  target(): Promise<Target>;
  /** From the rule files as they are now. */
  policy(): Promise<Policy>;
}

/** What lasts as long as a reading does. */
interface Basis {
  reading: Reading;
  related: Layer[];
  suspects?: Suspects;
  kinds: Kinds;
}

export class Session {
  private basis?: Basis;
  private current?: { proof: Proof; state: Omit<State, 'canUndo' | 'canRedo'>; stamp: string };
  private known?: Set<string>;
  private restsUntil = 0;
  private readonly history = { undo: [] as Step[], redo: [] as Step[] };

  constructor(private readonly subject: Subject) {}

  async proof(): Promise<Proof> {
    return (this.current ?? (await this.refresh())).proof;
  }

  async state(): Promise<State> {
    const { undo, redo } = this.history;
    return { ...(this.current ?? (await this.refresh())).state, canUndo: undo.length > 0, canRedo: redo.length > 0 };
  }

  async change(change: Change): Promise<void> {
    const { reading } = await this.proof();
    this.history.undo.push(await this.save((edits) => changed(edits, change, reading)));
    this.history.redo.length = 0;
  }

  async travel(way: 'undo' | 'redo'): Promise<void> {
    const step = this.history[way].at(-1);
    if (!step) return;
    const done = await this.save((edits) => moved(edits, [step[1], step[0]]));
    this.history[way].pop();
    this.history[way === 'undo' ? 'redo' : 'undo'].push(done);
  }

  /** After the rule files have changed. */
  forget(): void {
    this.current = undefined;
  }

  /** Whether the thread has grown, or another program has changed its edits. */
  catchUp(): boolean {
    const { basis, current } = this;
    const hasGrown =
      basis && performance.now() > this.restsUntil && stampOf(basis.reading.target) !== basis.reading.stamp;
    if (hasGrown) this.basis = undefined;
    else if (!current || current.stamp === editsStamp(this.subject.id)) return false;
    this.forget();
    return true;
  }

  private async save(change: (edits: Edits) => Edits): Promise<Step> {
    const seen = (await this.proof()).reading.thread.turns.map(keyOf);
    const step = await changeEdits(this.subject.id, (edits) => ({ ...change(edits), seen }));
    this.forget();
    return step;
  }

  private async refresh(): Promise<NonNullable<Session['current']>> {
    const { subject } = this;
    const stamp = editsStamp(subject.id);
    const own = await ownLayer(subject.id);
    const base = await policyFor(this.basis?.reading.target ?? (await subject.target()), await subject.policy());
    const serves = ({ reading, related }: Basis): boolean =>
      reading.terms === termsOf(withRulesOf([...own, ...related], base));
    const basis = this.basis && serves(this.basis) ? this.basis : await this.readAnew(base, own);
    const proof = new Proof(basis.reading, [...own, ...basis.related], base);
    const { seen } = proof.edits;
    this.known ??= new Set(seen.length ? seen : basis.reading.thread.turns.map(keyOf));
    basis.suspects ??= new Suspects(proof);
    const state = {
      ...stateOf(proof, this.known),
      suspects: basis.suspects.undecided(proof),
      kinds: basis.kinds.rows(proof),
    };
    this.current = { proof, state, stamp };
    return this.current;
  }

  private async readAnew(base: Policy, own: Layer[]): Promise<Basis> {
    this.basis = undefined;
    const [began, target] = [performance.now(), await this.subject.target()];
    const reading = await read(target, base, own);
    this.basis = {
      reading,
      related: await relatedLayers(reading.source, target.source),
      kinds: new Kinds(reading.thread),
    };
    this.restsUntil = performance.now() + REST_PER_READ * (performance.now() - began);
    return this.basis;
  }
}
