// Undo and redo. Each step takes back only its own difference, so what another editor saved meanwhile stays.

import { EDIT_LISTS, type Edits } from '../model/edits.js';
import { distinct } from '../policy/edits/capture.js';

export type Step = [from: Edits, to: Edits];

const SINGLE_VALUES = ['extends', 'title', 'only'] as const;

/** Whatever the order of an object's keys. */
const signature = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.entries(part).filter(isSet).sort() : part));

const isSet = ([, value]: [string, unknown]): boolean => value !== undefined;

function without(values: unknown[], others: unknown[]): unknown[] {
  const gone = new Set(others.map(signature));
  return values.filter((value) => !gone.has(signature(value)));
}

/** `current`, changed in the way that leads from `from` to `to`. */
export function moved(current: Edits, [from, to]: Step): Edits {
  const lists = EDIT_LISTS.map((name) => {
    const staying = without(current[name], without(from[name], to[name]));
    return [name, distinct([...staying, ...without(without(to[name], from[name]), staying)])];
  });
  const untouched = SINGLE_VALUES.filter((name) => signature(current[name]) === signature(from[name]));
  return { ...current, ...Object.fromEntries([...lists, ...untouched.map((name) => [name, to[name]])]) };
}
