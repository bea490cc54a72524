// Long strings that spell nothing. This finds most of what no table foresees.

import type { Detector, Scan } from '../detector.js';
import { before } from '../text/lines.js';
import { hasPublicLead, isLocalSession, isPublic, PUBLIC_PREFIXES, PUBLIC_STRETCH } from './public-values.js';
import { isWordy } from './values.js';

const SHORTEST_RUN = 20;
const SHORTEST_UNEXPLAINED = 16;
const SAMPLE = 400;
const IN_RUN = new Uint8Array(0x10000);
for (const char of 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/_=-')
  IN_RUN[char.charCodeAt(0)] = 1;

const PREFIXED_HEX = /^((?:[A-Za-z][A-Za-z0-9]{0,11}[_-]){1,3})[0-9a-f]{32,}$/;

/** As Zhipu and others issue them. Neither half would be taken alone. */
const ID_AND_KEY = /^[0-9a-f]{32}\.(?=[a-z\d]*[A-Z])(?![A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*\b)[A-Za-z\d]{16}(?!\w)/;

function switches(value: string): number {
  return value.match(/\d(?=\D)|\D(?=\d)/g)?.length ?? 0;
}

/** How much of a value is no part of a name: neither a word, a number, a hash nor a short code. */
function unexplainedLength(value: string): number {
  const parts = value.replace(/[0-9a-f]{32,}/g, '').split(/[_/-]/);
  const isExplained = (part: string): boolean =>
    part.length <= 4 || /^(?:0x)?(?:[\da-f]+|[\dA-F]+)$/.test(part) || (parts.length > 1 && isWordy(part));
  return parts.reduce((sum, part) => sum + (isExplained(part) ? 0 : part.length), 0);
}

function isRandom(whole: string): boolean {
  const value = whole.slice(0, SAMPLE);
  if (value.length < SHORTEST_RUN || /^[0-9a-f_-]+$|abcdef|ABCDEF|012345/i.test(value.replace(/[0-9a-f]{24,}/gi, '0')))
    return false;
  // A class that a migration tool names after its time.
  if (/^[A-Z][a-z]{2,}[A-Za-z\d]{0,40}?1[5-9]\d{11}$/.test(value)) return false;
  // A list of short codes, or a time.
  if (/^(?:[A-Za-z\d]{1,4}_){5}|\d{4}-\d\d-\d\dT\d\d/.test(value)) return false;
  if (unexplainedLength(value) < SHORTEST_UNEXPLAINED) return false;
  const [upper, lower] = [value.replace(/[^A-Z]+/g, '').length, value.replace(/[^a-z]+/g, '').length];
  if (Math.min(upper, lower) < (upper + lower) * 0.15)
    return (
      value.length >= 28 &&
      /^[A-Za-z0-9]+$/.test(value) &&
      /[g-z].*[g-z]/i.test(value) &&
      switches(value) >= 7 &&
      !isWordy(value)
    );
  const humps = value.match(/[a-z](?=[A-Z])/g)?.length ?? 0;
  return humps + switches(value) >= value.length / 6 && !isWordy(value) && (value.length >= 28 || /\d/.test(value));
}

function isPrefixedHex(value: string, following: string): boolean {
  const prefix = value.length < SAMPLE ? PREFIXED_HEX.exec(value)?.[1] : undefined;
  if (!prefix || /^\.\w/.test(following)) return false;
  const words = prefix.toLowerCase().split(/[_-]/).slice(0, -1);
  if (words.some((word) => /^(?:sk|key|api|tok|token|pat|secret|live)$/.test(word))) return true;
  return prefix.endsWith('_') && !words.some((word) => PUBLIC_PREFIXES.has(word));
}

/** Bare hex is a hash almost everywhere, except as an environment variable that is not named like one. */
function isHexVariable(text: string, start: number, value: string): boolean {
  if (value.length > SAMPLE || !/^[0-9a-f]{32}[0-9a-f-]*$/.test(value)) return false;
  const name = /\b([A-Z][A-Z0-9_]{2,60})=["']?$/.exec(before(text, start, 64))?.[1];
  return (
    name !== undefined &&
    !/SHA|HASH|SUM|MD5|DIGEST|COMMIT|REV|REF|HEAD|BASE|ID$|TAG|VERSION|RELEASE|BUILD|PRINT|TRACE|PUB|ACCOUNT|ZONE/.test(
      name,
    )
  );
}

type Piece = [start: number, end: number];

function findInPiece(text: string, found: Piece[], start: number, value: string): void {
  const end = start + value.length;
  if (value.length < SHORTEST_RUN) return;
  if (
    (isPrefixedHex(value, text.slice(end, end + 2)) && !hasPublicLead(text, start)) ||
    isHexVariable(text, start, value)
  )
    found.push([start, end]);
  else if (value.length === 32 && ID_AND_KEY.test(text.slice(start, end + 18))) found.push([start, end + 17]);
  else if (isRandom(value)) {
    // The folders before a random name are not part of it.
    const folders = /^(?:\/?[a-z]{2,}[a-z\d-]*\/)+/.exec(value.slice(0, SAMPLE))?.[0].length ?? 0;
    const name = value.slice(folders);
    if (folders > 3 && (name.length < SHORTEST_RUN || name.includes('/')))
      findInSegments(text, found, start, value, name);
    else if (!isPublic(text, start, value) && !isPublic(text, start + folders, name))
      found.push([start + (folders > 3 ? folders : 0), end]);
  } else if (value.includes('/')) findInSegments(text, found, start, value, '');
  else {
    const tail = /[_-]([A-Za-z0-9]{20,400})$/.exec(value.slice(-SAMPLE))?.[1];
    if (tail && isRandom(tail) && !isPublic(text, start, value)) found.push([start, end]);
  }
}

function findInSegments(text: string, found: Piece[], start: number, value: string, randomEnd: string): void {
  const end = start + value.length;
  if (isPublic(text, start, value)) return;
  if (/[+=]/.test(randomEnd) && isRandom(randomEnd)) found.push([end - randomEnd.length, end]);
  else for (const { 0: segment, index } of value.matchAll(/[^/]+/g)) findInPiece(text, found, start + index, segment);
}

/** Few runs pass this, and it costs far less than judging them. */
function hasDigitOrHumps(text: string, start: number, end: number): boolean {
  let humps = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) return true;
    if (code >= 65 && code <= 90 && ++humps * 5 > end - start) return true;
  }
  return false;
}

/** A dot, or the break where a terminal wrapped a full line, and then more of the same value. */
const GOES_ON = /(?:\.|(?<=\S{78})\r?\n(?=\S{0,200}[a-z][A-Z\d]))[\w+/-]+/y;

/** One value in many pieces gets one label, which also covers the short pieces between them. */
function joinPieces(text: string, pieces: Piece[]): Piece[] {
  const wholes: Piece[] = [];
  let reach = -1;
  for (const [start, end] of pieces) {
    const last = wholes.at(-1);
    if (last && start < reach) last[1] = end;
    else wholes.push([start, end]);
    for (GOES_ON.lastIndex = Math.max(end, reach); GOES_ON.test(text); ) reach = GOES_ON.lastIndex;
  }
  return wholes;
}

/** Steps a whole run's length at a time, and looks back only where it lands on a run's character. */
function nextRun(text: string, from: number): number {
  const [inRun, { length }] = [IN_RUN, text];
  for (let start = from; start + SHORTEST_RUN <= length; ) {
    let at = start + SHORTEST_RUN - 1;
    while (at >= start && inRun[text.charCodeAt(at)] === 1) at--;
    if (at < start) return start;
    start = at + 1;
  }
  return -1;
}

function maskRandomStrings(scan: Scan): undefined {
  const { text } = scan;
  const found: Piece[] = [];
  for (let start = nextRun(text, 0); start >= 0; ) {
    let end = start + SHORTEST_RUN;
    while (end < text.length && IN_RUN[text.charCodeAt(end)] === 1) end++;
    // An `=` inside a run joins a name to its value.
    if (!scan.isExempt(end - 1) && hasDigitOrHumps(text, start, end))
      for (const { 0: piece, index } of text.slice(start, end).matchAll(/[^=]+(?:={1,2}(?![^=]))?/g))
        findInPiece(text, found, start + index, piece);
    start = nextRun(text, end + 1);
  }
  if (found.length === 0) return;
  for (const { 0: stretch, index } of text.matchAll(PUBLIC_STRETCH())) scan.exempt(index, index + stretch.length);
  const nameAt = (start: number): string => /([\w-]+)=["']?$/.exec(before(text, start, 20))?.[1] ?? '';
  const pieces = found.filter(([start, end]) => !scan.isExempt(end - 1) && !isLocalSession(nameAt(start), scan));
  // The pieces are findings too, since each may stand alone elsewhere.
  const wholes = joinPieces(text, pieces);
  for (const piece of wholes.length < pieces.length ? [...wholes, ...pieces] : pieces)
    scan.add(...piece, 'secret', 'random-string');
}

export const RANDOM_STRINGS: Detector[] = [
  {
    name: 'random-string',
    triggers: [],
    at: maskRandomStrings,
    example: 'got «{mixed:40}» back',
    counterExample: 'commit {hex:40}, call_{mixed:24}',
  },
];
