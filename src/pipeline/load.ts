// Merge joined to redact: from a thread in the stores to a replay.

import { UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Replay } from '../model/replay.js';
import type { Call, Thread } from '../model/thread.js';
import { type Applied, applyTo, type Layer, withRulesOf } from '../policy/edits/apply.js';
import { keyOf } from '../policy/edits/spots.js';
import { ownLayer, refuseLost, relatedLayers } from '../policy/layers.js';
import { type Ceiling, inRanges, type Policy, scanTerms, withinCeiling } from '../policy/policy.js';
import { withProjectRules } from '../policy/rules/load.js';
import { FinalCheck } from '../redact/final-check.js';
import { Labels } from '../redact/labels.js';
import { mask, type Observer } from '../redact/mask.js';
import { Masks } from '../redact/masks.js';
import { OutputHold } from '../redact/output-hold.js';
import { type Material, scanThread } from '../redact/scan.js';
import { Scanner } from '../redact/scanner.js';
import { isChosen, select } from '../redact/select.js';
import type { Surroundings } from '../review/suspects/index.js';
import { summarize } from '../sources/codex/merge/listing.js';
import { Lookahead } from './lookahead.js';
import type { Target } from './sources.js';

export interface Authoring {
  title?: string;
  annotations?: { turn: number; text: string }[];
}

export interface LoadOptions extends Authoring {
  policy: Policy;
  /** The size that the export must meet. Output that could never fit is cut while it is read. */
  maxBytes: number;
  /** False ignores saved edits. */
  edits?: boolean;
  /** What an earlier run of a site chose for this thread's page. */
  remembered?: Layer['edits'] & Ceiling;
  observer?: Observer;
  onProgress?(offset: number): void;
}

export interface Loaded {
  replay: Replay;
  /** It knows the masked values, which the replay must not hold. */
  check: FinalCheck;
  /** The user's rules that matched. */
  used: Set<string>;
  /** The thread before redaction, and all that was chosen for it. */
  thread: Thread<string>;
  applied: Applied;
  layers: Layer[];
  /** The flags and rule files alone. */
  given: Policy;
  surroundings: Surroundings;
}

/** Packing fits about three characters of output into a byte of the page. */
const HELD_PER_BYTE = 4;
const USUAL_HOLD = 100e6;

export const holdFor = (maxBytes: number, scanner: Scanner, { mask: rules }: Policy): OutputHold =>
  new OutputHold(Math.min(HELD_PER_BYTE * maxBytes, Math.max(USUAL_HOLD, maxBytes)), scanner, new Masks(rules));

/** With the title and the notes of this run's flags. */
export function withAuthoring(applied: Applied, { turns }: Thread<string>, authoring: Authoring): Applied {
  const { policy } = applied;
  const notes = new Map(applied.notes);
  for (const { turn: number, text } of authoring.annotations ?? []) {
    const turn = turns[number - 1];
    if (!turn)
      throw new UsageError(`--annotate names turn ${number}, but this thread has ${plural(turns.length, 'turn')}.`);
    if (!isChosen(turn, policy)) {
      const cause = policy.turns && !inRanges(policy.turns, number) ? '--turns' : 'an earlier choice';
      throw new UsageError(`--annotate names turn ${number}, which ${cause} leaves out.`);
    }
    notes.set(keyOf(turn), [...new Set([...(notes.get(keyOf(turn)) ?? []), text])]);
  }
  return { ...applied, title: authoring.title ?? applied.title, notes };
}

/** With the rule file of the project that the thread ran in. */
export function policyFor({ ref, source: { directory } }: Target, policy: Policy): Promise<Policy> {
  return withProjectRules(policy, directory.header(ref)?.cwd ?? ref.row?.cwd ?? summarize(ref, directory).cwd);
}

export async function readMaterial(
  { ref, source }: Target,
  options: Parameters<Target['source']['read']>[1],
): Promise<Material> {
  const { thread, unshown, transcript } = await source.read(ref, options);
  thread.notes.push(...source.directory.stores.notes);
  return { thread, unshown, remote: transcript.header?.remote ?? ref.row?.remote };
}

/** `related` are the edits of other threads, which are known only once this one has been read. */
export async function load(target: Target, options: LoadOptions, related?: Layer[]): Promise<Loaded> {
  const { maxBytes, observer, onProgress, remembered, edits = true } = options;
  const { id } = target.ref;
  const base = await policyFor(target, options.policy);
  const own = edits ? await ownLayer(id) : [];
  const site: Layer[] = remembered ? [{ edits: remembered, from: 'site', id }] : [];
  const rulesOf = (others: Layer[]): Policy =>
    withinCeiling(withRulesOf([...own, ...others, ...site], base), remembered);
  const early = rulesOf(related ?? []);

  const lookahead = new Lookahead(PRESET_ROWS[early.preset]);
  const scanner = new Scanner(early, lookahead.isClear);
  const hold = holdFor(maxBytes, scanner, early);
  // Which turn a call is in is known only after merging. The turns that were asked for must not pay for the rest.
  const dropsTurns = early.turns || [...own, ...site].some(({ edits }) => edits.only || edits.leaveOut.length);
  function onCall(call: Call<string>): void {
    // Outputs that are cut are scanned at once, too soon for the worker, which would only keep them in memory.
    if (!hold.isCutting) lookahead.add(call);
    if (!dropsTurns) hold.add(call);
  }
  const images = early.include.includes('images');
  const material = await readMaterial(target, { onProgress, onCall, images }).finally(() => lookahead.close());
  const { thread } = material;

  const others = edits ? await relatedLayers(thread, target.source) : [];
  if (!related && scanTerms(rulesOf(others)) !== scanTerms(early)) return load(target, options, others);
  const layers = [...own, ...others, ...site];
  const saved = applyTo(thread, layers, rulesOf(others));
  refuseLost(saved.lost);
  const applied = withAuthoring(saved, thread, options);
  const { policy, title, notes } = applied;
  // Before the scan, since an author can paste a secret too.
  if (title !== undefined) Object.assign(thread.thread, { title, titleSource: 'author' });
  for (const turn of thread.turns) turn.annotations = notes.get(keyOf(turn));

  const scan = scanThread(material, policy, scanner, hold);
  const [{ used }, masks] = [scanner, [new Masks(policy.mask)]];
  const replay = mask(select(scan.thread, policy, used), {
    policy,
    masks,
    labels: new Labels(scan.login),
    used,
    observer,
  });
  const surroundings = { cwd: thread.thread.cwd, remote: material.remote };
  return {
    replay,
    check: new FinalCheck(scanner, masks, policy),
    used,
    thread,
    applied,
    layers,
    given: base,
    surroundings,
  };
}
