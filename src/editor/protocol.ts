// What the editor's page and its server say to each other. The page sends edits, and never markup.

import type { Found, KindRow, MaskRow, SuspectRow, TurnView } from '../model/preview.js';
import type { Preset, StripKind } from '../model/replay.js';

export type Change =
  | { type: 'keep'; keys: string[]; isOn: boolean }
  | { type: 'keep-only'; key: string }
  /** From one turn to another, or else to the end with all that are yet to come. */
  | { type: 'keep-range'; key: string; lastKey?: string }
  | { type: 'keep-none' }
  | { type: 'later-turns'; isOn: boolean }
  | { type: 'keep-all' }
  /** Of the whole thread, unless a step is named. */
  | { type: 'strip'; what: StripKind; key?: string; isOn: boolean }
  | { type: 'images'; isOn: boolean }
  | { type: 'mask'; text: string; words?: string }
  /** The text around the selection says which of its places in the step is meant. */
  | { type: 'mask-here'; key: string; text: string; before: string; after: string }
  | { type: 'unmask'; text: string; key?: string }
  | { type: 'harmless'; text: string; isOn: boolean }
  | { type: 'note'; key: string; text: string }
  | { type: 'title'; text: string }
  | { type: 'preset'; preset: Exclude<Preset, 'none'> }
  | { type: 'dismiss'; key: string };

export interface TurnRow {
  key: string;
  number: number;
  headline: string;
  /** It came after the author's last visit, or during this one. */
  isNew: boolean;
  note?: string;
}

export interface State {
  /** A pull request has its diff, and then each thread. */
  parts: { title: string; isShown: boolean }[];
  isDiff: boolean;
  title: string;
  /** Without masks, for renaming. */
  ownTitle: string;
  /** What the page says of the thread's origin, such as its branch. */
  traces: string[];
  /** Such as "5 of 7 turns kept · 412 KB of text". */
  summary: string;
  notes: string[];
  preset: Preset;
  presets: Preset[];
  turns: TurnRow[];
  /** Turns that are new stay out. */
  isClosed: boolean;
  /** The keys of turns and steps. The locked ones were left out in another thread. */
  leftOut: string[];
  locked: string[];
  suspects: SuspectRow[];
  masks: MaskRow[];
  harmless: string[];
  kinds: KindRow[];
  /** Edits without a place. Those with a key can be dismissed here. */
  lost: { words: string; key?: string }[];
  canUndo: boolean;
  canRedo: boolean;
}

type Nothing = Record<never, never>;

/** By name: what is sent, and what comes back. */
export interface Calls {
  state: [Nothing, State];
  change: [Change, State];
  show: [{ part: number }, State];
  undo: [Nothing, State];
  redo: [Nothing, State];
  'mask-in-all-threads': [{ text: string }, State];
  turn: [{ key: string }, TurnView];
  bodies: [{ key: string; numbers: number[] }, string[]];
  find: [{ text: string }, Found];
  reveal: [{ label: string }, { value?: string; canKeep: boolean }];
  quote: [{ turn: number }, { html: string }];
  export: [{ format: string }, { file: string; size: string; warning: string }];
  /** Whether the last export is current, in words. */
  done: [Nothing, { status: string }];
}

export const LONGEST_SELECTION = 5000;
export const LONGEST_REPLACEMENT = 200;
export const LONGEST_TITLE = 300;
export const LONGEST_NOTE = 20_000;
