// The name around a trigger word, for the rows that look for the value which belongs to it.

import type { CodeRow, Scan } from '../detector.js';
import { endOf, lazy } from '../pattern.js';
import { before } from '../text/lines.js';
import { NAME_TRIGGERS, type Strength, strengthOf } from './names.js';
import { isLocalSession } from './public-values.js';

const LONGEST_NAME = 80;
/** Most triggers stand in these. A name that holds one and is telling has another trigger too. */
const COMMON_WORD = lazy('pat(?:h|ch|tern)|sign(?!at)|author(?!iz)|ping', 'iy');
const IN_NAME = Uint8Array.from({ length: 256 }, (_, code) => Number(/[\wñ.-]/.test(String.fromCharCode(code))));

export interface TellingName {
  name: string;
  start: number;
  end: number;
  strength: Strength;
}

export interface NameReading {
  index: number;
  /** Undefined when it tells nothing, or once a row has found its value. */
  open?: TellingName;
  doneUpTo: number;
}

function strengthInPlace(scan: Scan, name: string, start: number): Strength | undefined {
  const { text } = scan;
  // In a connection string, PWD is no working directory.
  const strength = name === 'PWD' && text[start - 1] === ';' ? 'password' : strengthOf(name);
  // In a URL it is a user's name, and the password after it has a rule of its own.
  if (!strength || text.startsWith('://', start - 3)) return undefined;
  const isPublicKey =
    /^key/i.test(name) && /\b(?:public|gpg|pgp|host|cache(?: \w+){0,3}) $/i.test(before(text, start, 32));
  const isTestVerdict = name === 'PASS' && /^[: ]/.test(text.charAt(start + name.length));
  return isPublicKey || isTestVerdict || isLocalSession(name, scan) ? undefined : strength;
}

function read(scan: Scan, index: number): NameReading {
  const { text } = scan;
  if (endOf(COMMON_WORD, text, index)) return { index, open: undefined, doneUpTo: index + 1 };
  let [start, end] = [index, index];
  while (start > index - LONGEST_NAME && IN_NAME[text.charCodeAt(start - 1)] === 1) start--;
  while (end < index + LONGEST_NAME && IN_NAME[text.charCodeAt(end)] === 1) end++;
  if (end - start >= LONGEST_NAME) return { index, open: undefined, doneUpTo: end };
  while (text[end - 1] === '.') end--;
  const name = text.slice(start, end);
  const strength = strengthInPlace(scan, name, start);
  return { index, open: strength && { name, start, end, strength }, doneUpTo: end };
}

/** `find` returns the value's end if it is sure of one, and later rows then pass over the name. */
export function atTellingName(
  find: (scan: Scan, name: TellingName) => number | undefined,
): Pick<CodeRow, 'triggers' | 'at'> {
  return {
    triggers: NAME_TRIGGERS,
    at(scan, index) {
      if (scan.lastName?.index !== index) scan.lastName = read(scan, index);
      const reading = scan.lastName;
      const valueEnd = reading.open && find(scan, reading.open);
      if (valueEnd) [reading.open, reading.doneUpTo] = [undefined, valueEnd];
      return reading.doneUpTo;
    },
  };
}
