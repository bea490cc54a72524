// Passwords that an agent types into a page, through a browser tool or a script.

import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { before } from '../text/lines.js';
import { PASSWORD_IN_ASCII, PASSWORD_IN_OTHER_LETTERS } from './password-words.js';
import { isUnmistakable } from './placed.js';
import { isGiven, QUOTED } from './statements.js';

const FIELD_NAME = anyOf(
  re`pass(?:word|wd|code|phrase)|\b(?:pwd?|pass|pin|otp|cv[vc])\b|secret|token|api.?key|shared key|verification code`,
  anyWord(PASSWORD_IN_ASCII).replaceAll('_', ' '),
  anyWord(PASSWORD_IN_OTHER_LETTERS),
);
const SECRET_FIELD = lazy(FIELD_NAME, 'i');
const TYPED_ARGUMENT = /"(?:text|value|keys|input|content)": ?"([^"\n]{3,200})"/dg;
/** In a page's snapshot, the handle by which a later call names a field. */
const HANDLE = /\b(?:ref|uid)=([\w-]{1,20})/;
const TYPING_CALL = anyWord('fill type send_?keys set_?value press_?sequentially type_?text');

/** The handles of the secret fields in a snapshot. */
export const secretFieldsIn = (snapshot: string): string[] =>
  (snapshot.match(/^.{0,200}textbox .{1,200}/gm) ?? []).flatMap((line) =>
    SECRET_FIELD().test(line) ? (HANDLE.exec(line)?.[1] ?? []) : [],
  );

/** The rest of the arguments beside a typed text, up to the braces around them. */
function siblingsOf(text: string, start: number, end: number): string {
  const [lead, rest] = [text.slice(Math.max(0, start - 300), start), text.slice(end, end + 300)];
  return `${lead.slice(lead.lastIndexOf('{') + 1)} ${rest.split('}', 1)[0]}`;
}

function maskToolArguments({ text, hints: { secretFields }, add }: Scan): undefined {
  if (!secretFields) return;
  for (const { 0: whole, 1: value = '', index, indices } of text.matchAll(TYPED_ARGUMENT)) {
    const field = siblingsOf(text, index, index + whole.length);
    const isForSecret = SECRET_FIELD().test(field) || secretFields.some((handle) => field.includes(`"${handle}"`));
    const isSecret = isForSecret ? isGiven(value) : isUnmistakable(value);
    if (isSecret && indices?.[1]) add(...indices[1], 'password', 'browser');
  }
}

const SNAPSHOT_VALUE = /textbox "([^"\n]{1,60})"(?: \[?[\w=-]{1,30}\]?){0,6}(?:: "?| value=")([^"\s]{3,200})/dy;

function maskSnapshotValue({ text, add }: Scan, index: number): undefined {
  SNAPSHOT_VALUE.lastIndex = index;
  const match = SNAPSHOT_VALUE.exec(text);
  const range = match?.indices?.[2];
  if (range && SECRET_FIELD().test(match[1] ?? '') && isGiven(text.slice(...range)))
    add(...range, 'password', 'browser');
}

const TYPED_BY_SCRIPT = lazy(re`\.${TYPING_CALL}\((?:("[^"\n]{1,80}"|'[^'\n]{1,80}'), ?)?${QUOTED}(?=\)|, ?\{)`, 'iyd');

function maskScripted({ text, add }: Scan, index: number): undefined {
  TYPED_BY_SCRIPT().lastIndex = index;
  const match = TYPED_BY_SCRIPT().exec(text);
  const range = match?.indices?.[2] ?? match?.indices?.[3];
  if (!range || !isGiven(text.slice(...range))) return;
  const field = match?.[1] ?? before(text, index, 100).split(';').at(-1) ?? '';
  if (SECRET_FIELD().test(field)) add(...range, 'password', 'browser');
}

export const BROWSER: Detector[] = [
  {
    name: 'browser-tool',
    triggers: [],
    at: maskToolArguments,
    example: ['{"uid": "1_5", "value": "«{word}»"}', { secretFields: ['1_5'] }],
    counterExample: ['{"uid": "1_4", "value": "Invoice2026"}', { secretFields: ['1_5'] }],
  },
  {
    name: 'page-snapshot',
    triggers: ['textbox "'],
    at: maskSnapshotValue,
    example: '- textbox "Password" [ref=e14]: «{word}»',
    counterExample: '- textbox "Search" [ref=e7]: Invoice2026',
  },
  {
    name: 'browser-script',
    triggers: ['.fill(', '.type', '.send', '.setvalue(', '.set_value(', '.press'],
    at: maskScripted,
    example: "page.getByRole('textbox', { name: 'Password' }).fill('«{word}»')",
    counterExample: "page.getByRole('textbox', { name: 'Search' }).fill('Invoice2026')",
  },
];
