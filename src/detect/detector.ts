// What a detector is: one row of the list in rows.ts, with the examples that prove it.

import type { NameReading } from './secrets/telling-name.js';

/** Where a text came from, which changes what it may hold. */
export interface Hints {
  /** The command that printed it. */
  command?: string;
  /** It is a command line itself. */
  isCommand?: boolean;
  /** The file that it is a patch to. */
  file?: string;
  /** It was typed at a password prompt. */
  answersPrompt?: boolean;
  /** It is the arguments of a tool that types into a page, and these are the handles of its secret fields. */
  secretFields?: string[];
}

/** One text while detectors read it. */
export interface Scan {
  text: string;
  hints: Hints;
  /** It is a settings file, where a bare word is a value and not a variable. */
  isConfig: boolean;
  add(start: number, end: number, kind: string, rule: string): void;
  /** Keeps the catch-all from a stretch that is already masked, or public by design, such as a certificate. */
  exempt(start: number, end: number): void;
  isExempt(at: number): boolean;
  /** Known once the triggers have been looked for. */
  hasLongNumber: boolean;
  /** Several rows look at each telling name, one after another. It is read for the first. */
  lastName?: NameReading;
  /** Found out for the first session id in the text. */
  callsLocalMcp?: boolean;
  /** How far each column of a table has been read. */
  columnsRead?: Map<string, number>;
}

/**
 * A short text, with its hints if it needs any. `«»` marks what must be masked. The test draws a value for
 * `{password}` and for the likes of `{hex:32}`, so that the source holds nothing shaped like a secret.
 */
export type Sample = string | [text: string, hints: Hints];

interface Described {
  /** For tests and readers. What a user sees is the `kind` and `rule` of a finding. */
  name: string;
  /** The row looks only where one of these stands: lower case, matched in any case. With none, it runs once. */
  triggers: string[];
  /** A row without triggers may run only on a text that holds this. Few do, and each whole scan is slow. */
  needs?: 'long number' | 'foreign letters';
  /** It runs only under presets that hide traces. */
  traces?: true;
  /** What this row masks, and no other does. */
  example: Sample;
  /** A near miss, which it leaves alone. */
  counterExample: Sample;
}

export interface CodeRow extends Described {
  /** May return the position up to which it has no more to find. */
  at(scan: Scan, index: number): number | undefined;
}

export interface PatternRow extends Described {
  /** Begins at the trigger, and may look behind it. Each group that matches is masked. */
  pattern: string;
  flags?: 'i';
  kind: string;
  rule: string;
  accept?(value: string): boolean;
}

export type Detector = CodeRow | PatternRow;
