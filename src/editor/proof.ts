// A reading with the edits of the moment: what an export would hold, and each turn as the author sees it.

import { ensured } from '../common/lists.js';
import type { Scanned, Span } from '../detect/span.js';
import { type Edits, noEdits } from '../model/edits.js';
import { isStripped } from '../model/markers.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Call, Thread, Turn } from '../model/thread.js';
import { type Applied, applyTo, type Layer, withRulesOf } from '../policy/edits/apply.js';
import { keyOf, spotsOf } from '../policy/edits/spots.js';
import type { Policy } from '../policy/policy.js';
import { Labels } from '../redact/labels.js';
import { mask, type Observer } from '../redact/mask.js';
import type { Masks } from '../redact/masks.js';
import { select } from '../redact/select.js';
import { collectInto, type Shown } from '../redact/shown.js';
import { Sheet } from '../render/html/sheet.js';
import { turnHtml } from '../render/html/turns.js';
import { tell } from '../story/index.js';
import { headlineOf } from '../story/turn.js';
import type { TurnView } from './protocol.js';
import type { Reading } from './reading.js';

/** A thread with more starts with its work folded. */
const MOST_OPEN_STEPS = 40;

export class Proof {
  readonly edits: Edits;
  readonly applied: Applied;
  /** What holds whatever this thread's own edits say. */
  readonly given: Policy;
  readonly replay: Replay;
  readonly texts: Shown[] = [];
  /** What each label stands for. */
  readonly values = new Map<string, Span>();
  private readonly thread: Thread<Scanned>;
  private readonly labels: Labels;
  private readonly masks: Masks[];
  private readonly drawn = new Map<string, TurnView & { sheet: Sheet }>();

  constructor(
    readonly reading: Reading,
    layers: Layer[],
    base: Policy,
  ) {
    const { thread, more } = reading;
    const others = layers.filter(({ from }) => from !== 'own');
    this.edits = layers.find(({ from }) => from === 'own')?.edits ?? noEdits();
    this.applied = applyTo(thread, layers, withRulesOf(layers, base));
    this.given = applyTo(thread, others, withRulesOf(others, base)).policy;
    const { policy, title, notes } = this.applied;
    this.thread = {
      ...thread,
      thread: title === undefined ? thread.thread : { ...thread.thread, title: more(title), titleSource: 'author' },
      turns: thread.turns.map((turn) => ({ ...turn, annotations: notes.get(keyOf(turn))?.map(more) })),
    };
    [this.labels, this.masks] = [new Labels(reading.login), reading.masks.of(policy.mask)];
    this.replay = this.redact(this.thread, policy, collectInto(this.texts));
  }

  /** With what is left out of it, which the page dims. */
  turn(key: string): TurnView & { sheet: Sheet } {
    return ensured(this.drawn, key, () => {
      const replay = this.withLeftOut(this.thread.turns.filter((turn) => keyOf(turn) === key));
      const sheet = new Sheet({
        ...tell(replay),
        length: this.reading.spots.size > MOST_OPEN_STEPS ? 'long' : 'short',
      });
      const html = sheet.story.turns.map((told) => sheet.bodies.deferred(turnHtml(sheet, told))).join('');
      const parts = [...spotsOf(replay)].flatMap(([step, { holder }]) => {
        const part = 'action' in holder && this.partOf(holder);
        return part ? [[step, part]] : [];
      });
      return { html, parts: Object.fromEntries(parts), sheet };
    });
  }

  /** One line for each turn, also for those that are left out. */
  headlines(): string[] {
    const turns = this.thread.turns.map((turn) => ({
      ...turn,
      items: turn.items.filter(({ kind }) => kind === 'prompt'),
    }));
    return this.withLeftOut(turns).turns.map(headlineOf);
  }

  get keptTurns(): Turn<Clean>[] {
    return this.replay.turns.filter(({ origin, items }) => origin !== 'undone' || items.length);
  }

  private partOf(call: Call<Clean>): TurnView['parts'][string] | undefined {
    const diff = call.files?.find((file) => file.diff)?.diff;
    const [what, text] = diff ? (['patches', diff] as const) : (['outputs', call.output] as const);
    const isRemoved = this.applied.policy.strip.some((rule) => rule.what === what && rule.within?.has(keyOf(call)));
    return isRemoved || (text?.trim() && !isStripped(text)) ? { what, isRemoved } : undefined;
  }

  private withLeftOut(turns: Turn<Scanned>[]): Replay {
    return this.redact({ ...this.thread, turns }, { ...this.applied.policy, leftOut: new Set() });
  }

  private redact(thread: Thread<Scanned>, policy: Policy, collect?: Observer): Replay {
    const { labels, masks, values } = this;
    const used = new Set<string>();
    const observer: Observer = (shown) => {
      for (const { label, span } of shown.replaced) if (!values.has(label)) values.set(label, span);
      collect?.(shown);
    };
    return mask(select(thread, policy, used), { policy, masks, labels, used, observer, keepsKeys: true });
  }
}
