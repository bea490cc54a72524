// Names the record, item and tool types that threadreel does not know.

import type { Findings } from '../../src/sources/codex/diagnose.js';
import { callsIn } from './calls.js';
import type { Export } from './threadreel.js';

/** Tools that are shown as a name with arguments on purpose. Any other call that ends up so is a new tool. */
const GENERIC_TOOLS = new Set(['tool_search', 'wait_agent', 'close_agent']);

/** A note reads "… left out: 3 × record a (lines 6, 9); 1 × item b." */
const NAMES_IN_NOTE = /(?<=× )\w+ [\w.]*\w/g;

export function unknownTypes(exports: Export[], diagnosis?: Findings): string[] {
  const inFiles = Object.keys(diagnosis?.problems.unknownRecords ?? {});
  const inNotes = exports
    .flatMap(({ notes }) => notes)
    .filter(({ code }) => code === 'unknown-records')
    .flatMap(({ message }) => message.match(NAMES_IN_NOTE) ?? message);
  const tools = callsIn(exports.flatMap(({ turns }) => turns.flatMap(({ items }) => items)))
    .filter(({ action, name }) => action === 'tool' && !GENERIC_TOOLS.has(name))
    .map(({ name }) => `tool ${name}`);
  return [...new Set([...inFiles, ...inNotes, ...tools])].map((name) => `unknown ${name}`);
}
