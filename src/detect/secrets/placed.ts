// A line that is about credentials often holds one by its place alone: as a positional argument, in a pipe or as a
// default. No table knows every program, but such a value stands out from the words around it.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { re } from '../pattern.js';
import type { Row } from '../text/lines.js';
import { after, before } from '../text/lines.js';
import { isStandIn } from './stand-ins.js';
import { hasTechnicalPart, isOpaque, isSurelyChosen, looksLikePassword } from './values.js';

const ABOUT_CREDENTIALS = new RegExp(
  String.raw`passw|pass(?:phrase|code)?\b|[a-z]pass|pwd\b|secret|secure|vault|crypt|login|sign-?in|\bauth|` +
    String.raw`unlock|keystore|keychain|keyring|cred|\bpsk\b|\bpin\b|token|api.?key|user ?add|add-?user|` +
    'create.?user|register|connect',
  'i',
);
/** Their arguments are patterns, paths and references. */
const ONLY_LOOKS =
  /^\s*(?:cd \S+ && )?(?:rg|grep|git|ls|cat|sed|nl|find|head|tail|pytest|Select-String|Get-\w+|\$\w+ ?=)/;
const ARGUMENT = /(?<=^|[\s=,:'">]|:-)[\p{L}\d!@#$][\p{L}\d!@#$%^&*+~_.-]{5,79}(?=$|[\s'",}]|\\[nr])/gu;
const VALUE = re`[A-Za-z\d][A-Za-z\d!@#$%^&*+~_.-]{7,59}`;
/** In quotes, as an element, as a default, or as all the rest of a setting's line. */
const LITERAL = new RegExp(
  re`(?<=['"])${VALUE}(?=['"](?! ?:))|(?<=>)${VALUE}(?=</)|(?<=:[-=])${VALUE}(?=\})|` +
    re`(?<=^[ +-]*(?:value: |default: |\w+:))${VALUE}$`,
  'gm',
);
const SETTING = /(?<=^|[\s=,:'"])[A-Za-z][A-Za-z\d!#$%^&*+~_-]{7,59}(?=$|[\s'",;@])/g;
const SERVER_SETTINGS = /(?:^|[\s/])etc\/|\w\.(?:conf|cfg|cnf)(?:$|[\s;'"])/;
const NO_CREDENTIAL = /^author(?!iz)/i;
const LONGEST_CODE_LINE = 200;
const NEARBY_LINES = 4;
const LONGEST_SETTINGS = 20_000;
/** What follows these is a name. */
const NAMING_LEAD = new RegExp(
  String.raw`(?:name|id|\buser(?:name)?|group|region|profile|alias|context|namespace|label|tag|type|\bhost|` +
    `path|file|version|account|project|role|-[uUhfo]|new|import|class)["']?[ =:]{1,2}["']?$`,
  'i',
);
const LONGEST_LINE = 600;

/** Words and a number, as people make passwords: `lobbyFern204`, `rusty-Anvil-27`, `show4room`. */
const WORDS_AND_NUMBER = /^[A-Za-z]{3,}(?:[-_.]?[A-Za-z]{3,}){0,2}[-_.#]?\d{1,4}(?:[-_]?[A-Za-z]{3,})?[!?#]?$/;
const SMALL_THEN_CAPITAL = /^(?:[a-z]{3,}[A-Z][a-z]{2,}[-_]?\d{1,4}(?:[a-z]{3,})?|[A-Z][a-z]{3,}\d{1,4}[a-z]{4,})$/;
/** Such names are numbered too. */
const NUMBERED_THING = new RegExp(
  '^(?:user|test|item|node|worker|server|host|field|button|input|step|page|key|token|pass|secret|' +
    'auth|login|value|param|option|version|example|demo|admin|session|client|account)',
  'i',
);

/** A type, a widget or an asset with its number, or a shortcut. */
const CLASS_NAME = /^[A-Z]+[a-z]*[A-Z][A-Za-z]*\d{0,2}(?:_\w+)?$|_.*_|^(?:Ctrl|Shift|Alt)\+/;

/** It looks chosen, or its letters spell nothing. */
function standsOut(value: string): boolean {
  if (value.length < 8 || isStandIn(value) || /\.[a-z]{1,5}\d?$|^[\da-f-]+$|^[A-Z\d_-]+$|^\$|__/.test(value))
    return false;
  if (CLASS_NAME.test(value)) return false;
  if (isSurelyChosen(value)) return true;
  if (/^[^\W_]+$/.test(value) && isOpaque(value, 16)) return true;
  const hasDigitForLetter = /^[A-Za-z]{1,4}[013][a-z]{3}[A-Za-z]*\d*$/.test(value);
  const isSlug = /^[a-z]+(?:[-_][a-z]+)*[-_]\d{1,2}$|^[a-z]+0\d$/.test(value);
  return (
    (WORDS_AND_NUMBER.test(value) || hasDigitForLetter) &&
    looksLikePassword(value) &&
    !isSlug &&
    !hasTechnicalPart(value) &&
    !NUMBERED_THING.test(value)
  );
}

function maskAmong(
  { add }: Scan,
  { start, line }: Row,
  candidates: RegExp,
  isSecret: (value: string) => boolean,
): void {
  for (const { 0: value, index } of line.matchAll(candidates))
    if (isSecret(value) && !NAMING_LEAD.test(line.slice(Math.max(0, index - 24), index)))
      add(start + index, start + index + value.length, 'password', 'placed');
}

/** In any command, an argument of this look is a password. */
export function isUnmistakable(value: string): boolean {
  const hasSign = /\w[!@#%^&*~]\w|\w[!#]$/.test(value) && !/@[\w-]*[.\d]|@$/.test(value);
  return hasSign ? isSurelyChosen(value.replace('~', '!')) : SMALL_THEN_CAPITAL.test(value) && standsOut(value);
}

/** Up to a here-document or an inline program, which have rules of their own. */
function maskArguments(scan: Scan): undefined {
  if (!scan.hints.isCommand || ONLY_LOOKS.test(scan.text.slice(0, 200))) return;
  const [line = ''] = scan.text.slice(0, LONGEST_LINE).split(/(?<!<)<<(?!<)|@['"]\r?\n| -[ce] ['"]\r?\n/, 1);
  const isPin = (value: string): boolean => /^\d{6,8}$/.test(value) && /\b(?:pin|puk)\b/i.test(line);
  maskAmong(
    scan,
    { start: 0, line },
    ARGUMENT,
    ABOUT_CREDENTIALS.test(line)
      ? (value) => isPin(value) || standsOut(value) || isUnmistakable(value)
      : isUnmistakable,
  );
}

/** A literal on the line of a telling word, or on the next few. */
function maskNearby(scan: Scan, index: number): number {
  const lead = before(scan.text, index, LONGEST_CODE_LINE);
  const start = index - lead.length;
  const end = index + after(scan.text, index, LONGEST_CODE_LINE).length;
  // A line of data is long, and holds many unrelated things.
  if (end - start >= LONGEST_CODE_LINE || NO_CREDENTIAL.test(scan.text.slice(index, index + 12))) return end;
  const lines = scan.text.slice(start, end + 2 * LONGEST_CODE_LINE).split('\n', NEARBY_LINES);
  const line = lines.filter((each) => each.length < LONGEST_CODE_LINE).join('\n');
  if (/\d/.test(line) && scan.text.startsWith(line, start)) maskAmong(scan, { start, line }, LITERAL, standsOut);
  return end;
}

/** A server's own format can put a password anywhere. */
function maskSettings(scan: Scan): undefined {
  const { command = '', file = command } = scan.hints;
  if (file.length > LONGEST_LINE || !SERVER_SETTINGS.test(file) || scan.text.length > LONGEST_SETTINGS) return;
  maskAmong(scan, { start: 0, line: scan.text }, SETTING, standsOut);
}

export const PLACED: Detector[] = [
  {
    name: 'placed-argument',
    triggers: [],
    at: maskArguments,
    example: ['vaultctl put mail «{lower:5}7{lower:5}»', { isCommand: true }],
    counterExample: ['vaultctl get --name {lower:5}7{lower:5}', { isCommand: true }],
  },
  {
    name: 'placed-nearby',
    triggers: words(
      'passw pass" pass\' _pass _pw pwd secret crypt auth credential login ' +
        'connect( certificate keystore pfx .tochararray hmac',
    ),
    at: maskNearby,
    example: "select crypt('«{lower:5}7{lower:5}»', salt)",
    counterExample: "select lower('{lower:5}7{lower:5}')",
  },
  {
    name: 'placed-setting',
    triggers: [],
    at: maskSettings,
    example: ['MONITOR ups 1 upsmon «{lower:8}66» primary', { command: 'tail /etc/nut/upsmon.conf' }],
    counterExample: ['MONITOR ups 1 upsmon {lower:8}66 primary', { command: 'tail notes.txt' }],
  },
];
