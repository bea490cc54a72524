// Everything that decides what leaves a thread, as plain data.

import { UsageError } from '../common/errors.js';
import { type Machine, thisMachine } from '../detect/identity/machine.js';
import type { PathMap } from '../detect/paths.js';
import { KEY } from '../model/keys.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { IncludeKind, Preset, StripKind } from '../model/replay.js';
import type { Turn } from '../model/thread.js';

export type TurnRanges = [from: number, to: number][];

export interface TextRule {
  /** Says where the rule stands, and never holds its value. */
  rule: string;
  text?: string;
  pattern?: string;
}

export interface MaskRule extends TextRule {
  kind: string;
  /** The author's words, in place of a label. */
  words?: string;
}

export interface StripRule {
  rule: string;
  what: StripKind;
  turns?: TurnRanges;
  /** Only in the turns and steps with these keys. */
  within?: Set<string>;
  command?: string;
  path?: string;
}

/** Some occurrences of a text in one step, counted from 0. */
export interface RangeRule {
  step: string;
  text: string;
  occurrences: number[];
}

export interface Rules {
  paths: PathMap[];
  mask: MaskRule[];
  allow: TextRule[];
  strip: StripRule[];
}

export interface Policy extends Rules {
  preset: Preset;
  include: IncludeKind[];
  turns?: TurnRanges;
  /** The keys of turns and steps that go. */
  leftOut: Set<string>;
  ranges: RangeRule[];
  /** Values that a detector found, and that the author says are harmless. */
  keep: string[];
  machine: Machine;
  /** A bug report keeps what maintainers ask for. With a turn in focus, it has only the prompts before that turn. */
  report?: { focus?: number };
  /** What this run's flags and the rule files that it names ask for. */
  asked: Rules & { preset?: Preset };
  /** The rule files that were read, by their absolute paths. */
  files: string[];

  warnings: string[];
}

/** `2-5,9`, and `7-` for turn 7 to the end. */
export function tryTurnRanges(given: string): TurnRanges | undefined {
  const parts = given
    .normalize('NFKC')
    .replace(/\s*(?:[-–—]|\.\.)\s*/g, '-')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const ranges = parts.map((part): [number, number] => {
    const [, from, dash, to] = /^(\d+)(-)?(\d+)?$/.exec(part) ?? [];
    return [Number(from), to ? Number(to) : dash ? Number.MAX_SAFE_INTEGER : Number(from)];
  });
  return ranges.length > 0 && ranges.every(([from, to]) => from >= 1 && to >= from) ? ranges : undefined;
}

export function turnRanges(given: string): TurnRanges {
  const ranges = tryTurnRanges(given);
  if (!ranges)
    throw new UsageError(
      `"${given}" is not a list of turns. Count from 1, and write it as 2-5,9 or 7- (turn 7 to the end).`,
    );
  return ranges;
}

export const inRanges = (ranges: TurnRanges, turn: number): boolean =>
  ranges.some(([from, to]) => turn >= from && turn <= to);

/** It removes nothing. */
export const emptyPolicy = (): Policy => ({
  preset: 'none',
  asked: { paths: [], mask: [], allow: [], strip: [] },
  include: [],
  leftOut: new Set(),
  ranges: [],
  keep: [],
  paths: [],
  mask: [],
  allow: [],
  strip: [],
  machine: thisMachine(),
  files: [],

  warnings: [],
});

/** Then a text that retells the conversation cannot stay, since it would bring back what went. */
export const removesContent = ({ preset, strip, turns, leftOut, ranges }: Policy): boolean =>
  turns !== undefined || PRESET_ROWS[preset].dropsMcpResults || strip.length + leftOut.size + ranges.length > 0;

/** Equal for two policies that can share a scan. */
export function scanTerms({ preset, paths, mask, allow }: Policy): string {
  const { detects, hidesTraces } = PRESET_ROWS[preset];
  return JSON.stringify([detects, hidesTraces, paths, allow, mask.filter(({ pattern }) => pattern)]);
}

/** The most exceptions that a policy may make. */
export type Ceiling = Pick<Policy, 'include' | 'keep'> & { allow: Omit<TextRule, 'rule'>[] };

export function withinCeiling(policy: Policy, ceiling: Ceiling | undefined): Policy {
  if (!ceiling) return policy;
  const isAllowed = ({ text, pattern }: TextRule): boolean =>
    ceiling.allow.some((each) => each.text === text && each.pattern === pattern);
  return {
    ...policy,
    include: policy.include.filter((kind) => ceiling.include.includes(kind)),
    keep: policy.keep.filter((value) => ceiling.keep.includes(value)),
    allow: policy.allow.filter(isAllowed),
  };
}

export const isChosen = (turn: Turn<unknown>, { turns, leftOut }: Policy): boolean =>
  (!turns || inRanges(turns, turn.number)) && !leftOut.has(turn[KEY] ?? '');
