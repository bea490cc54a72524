// Names the record, item and tool types that threadreel does not know.

import type { Diagnosis } from '../../src/pipeline/diagnose.js';
import { callsIn } from './calls.js';
import type { Export } from './threadreel.js';

/** Tools that are shown as a name with arguments on purpose. Any other call that ends up so is a new tool. */
const GENERIC_TOOLS = new Set(['tool_search', 'wait_agent', 'close_agent']);

export function unknownTypes(exports: Export[], diagnosis?: Diagnosis): string[] {
  const records = Object.keys(diagnosis?.problems.unknownRecords ?? {}).map((name) => `doctor: unknown ${name}`);
  const notes = exports.flatMap(({ notes }) => notes).filter(({ code }) => code === 'unknown-records');
  const tools = callsIn(exports.flatMap(({ turns }) => turns.flatMap(({ items }) => items)))
    .filter(({ action, name }) => action === 'tool' && !GENERIC_TOOLS.has(name))
    .map(({ name }) => `unknown tool ${name}`);
  return [...new Set([...records, ...notes.map(({ message }) => message), ...tools])];
}
