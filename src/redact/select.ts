// The second part of redaction: decide which turns, steps and texts stay. What goes leaves a marker and a count.

import { UsageError } from '../common/errors.js';
import { ensured } from '../common/lists.js';
import { plural } from '../common/wording.js';
import { type Scanned, scanned } from '../detect/span.js';
import { KEY, keyOf } from '../model/keys.js';
import { STRIP_NOUNS } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { RedactionSummary, StripKind } from '../model/replay.js';
import type { Item, Thread, Turn } from '../model/thread.js';
import { type Place, placeOf, type Role, type Visitor, Walk } from '../model/walk.js';
import type { RangeRule } from '../policy/policy.js';
import { inRanges, isChosen, type Policy, removesContent } from '../policy/policy.js';
import { withExtractsAlike } from './extracts.js';
import { linesOfFiles } from './file-lines.js';
import { withoutMetadata } from './images.js';
import type { Kept } from './kept.js';
import { Removed } from './kept.js';
import { standIn } from './left-out.js';
import { Quoted } from './quoted.js';
import { withRanges } from './ranges.js';
import { renumber } from './renumber.js';
import { KIND_OF_ROLE, Stripper } from './strip.js';
import { retitle } from './title.js';

export interface Selection {
  thread: Thread<Kept>;
  counts: Pick<RedactionSummary, 'stripped' | 'leftOut' | 'uncheckedImages'>;
}

const PLAIN_NAME = /^[\w./:-]{1,80}$/;

/** Under `conversation`, what is said only in passing is part of the work. */
function isWork({ within, call }: Place<Scanned>): boolean {
  const holder = within?.holder;
  if (call) return call.action !== 'question';
  if (!holder || !('kind' in holder)) return false;
  const isInChild = within.outer?.outer !== undefined;
  return isInChild || holder.kind === 'agent-message' || (holder.kind === 'reply' && holder.phase === 'commentary');
}

const stepAt = ({ within }: Place<Scanned>): Item<Scanned> | undefined =>
  within && 'kind' in within.holder ? within.holder : undefined;

class Selector implements Visitor<Scanned, Kept> {
  readonly keepsKeys = true;
  readonly counts: Selection['counts'] = {
    stripped: {},
    leftOut: { images: 0, context: 0, undone: 0, turns: 0, steps: 0 },
    uncheckedImages: 0,
  };
  private readonly preset: PresetRow;
  private readonly ranges = new Map<string, RangeRule[]>();

  constructor(
    private readonly topTurns: Turn<Scanned>[],
    private readonly policy: Policy,
    private readonly stripper: Stripper,
    private readonly quoted: Quoted,
  ) {
    this.preset = PRESET_ROWS[policy.preset];
    for (const rule of policy.ranges) ensured(this.ranges, rule.step, () => []).push(rule);
  }

  text(value: Scanned, role: Role, place: Place<Scanned>): Kept {
    const step = stepAt(place);
    if (step?.kind !== 'settings' && step?.stripped) return new Removed('step');
    if (value.text === '') return value;
    const kind = this.strips(role, place);
    if (kind) {
      if (!place.isExtract) this.count(kind);
      const bytes = kind === 'reads' ? Buffer.byteLength(value.text) + (place.call?.cutBytes ?? 0) : undefined;
      return new Removed(role === 'path' ? role : STRIP_NOUNS[kind], bytes);
    }
    const isPlain = role === 'title' || (role === 'name' && PLAIN_NAME.test(value.text));
    if (this.preset.withholds.includes(role) && !isPlain) return new Removed(role);
    const isHidden = role === 'output' ? this.stripper.hiddenFiles(place) : undefined;
    const lines = isHidden ? linesOfFiles(value.text, isHidden) : [];
    if (lines.length === 0) return value;
    this.count('reads');
    return scanned(value.text, [...lines, ...value.spans]);
  }

  context(value: Scanned, _place: Place<Scanned>, mayRepeat: boolean): Scanned | undefined {
    const isWanted = this.policy.include.includes('context') && this.preset.allowsContext;
    if (isWanted && !(mayRepeat && removesContent(this.policy))) return value;
    this.counts.leftOut.context++;
    return undefined;
  }

  image(data: Scanned | undefined, place: Place<Scanned>): Scanned | undefined {
    const isWanted = this.policy.include.includes('images') && !this.strips(place.call ? 'output' : 'prompt', place);
    const image = data && isWanted ? withoutMetadata(data.text) : undefined;
    if (image) this.counts.uncheckedImages++;
    else this.counts.leftOut.images++;
    return image === undefined ? undefined : scanned(image);
  }

  item(item: Item<Scanned>, outer: Place<Scanned>): Item<Scanned> {
    if (this.policy.leftOut.has(keyOf(item))) {
      this.counts.leftOut.chosenSteps = (this.counts.leftOut.chosenSteps ?? 0) + 1;
      return standIn(item);
    }
    this.quoted.meet(item, (role) => !this.strips(role, placeOf(item, outer)));
    const marked = this.ranges.size ? withRanges(item, this.ranges) : item;
    return marked.kind === 'call' ? withExtractsAlike(marked) : marked;
  }

  turn(turn: Turn<Scanned>, isTop: boolean): Item<Scanned>[] | undefined {
    // A sub-agent can be sent more work during a turn that is left out.
    const beganBefore = ({ startedAt = Number.POSITIVE_INFINITY }: Turn<Scanned>): boolean =>
      startedAt <= (turn.startedAt ?? 0);
    const governing = isTop ? turn : this.topTurns.findLast(beganBefore);
    if (this.policy.leftOut.has(turn[KEY] ?? '') || (governing && !isChosen(governing, this.policy))) {
      if (isTop) this.counts.leftOut.turns++;
      return undefined;
    }
    if (this.policy.include.includes('undone') || (turn.origin !== 'undone' && governing?.origin !== 'undone'))
      return turn.items;
    this.counts.leftOut.undone++;
    if (turn.origin !== 'undone') return undefined;
    return this.policy.isForReport ? turn.items.filter(({ kind }) => kind === 'error') : [];
  }

  strips(role: Role, place: Place<Scanned>): StripKind | undefined {
    const kind = this.stripper.strips(role, place);
    if (kind) return kind;
    if (this.preset.summarisesWork && isWork(place) && (role === 'prompt' || role === 'reply'))
      return role === 'prompt' ? 'prompts' : 'replies';
    const step = stepAt(place);
    return step && this.quoted.takes(step, role) ? KIND_OF_ROLE[role] : undefined;
  }

  private count(kind: StripKind): void {
    this.counts.stripped[kind] = (this.counts.stripped[kind] ?? 0) + 1;
  }
}

/** `used` hears which of the user's rules matched. */
export function select(whole: Thread<Scanned>, policy: Policy, used: Set<string>): Selection {
  const { turns } = policy;
  if (turns && !whole.turns.some(({ number }) => inRanges(turns, number)))
    throw new UsageError(`--turns selects nothing: this thread has ${plural(whole.thread.turnCount, 'turn')}.`);
  if (turns && !whole.turns.some((turn) => isChosen(turn, policy)))
    throw new UsageError(
      '--turns names only turns that an earlier choice leaves out. Name others, or pass --no-edits to ignore ' +
        'saved edits, or --reset to make a site forget its own.',
    );
  const stripper = new Stripper(policy, used);
  const quoted = new Quoted(whole);
  for (;;) {
    const selector = new Selector(whole.turns, policy, stripper, quoted);
    const thread = new Walk(selector).thread(whole);
    if (quoted.needsAnotherPass()) continue;
    retitle(thread, whole, PRESET_ROWS[policy.preset], selector.strips('prompt', { turn: 1 }) !== undefined);
    renumber(thread);
    return { thread, counts: selector.counts };
  }
}
