// The second part of redaction: decide which turns, steps and texts stay. What goes leaves a marker and a count.

import { UsageError } from '../common/errors.js';
import { ensured } from '../common/lists.js';
import { plural } from '../common/wording.js';
import { type Scanned, scanned } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import { STRIP_NOUNS } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { RedactionSummary } from '../model/replay.js';
import type { Item, Thread, Turn } from '../model/thread.js';
import { isRequest } from '../model/traverse.js';
import { looking, type Place, placeOf, type Role, type Visitor, Walk } from '../model/walk.js';
import type { RangeRule } from '../policy/policy.js';
import { inRanges, isChosen, type Policy, removesContent } from '../policy/policy.js';
import { Echoes } from './echoes.js';
import { withExtractsAlike } from './extracts.js';
import { linesOfFiles } from './file-lines.js';
import { withoutMetadata } from './images.js';
import type { Kept } from './kept.js';
import { Removed } from './kept.js';
import { standIn } from './left-out.js';
import type { Finder } from './masks.js';
import { Quoted } from './quoted.js';
import { withRanges } from './ranges.js';
import { renumber } from './renumber.js';
import type { Scan } from './scan.js';
import type { Removal } from './strip.js';
import { KIND_OF_ROLE, Stripper } from './strip.js';
import { retitle } from './title.js';

export interface Selection {
  thread: Thread<Kept>;
  counts: Pick<RedactionSummary, 'stripped' | 'leftOut' | 'uncheckedImages'>;
  /** Finds the lines that repeat a removed text. */
  echoes?: Finder;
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
  readonly echoes = new Echoes();
  private readonly preset: PresetRow;
  /** Then a text that retells the conversation cannot stay. */
  readonly losesText: boolean;
  private readonly ranges = new Map<string, RangeRule[]>();

  constructor(
    private readonly topTurns: Turn<Scanned>[],
    private readonly policy: Policy,
    private readonly stripper: Stripper,
    private readonly quoted: Quoted,
    private readonly masks: Finder[],
    private readonly complete: Scan['complete'],
  ) {
    this.preset = PRESET_ROWS[policy.preset];
    this.losesText =
      removesContent(policy) ||
      (!policy.include.includes('undone') && topTurns.some(({ origin }) => origin === 'undone'));
    for (const rule of policy.ranges) ensured(this.ranges, rule.step, () => []).push(rule);
  }

  text(value: Scanned, role: Role, place: Place<Scanned>): Kept {
    const step = stepAt(place);
    if (step?.kind !== 'settings' && step?.stripped) return new Removed('step');
    if (value.text === '') return value;
    const removal = this.strips(role, place);
    if (removal) return this.removed(value, role, place, removal);
    const isPlain = role === 'title' || (role === 'name' && PLAIN_NAME.test(value.text));
    if (this.preset.withholds.includes(role) && !isPlain) return new Removed(role);
    const isHidden = role === 'output' ? this.stripper.hiddenFiles(place) : undefined;
    const lines = isHidden ? linesOfFiles(value.text, isHidden) : [];
    for (const { start, end } of lines) this.echoes.goes(value.text.slice(start, end));
    if (role !== 'title') this.echoes.stays(value);
    this.complete(value);
    if (lines.length === 0) return value;
    this.count('reads');
    return scanned(value.text, [...lines, ...value.spans]);
  }

  context(value: Scanned, _place: Place<Scanned>, mayRepeat: boolean): Scanned | undefined {
    if (this.stripper.keepsContext && !(mayRepeat && this.losesText)) return this.complete(value);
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
      looking<Scanned>(({ text }) => this.echoes.goes(text)).item(item, outer);
      return standIn(item);
    }
    this.quoted.meet(item, (role) => !this.strips(role, placeOf(item, outer)));
    const marked = this.ranges.size ? withRanges(item, this.ranges) : item;
    return marked.kind === 'call' ? withExtractsAlike(marked, this.masks, this.complete) : marked;
  }

  turn(turn: Turn<Scanned>, isTop: boolean): Item<Scanned>[] | undefined {
    // A sub-agent can be sent more work during a turn that is left out.
    const beganBefore = ({ startedAt = Number.POSITIVE_INFINITY }: Turn<Scanned>): boolean =>
      startedAt <= (turn.startedAt ?? 0);
    const governing = isTop ? turn : this.topTurns.findLast(beganBefore);
    const { report, leftOut, include } = this.policy;
    const { focus = Number.POSITIVE_INFINITY } = report ?? {};
    if (leftOut.has(keyOf(turn)) || (governing && (!isChosen(governing, this.policy) || governing.number > focus))) {
      if (isTop) this.counts.leftOut.turns++;
      return undefined;
    }
    if (include.includes('undone') || (turn.origin !== 'undone' && governing?.origin !== 'undone'))
      return isTop && report?.focus && turn.number < focus ? this.requestsOf(turn) : turn.items;
    this.counts.leftOut.undone++;
    if (turn.origin !== 'undone') return undefined;
    return report ? turn.items.filter(({ kind }) => kind === 'error') : [];
  }

  strips(role: Role, place: Place<Scanned>): Removal | undefined {
    const removal = this.stripper.strips(role, place);
    if (removal) return removal;
    const step = stepAt(place);
    const isSummarised = this.preset.summarisesWork && (role === 'prompt' || role === 'reply') && isWork(place);
    const kind = isSummarised || (step && this.quoted.takes(step, role)) ? KIND_OF_ROLE[role] : undefined;
    return kind && { kind };
  }

  private removed({ text }: Scanned, role: Role, place: Place<Scanned>, { kind, isSingledOut }: Removal): Removed {
    if (isSingledOut) this.echoes.goes(text);
    if (!place.isExtract) this.count(kind);
    if (kind === 'context') return new Removed(kind);
    const bytes = kind === 'reads' ? Buffer.byteLength(text) + (place.call?.cutBytes ?? 0) : undefined;
    return new Removed(role === 'path' ? role : STRIP_NOUNS[kind], bytes);
  }

  private requestsOf({ items }: Turn<Scanned>): Item<Scanned>[] {
    const requests = items.filter(isRequest);
    this.counts.leftOut.steps += items.filter((item) => !isRequest(item) && item.kind !== 'context').length;
    return requests;
  }

  private count(kind: Removal['kind']): void {
    if (kind === 'context') this.counts.leftOut.context++;
    else this.counts.stripped[kind] = (this.counts.stripped[kind] ?? 0) + 1;
  }
}

export interface SelectOptions extends Pick<Scan, 'complete'> {
  /** Hears which of the user's rules matched. */
  used: Set<string>;
  /** Names a thread that loses its title. */
  agent: string;
}

export function select(
  whole: Thread<Scanned>,
  policy: Policy,
  masks: Finder[],
  { used, agent, complete }: SelectOptions,
): Selection {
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
    const selector = new Selector(whole.turns, policy, stripper, quoted, masks, complete);
    const thread = new Walk(selector).thread(whole);
    if (quoted.needsAnotherPass()) continue;
    const { losesText, counts, echoes } = selector;
    retitle(thread, whole, PRESET_ROWS[policy.preset], {
      agent,
      losesText,
      stripsPrompts: selector.strips('prompt', { turn: 1 }) !== undefined,
    });
    renumber(thread);
    return { thread, counts, echoes: echoes.finder() };
  }
}
