// Picks the request out of a prompt: the person's own words, without the log, code or template around them.

import { present } from '../common/lists.js';
import { typedParts } from './pasted.js';

/** A request stands before or after a paste, so the middle of a huge prompt is not read. */
const HEAD = 20_000;
const TAIL = 5000;
const GAP = '…';

const ASKED = 'user[ _-]?(?:input|request|prompt|query|task)|arguments';
/** Where a saved prompt or a program puts the words that it was given. */
const SLOTS = [
  new RegExp(String.raw`^(?:#+ |\*\*)?(?:${ASKED})\W{0,3}\n\s*\x60{3}\w*\r?\n([\s\S]*?)\n\x60{3}`, 'im'),
  new RegExp(String.raw`^<(?:${ASKED})>([\s\S]*?)</(?:${ASKED})>`, 'im'),
  /^\s*[{[][\s\S]{0,2000}?"user[ _-]?(?:input|request|prompt)": ?"((?:[^"\\\n]|\\.)+)"/i,
];
const FRONT_MATTER = /^\s*---\r?\n(?:[\w-]+:.*\r?\n|[ \t-].*\r?\n){1,40}?---\r?\n/;
/** Its fences may be glued to the words and the code beside them. */
const FENCED = /```[\s\S]*?```|(?<=^|\n)```[\s\S]*/g;
/** Chinese and Japanese need no space or new line before a paste, or after it. */
const WIDE = String.raw`\u3040-\u30ff\u4e00-\u9fff`;
const GLUED_BEFORE = new RegExp(String.raw`^[${WIDE}][${WIDE}\u3000-\u303f\uff00-\uffef, ]{3,300}`);
const GLUED_AFTER = new RegExp(String.raw`[${WIDE}][^\n"'<>{};]{3,300}$`);

const ANY_WIDE = new RegExp(`[${WIDE}]`);
const ENDS_WIDE = new RegExp(String.raw`[${WIDE}]{2}[\s\u3000-\u303f\uff00-\uffef.?!]*$`);
const SHORTEST_PASTE = 70;

function slotIn(prompt: string): string | undefined {
  const words = SLOTS.map((slot) => slot.exec(prompt)?.[1]?.trim()).find(Boolean);
  return words && words !== '$ARGUMENTS' ? words.replace(/\\n/g, '\n').replace(/\\(["\\])/g, '$1') : undefined;
}

function aroundPaste(pasted: string): string {
  const text = pasted.trim();
  return present([GLUED_BEFORE.exec(text)?.[0], GAP, GLUED_AFTER.exec(text.slice(-400))?.[0]]).join(' ');
}

/** Someone who ends in Chinese or Japanese has pasted a long start that has none. */
function afterForeignPaste(request: string): string {
  const first = request.search(ANY_WIDE);
  return first >= SHORTEST_PASTE && ENDS_WIDE.test(request.slice(-40)) ? `${GAP} ${request.slice(first)}` : request;
}

/** An ellipsis stands where a paste was. A prompt that is all paste is its own request. */
export function requestIn(prompt: string): string {
  const ends =
    prompt.length > HEAD + TAIL ? prompt.slice(0, HEAD) + prompt.slice(-TAIL).replace(/^.*(?=\n)/, '') : prompt;
  const typed = slotIn(ends) ?? ends.replace(FRONT_MATTER, '');
  const parts = typedParts(typed.replace(FENCED, `\n${GAP}\n`));
  const written = parts.map(({ text, isPasted }) => (isPasted ? `${aroundPaste(text)}\n` : text)).join('');
  const request = written.replace(/(?<=^|\s)…(?:\s+…(?=\s|$))+/g, GAP).replace(/^\s*…\s/, '');
  return /[\p{L}\p{N}]/u.test(request) ? afterForeignPaste(request) : prompt;
}

const ASSENT = new RegExp(
  String.raw`^\W*(?:y(?:es|ep|eah|up)?|ok(?:ay)?|sure|please (?:do|go|proceed|continue)|` +
    'go (?:on|ahead|for it)|do (?:it|that|so|all|both)|proceed|continue|next|lgtm|sounds good|' +
    'let.s (?:do|go)|(?:please )?implement (?:it|that|this|the plan)|fix (?:it|that|them)|try again|' +
    String.raw`option \w|\d)\b`,
  'i',
);
const LONGEST_ASSENT = 60;
/** In bytes, since a character of Chinese or Japanese says as much as several letters. */
const SHORTEST_REQUEST = { latin: 12, other: 34 };

/** Such as "yes, do it", which means something only after the request before it. */
export function saysLittle(text: string): boolean {
  const shortest = /^[\0-\u024f]*$/.test(text) ? SHORTEST_REQUEST.latin : SHORTEST_REQUEST.other;
  return Buffer.byteLength(text) < shortest || (text.length <= LONGEST_ASSENT && ASSENT.test(text));
}
