// Checks the shape of each request before anything acts on it.

import * as v from 'valibot';
import { FORMATS } from '../model/formats.js';
import { PRESETS, STRIP_KINDS } from '../model/replay.js';
import { type Calls, LONGEST_NOTE, LONGEST_REPLACEMENT, LONGEST_SELECTION, LONGEST_TITLE } from './protocol.js';

const upTo = (length: number): v.GenericSchema<string> => v.pipe(v.string(), v.trim(), v.maxLength(length));

const key = v.string();
const isOn = v.boolean();
const text = v.pipe(upTo(LONGEST_SELECTION), v.nonEmpty());
const words = v.pipe(upTo(LONGEST_REPLACEMENT), v.regex(/^[^⟦⟧\r\n]+$/));
const nothing = v.object({});

const CHANGE = v.variant('type', [
  v.object({ type: v.literal('keep'), keys: v.array(key), isOn }),
  v.object({ type: v.literal('keep-only'), key }),
  v.object({ type: v.literal('keep-range'), key, lastKey: v.optional(key) }),
  v.object({ type: v.literal('keep-none') }),
  v.object({ type: v.literal('later-turns'), isOn }),
  v.object({ type: v.literal('keep-all') }),
  v.object({ type: v.literal('strip'), what: v.picklist(STRIP_KINDS), key: v.optional(key), isOn }),
  v.object({ type: v.literal('images'), isOn }),
  v.object({ type: v.literal('mask'), text, words: v.optional(words) }),
  v.object({ type: v.literal('mask-here'), key, text, before: v.string(), after: v.string() }),
  v.object({ type: v.literal('unmask'), text, key: v.optional(key) }),
  v.object({ type: v.literal('harmless'), text, isOn }),
  v.object({ type: v.literal('note'), key, text: upTo(LONGEST_NOTE) }),
  v.object({ type: v.literal('title'), text: upTo(LONGEST_TITLE) }),
  v.object({ type: v.literal('preset'), preset: v.picklist(PRESETS.filter((preset) => preset !== 'none')) }),
  v.object({ type: v.literal('dismiss'), key }),
]);

export const REQUESTS: { [Name in keyof Calls]: v.GenericSchema<Calls[Name][0]> } = {
  state: nothing,
  change: CHANGE,
  show: v.object({ part: v.pipe(v.number(), v.integer(), v.minValue(0)) }),
  undo: nothing,
  redo: nothing,
  'mask-in-all-threads': v.object({ text }),
  turn: v.object({ key }),
  bodies: v.object({ key, numbers: v.array(v.number()) }),
  find: v.object({ text }),
  reveal: v.object({ label: v.string() }),
  quote: v.object({ turn: v.pipe(v.number(), v.integer(), v.minValue(1)) }),
  export: v.object({ format: v.picklist(FORMATS) }),
  done: nothing,
};
