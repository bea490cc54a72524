import type { Term } from './agent.js';
import type { Thread } from './thread.js';

declare const redacted: unique symbol;

/** Text that has been through redaction. Only `redact/clean.ts` makes one. */
export type Clean = string & { readonly [redacted]: true };

export const PRESETS = ['share', 'publish', 'conversation', 'outline', 'none'] as const;
export const STRIP_KINDS = ['prompts', 'replies', 'reasoning', 'commands', 'outputs', 'patches', 'reads'] as const;
export const INCLUDE_KINDS = ['images', 'context', 'undone'] as const;

export type Preset = (typeof PRESETS)[number];
export type StripKind = (typeof STRIP_KINDS)[number];
export type IncludeKind = (typeof INCLUDE_KINDS)[number];

/** A redacted thread: what `--format json` writes, and what every page is drawn from. */
export interface Replay extends Thread<Clean> {
  format: 1;
  /** The id's last 8 characters or, where the id is masked, 8 of its hash. */
  shortId: Clean;
  redaction: RedactionSummary;
}

/** Counts only: no value, length or fragment of what was removed. */
export interface RedactionSummary {
  preset: Preset;
  masked: { kind: Clean; count: number }[];
  pathsRewritten: number;
  stripped: Partial<Record<StripKind, number>>;
  /** `steps` went to fit a report's size, and `chosenSteps` by the author's choice. */
  leftOut: Record<IncludeKind | 'turns' | 'steps', number> & { chosenSteps?: number };
  /** Embedded pictures, which no detector can read. */
  uncheckedImages: number;
  relativeTimes: boolean;
}

type Leaf = Clean | Term | number | boolean | null | undefined;

/** Among strings only a literal has one fixed key, so only it makes a record that `{}` does not fit. */
type IsOpen<Key extends PropertyKey> = Record<never, never> extends Record<Key, 1> ? true : false;

/**
 * The parts of a type that could hold text which redaction never saw. Only `Clean`, literals, numbers, booleans,
 * arrays and plain objects pass. It follows eight objects down, which is further than any type takes to recur.
 */
export type Unredacted<V, Depth extends 1[] = []> = 0 extends 1 & V
  ? 'any'
  : V extends Leaf
    ? never
    : V extends string
      ? IsOpen<V> extends true
        ? V
        : never
      : V extends readonly (infer Element)[]
        ? Unredacted<Element, Depth> | UnredactedFields<Omit<V, keyof unknown[]>, Depth>
        : V extends (...args: never[]) => unknown
          ? 'function'
          : [keyof V] extends [never]
            ? 'unknown'
            : UnredactedFields<V, Depth>;

type OpenKeys<Key> = Key extends string ? IsOpen<Key> : never;

type UnredactedFields<V, Depth extends 1[]> = Depth['length'] extends 8
  ? never
  : true extends OpenKeys<keyof V>
    ? 'key'
    : { [K in Exclude<keyof V, symbol>]-?: Unredacted<V[K], [...Depth, 1]> }[Exclude<keyof V, symbol>];

export type MustBeNever<V extends never> = V;

/** Fails to compile when a field of the model is a plain `string`, which redaction would not see. */
export type NothingSkipsRedaction = MustBeNever<Unredacted<Replay>>;
