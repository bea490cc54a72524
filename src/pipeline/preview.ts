// A proof as its author works on it: each turn with what is left out of it, and answers about what would ship.

import { ensured, sum } from '../common/lists.js';
import type { Scanned, Span } from '../detect/span.js';
import { GIT } from '../model/agent.js';
import type { Edits, Spot } from '../model/edits.js';
import { noEdits } from '../model/edits.js';
import { keyOf } from '../model/keys.js';
import { isStripped } from '../model/markers.js';
import { titleLine } from '../model/naming.js';
import type { Found, KindRow, MaskRow, SuspectRow, TurnView } from '../model/preview.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Call, Thread, Turn } from '../model/thread.js';
import { isRequest } from '../model/traverse.js';
import type { Applied } from '../policy/edits/apply.js';
import { applyTo, ruleOf, withRulesOf } from '../policy/edits/apply.js';
import { spotsOf } from '../policy/edits/spots.js';
import type { Policy } from '../policy/policy.js';
import type { Shown } from '../redact/mask.js';

import { type Sheet, sheetOf } from '../render/html/sheet.js';
import { turnHtml } from '../render/html/turns.js';
import { findIn } from '../review/find.js';
import { Kinds } from '../review/kinds.js';
import { maskRows } from '../review/mask-rows.js';
import { occurrencesMeant } from '../review/only-here.js';
import { suspectRows } from '../review/open-suspects.js';
import { headlineOf } from '../story/turn.js';
import type { Proof, Redacted } from './proof.js';
import { storyOf } from './publish.js';

/** A thread with more starts with its work folded. */
const MOST_OPEN_STEPS = 40;

/** These last as long as a scan does. */
const surveys = new WeakMap<Thread<Scanned>, { spots: ReturnType<typeof spotsOf<Scanned>>; kinds: Kinds }>();

export class Preview {
  readonly edits: Edits;
  readonly applied: Applied;
  /** What holds whatever this thread's own edits say. */
  readonly given: Policy;
  readonly replay: Replay;
  /** What each label stands for. */
  private readonly values = new Map<string, Span>();
  private readonly thread: Thread<Scanned>;
  private readonly survey: NonNullable<ReturnType<typeof surveys.get>>;
  private readonly drawn = new Map<string, TurnView & { sheet: Sheet }>();

  /** `shown` is one of the proof's threads. */
  constructor(
    private readonly proof: Proof,
    private readonly shown: Redacted,
  ) {
    const { scanned, layers, given, applied, replay } = shown;
    const others = layers.filter(({ from }) => from !== 'own');
    this.edits = layers.find(({ from }) => from === 'own')?.edits ?? noEdits();
    this.applied = applied;
    this.given = applyTo(scanned, others, withRulesOf(others, given)).policy;
    this.replay = replay;
    this.thread = scanned;
    const whole = proof.read.scan.threads[proof.threads.indexOf(shown)] as Thread<Scanned>;
    this.survey = ensured(surveys, whole, () => ({ spots: spotsOf(scanned), kinds: new Kinds(scanned) }));
    for (const text of proof.texts) this.noteLabels(text);
  }

  /** All of them, also those that are left out. */
  get turns(): Spot[] {
    return this.thread.turns.flatMap((turn) => this.spotAt(keyOf(turn)) ?? []);
  }

  get ownTitle(): string {
    const title = this.shown.texts.find(({ role, place }) => role === 'title' && !place.within);
    return this.edits.title ?? titleLine(title?.source.text ?? '');
  }

  /** The threads of the same file. */
  get parts(): { title: string; isShown: boolean }[] {
    return this.proof.threads.map((each) => ({ title: each.replay.thread.title, isShown: each === this.shown }));
  }

  /** It is git's side of a pull request. */
  get isDiff(): boolean {
    return this.replay.thread.agent === GIT.id;
  }

  /** It differs whenever an export would. */
  get version(): string {
    const threads = this.proof.threads.map(({ layers, given, thread, texts }) => [
      layers.map(({ edits }) => ({ ...edits, seen: undefined })),
      given.mask,
      thread.turns.length,
      sum(texts.map(({ text }) => text.length)),
    ]);
    return JSON.stringify(threads);
  }

  get textBytes(): number {
    return sum(this.shown.texts.map(({ text }) => Buffer.byteLength(text)));
  }

  spotAt(key: string): Spot | undefined {
    return this.survey.spots.get(key)?.spot;
  }

  /** With what is left out of it, which the page dims. */
  turn(key: string): TurnView {
    const { html, parts } = this.draw(key);
    return { html, parts };
  }

  body(key: string, number: number): string {
    return this.draw(key).sheet.bodies.one(number);
  }

  /** One line for each turn. */
  headlines(): string[] {
    const turns = this.thread.turns.map((turn) => ({
      ...turn,
      items: turn.items.filter(isRequest),
    }));
    return this.withLeftOut(turns).turns.map(headlineOf);
  }

  /** In every spelling that a mask would take. A label is found as it stands. */
  find(text: string): Found {
    const { read } = this.proof;
    return findIn(this.shown.texts, text, this.values.has(text) ? undefined : read.masks.of([ruleOf({ text })])[0]);
  }

  /** Which of a text's places in a step a selection on the page stands for. */
  occurrences(key: string, selection: Record<'text' | 'before' | 'after', string>): number[] {
    const holder = this.survey.spots.get(key)?.holder;
    return holder && 'kind' in holder ? occurrencesMeant(holder, selection) : [];
  }

  reveal(label: string): { value?: string; canKeep: boolean } {
    const span = this.values.get(label);
    return { value: span?.value, canKeep: span?.group === 'secret' || span?.group === 'identity' };
  }

  async suspects(): Promise<SuspectRow[]> {
    return suspectRows(await this.proof.suspects(), this.proof.texts);
  }

  masks(): MaskRow[] {
    return maskRows(this.proof.texts, this.values, this.edits, this.given);
  }

  kinds(): KindRow[] {
    return this.survey.kinds.rows(this.applied.policy, this.given);
  }

  private draw(key: string): TurnView & { sheet: Sheet } {
    return ensured(this.drawn, key, () => {
      const replay = this.withLeftOut(this.thread.turns.filter((turn) => keyOf(turn) === key));
      const sheet = sheetOf({
        ...storyOf(replay),
        length: this.survey.spots.size > MOST_OPEN_STEPS ? 'long' : 'short',
      });
      const html = sheet.story.turns.map((told) => sheet.bodies.deferred(turnHtml(sheet, told))).join('');
      const parts = [...spotsOf(replay)].flatMap(([step, { holder }]) => {
        const part = 'action' in holder && this.partOf(holder);
        return part ? [[step, part]] : [];
      });
      return { html, parts: Object.fromEntries(parts), sheet };
    });
  }

  private partOf(call: Call<Clean>): TurnView['parts'][string] | undefined {
    const file = call.files?.find(({ diff }) => diff);
    const what = file ? 'patches' : 'outputs';
    const stays = file ? !isStripped(file, 'diff') : call.output?.trim() && !isStripped(call, 'output');
    const isRemoved = this.applied.policy.strip.some((rule) => rule.what === what && rule.within?.has(keyOf(call)));
    return isRemoved || stays ? { what, isRemoved } : undefined;
  }

  private withLeftOut(turns: Turn<Scanned>[]): Replay {
    return this.proof.withLeftOut(this.shown, turns, (shown) => this.noteLabels(shown));
  }

  private noteLabels({ replaced }: Shown): void {
    for (const { label, span } of replaced) if (!this.values.has(label)) this.values.set(label, span);
  }
}
