// The second part of redaction: decide which turns, steps and texts stay. What goes leaves a marker and a count.

import { UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import { type Scanned, scanned } from '../detect/span.js';
import { KEY } from '../model/keys.js';
import { readMarker, STRIP_NOUNS, strippedMarker } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { RedactionSummary, StripKind } from '../model/replay.js';
import type { Item, Thread, Turn } from '../model/thread.js';
import { type Place, type Role, type Visitor, Walk } from '../model/walk.js';
import { inRanges, type Policy, removesContent } from '../policy/policy.js';
import { linesOfFiles } from './file-lines.js';
import { withoutMetadata } from './images.js';
import { LEFT_OUT, standIn } from './left-out.js';
import { withRanges } from './ranges.js';
import { Stripper } from './strip.js';
import { retitle } from './title.js';

export interface Selection {
  thread: Thread<Scanned>;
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

class Selector implements Visitor<Scanned, Scanned> {
  readonly keepsKeys = true;
  readonly counts: Selection['counts'] = {
    stripped: {},
    leftOut: { images: 0, context: 0, undone: 0, turns: 0, steps: 0 },
    uncheckedImages: 0,
  };
  private readonly preset: PresetRow;
  private readonly stripper: Stripper;
  private readonly fileNumbers = new Map<string, number>();

  constructor(
    private readonly topTurns: Turn<Scanned>[],
    private readonly policy: Policy,
    used: Set<string>,
  ) {
    this.preset = PRESET_ROWS[policy.preset];
    this.stripper = new Stripper(policy, used);
  }

  text(value: Scanned, role: Role, place: Place<Scanned>): Scanned {
    if (value.text === '' || value === LEFT_OUT) return value;
    const kind = this.strips(role, place);
    if (kind) {
      this.counts.stripped[kind] = (this.counts.stripped[kind] ?? 0) + 1;
      const bytes = Buffer.byteLength(kind === 'reads' ? value.text : '') + (place.call?.cutBytes ?? 0);
      return scanned(kind === 'reads' ? readMarker(bytes) : strippedMarker(STRIP_NOUNS[kind]));
    }
    if (this.preset.withholds.includes(role)) return this.withheld(value, role, place);
    const isHidden = role === 'output' ? this.stripper.hiddenFiles(place) : undefined;
    const lines = isHidden ? linesOfFiles(value.text, isHidden) : [];
    if (lines.length === 0) return value;
    this.counts.stripped.reads = (this.counts.stripped.reads ?? 0) + 1;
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

  item<Kind extends Item<Scanned>>(item: Kind): Kind {
    if (!this.policy.leftOut.has(item[KEY] ?? '')) return withRanges(item, this.policy.ranges);
    this.counts.leftOut.chosenSteps = (this.counts.leftOut.chosenSteps ?? 0) + 1;
    return standIn(item);
  }

  turn(turn: Turn<Scanned>, isTop: boolean): 'keep' | 'empty' | 'drop' {
    // A sub-agent can be sent more work during a turn that is left out.
    const beganBefore = ({ startedAt = Number.POSITIVE_INFINITY }: Turn<Scanned>): boolean =>
      startedAt <= (turn.startedAt ?? 0);
    const governing = isTop ? turn : this.topTurns.findLast(beganBefore);
    if (this.policy.leftOut.has(turn[KEY] ?? '') || (governing && !isChosen(governing, this.policy))) {
      if (isTop) this.counts.leftOut.turns++;
      return 'drop';
    }
    if (this.policy.include.includes('undone') || (turn.origin !== 'undone' && governing?.origin !== 'undone'))
      return 'keep';
    this.counts.leftOut.undone++;
    return turn.origin === 'undone' ? 'empty' : 'drop';
  }

  strips(role: Role, place: Place<Scanned>): StripKind | undefined {
    const kind = this.stripper.strips(role, place);
    if (kind) return kind;
    if (this.preset.summarisesWork && isWork(place) && (role === 'prompt' || role === 'reply'))
      return role === 'prompt' ? 'prompts' : 'replies';
    // A script's source and output repeat those of its calls, so they go when something of a call goes.
    const { call } = place;
    if (call?.action !== 'script' || (role !== 'command' && role !== 'output')) return undefined;
    return call.calls?.some((nested) => this.isTouched(nested, role)) ? `${role}s` : undefined;
  }

  private isTouched(nested: Item<Scanned>, role: 'command' | 'output'): boolean {
    const key = nested[KEY] ?? '';
    const { leftOut, strip } = this.policy;
    return (
      leftOut.has(key) ||
      strip.some(({ within, what }) => within?.has(key) && (role === 'output' || what === 'patches'))
    );
  }

  private withheld(value: Scanned, role: Role, { file }: Place<Scanned>): Scanned {
    if (role === 'title' || (role === 'name' && PLAIN_NAME.test(value.text))) return value;
    if (!file || !this.preset.summarisesWork) return scanned(strippedMarker(role));
    // The summary counts files, so one must be told from another.
    const number = this.fileNumbers.get(value.text) ?? this.fileNumbers.size + 1;
    this.fileNumbers.set(value.text, number);
    return scanned(`[file-${number}]`);
  }
}

export const isChosen = (turn: Turn<unknown>, { turns, leftOut }: Policy): boolean =>
  (!turns || inRanges(turns, turn.number)) && !leftOut.has(turn[KEY] ?? '');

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
  const selector = new Selector(whole.turns, policy, used);
  const thread = new Walk(selector).thread(whole);
  retitle(thread, whole, PRESET_ROWS[policy.preset], selector.strips('prompt', { turn: 1 }) !== undefined);
  return { thread, counts: selector.counts };
}
