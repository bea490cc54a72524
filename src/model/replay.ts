import type { Thread } from './thread.js';

declare const redacted: unique symbol;

/** Text that has been through redaction. Only `redact/clean.ts` makes one. */
export type Clean = string & { readonly [redacted]: true };

export const PRESETS = ['share', 'publish', 'outline', 'none'] as const;
export const STRIP_KINDS = ['prompts', 'replies', 'reasoning', 'commands', 'outputs', 'patches'] as const;
export const INCLUDE_KINDS = ['images', 'context', 'undone'] as const;
export const FORMATS = ['html', 'markdown', 'json'] as const;

export type Preset = (typeof PRESETS)[number];
export type StripKind = (typeof STRIP_KINDS)[number];
export type IncludeKind = (typeof INCLUDE_KINDS)[number];
export type Format = (typeof FORMATS)[number];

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
  leftOut: Record<IncludeKind | 'turns' | 'steps', number>;
  /** Embedded pictures, which no detector can read. */
  uncheckedImages: number;
  relativeTimes: boolean;
}

type BareStrings<V, Seen = never> = V extends Clean | Seen
  ? never
  : V extends string
    ? string extends V
      ? V
      : never
    : V extends readonly (infer Element)[]
      ? BareStrings<Element, Seen>
      : V extends object
        ? { [K in keyof V]-?: BareStrings<V[K], Seen | V> }[keyof V]
        : never;

type MustBeNever<V extends never> = V;

/** Fails to compile when a field of the model is a plain `string`, which redaction would not see. */
export type NothingSkipsRedaction = MustBeNever<BareStrings<Replay>>;
