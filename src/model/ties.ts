// What a step's texts hold and repeat. Removal goes by this, and never by a tool's name.

import type { StripKind } from './replay.js';
import type { Item } from './thread.js';
import type { Role } from './walk.js';

/** A symbol, like a step's key, so that no export can hold it. */
export const TIES: unique symbol = Symbol('ties');

/** A kind that can be removed. `mcp` is the result of an MCP tool, and `context` what was read of other threads. */
export type Held = StripKind | 'mcp' | 'context';

/** A text of this step, in the role `by`, repeats the texts of another step in the role `role`. */
export interface Quote {
  by: Role;
  of: Item<string>;
  role: Role;
}

export interface Ties {
  /** What a call's input and output hold, or a prompt as its input, beyond the kind that their role gives them. */
  input?: Held[];
  output?: Held[];
  /** Each goes when what it repeats goes. */
  quotes?: Quote[];
  /** The files that a call read or wrote, with their folders. */
  paths?: string[];
}

export interface Tied {
  [TIES]?: Ties;
}

/** What the text of a tool may hold when nobody knows what the tool does. */
export const ANYTHING: Held[] = ['commands', 'outputs', 'reads', 'patches'];

/** Adds to what is known of a step. */
export function tie(step: Tied, more: Ties): void {
  const known = step[TIES] ?? {};
  step[TIES] = {
    input: joined(known.input, more.input),
    output: joined(known.output, more.output),
    quotes: joined(known.quotes, more.quotes),
    paths: joined(known.paths, more.paths),
  };
}

const joined = <Value>(known: Value[] | undefined, more: Value[] | undefined): Value[] | undefined =>
  known && more ? [...new Set([...known, ...more])] : (known ?? more);
