// What an author is told of a thread while choosing what to publish.

import type { StripKind } from './replay.js';

export interface SuspectRow {
  text: string;
  why: string;
  count: number;
  spellings: string[];
}

export interface MaskRow {
  label: string;
  count: number;
  /** Set for a mask of this thread's edits. With a key, it is for that step only. */
  own?: { text: string; key?: string; isForAllThreads: boolean };
}

export interface KindRow {
  what: StripKind | 'images';
  name: string;
  size: string;
  isOn: boolean;
  /** The preset, a rule file or another thread's edits decide it. */
  isLocked: boolean;
}

export interface TurnView {
  /** Each long body is an empty element with its number in `data-body`. */
  html: string;
  /** By the key of a step: the part of it that can go by itself. */
  parts: Record<string, { what: 'outputs' | 'patches'; isRemoved: boolean }>;
}

export interface Found {
  count: number;
  spellings: string[];
  /** For each step that holds the text, the keys from its turn inwards. The last is empty if the header holds it. */
  places: string[][];
}
