// A line that is about credentials often holds one by its place alone: as a positional argument, in a pipe or as a
// default. No table knows every program, but such a value stands out from the words around it.

import type { Detector, Scan } from '../detector.js';
import type { Row } from '../text/lines.js';
import { after, before } from '../text/lines.js';
import { isStandIn } from './stand-ins.js';
import { hasTechnicalPart, isOpaque, isPassphrase, isSurelyChosen, looksLikePassword } from './values.js';

const ABOUT_CREDENTIALS =
  /passw|pass(?:phrase|code)?\b|[a-z]pass|pwd\b|secret|secure|vault|crypt|login|sign-?in|\bauth|unlock|keystore|keychain|keyring|cred|\bpsk\b|\bpin\b|token|api.?key|user ?add|add-?user|create.?user/i;
/** Their arguments are patterns, paths and references. */
const ONLY_LOOKS =
  /^\s*(?:cd \S+ && )?(?:rg|grep|git|ls|cat|sed|nl|find|head|tail|pytest|Select-String|Get-\w+|\$\w+ ?=)/;
const ARGUMENT = /(?<=^|[\s=,:'"]|:-)[\p{L}\d!@#$][\p{L}\d!@#$%^&*+~_.-]{5,79}(?=$|[\s'",}]|\\[nr])/gu;
const LITERAL = /(?<=[(,=] ?['"]|:-)[\p{L}\d!@#$][\p{L}\d!@#$%^&*+~_-]{7,59}(?=['"] ?[,)]|\})/gu;
/** What follows these is a name. */
const NAMING_LEAD =
  /(?:name|id|user(?:name)?|group|region|profile|alias|context|namespace|label|tag|type|host|path|file|version|account|project|role|server|-[nuUhfo]|new|import|class)["']?[ =:]{1,2}["']?$/i;
const LONGEST_LINE = 600;

/** Words with a number or a sign among them, as people make passwords, or letters that spell nothing. */
function standsOut(value: string): boolean {
  if (isStandIn(value) || /\.\w{1,5}$|^[\da-f-]+$|^[A-Z\d_]+$|^\$|__/.test(value) || !looksLikePassword(value))
    return false;
  if (isSurelyChosen(value)) return true;
  if (/^\w+$/.test(value) && isOpaque(value, 16)) return !value.includes('_');
  const hasInnerDigit = /[a-z]{3}\d{1,4}[a-z]{3}|^[A-Za-z]{1,4}[013][a-z]{3}/i.test(value);
  const endsInNumber = /^[a-z]{3,}[A-Z][a-z]{2,}\d{1,4}$/.test(value);
  const isPhrase = isPassphrase(value) && /[A-Z]/.test(value) && /\d/.test(value);
  return (
    value.length >= 8 && !hasTechnicalPart(value) && !value.includes('_') && (hasInnerDigit || endsInNumber || isPhrase)
  );
}

function maskInLine({ add }: Scan, { start, line }: Row, candidates: RegExp, isAboutCredentials: boolean): void {
  for (const { 0: value, index } of line.matchAll(candidates)) {
    const lead = line.slice(Math.max(0, index - 24), index);
    const isPin = /^\d{6,8}$/.test(value) && /pin\W{1,3}$/i.test(lead);
    const isSure = /\w[!@#%^&*]\w|\w[!#]$/.test(value) && !/@[\w-]*[.\d]|@$/.test(value) && isSurelyChosen(value);
    if (isPin || isSure || (isAboutCredentials && !NAMING_LEAD.test(lead) && standsOut(value)))
      add(start + index, start + index + value.length, 'password', 'placed');
  }
}

/** Up to a here-document or an inline program, which have rules of their own. */
function maskArguments(scan: Scan): undefined {
  if (!scan.hints.isCommand || ONLY_LOOKS.test(scan.text.slice(0, 200))) return;
  const [line = ''] = scan.text.slice(0, LONGEST_LINE).split(/(?<!<)<<(?!<)|@['"]\r?\n| -[ce] ['"]\r?\n/, 1);
  maskInLine(scan, { start: 0, line }, ARGUMENT, ABOUT_CREDENTIALS.test(line));
}

function maskLiterals(scan: Scan, index: number): number {
  const lead = before(scan.text, index, LONGEST_LINE);
  const line = lead + after(scan.text, index, LONGEST_LINE);
  const start = index - lead.length;
  if (ABOUT_CREDENTIALS.test(line)) maskInLine(scan, { start, line }, LITERAL, true);
  return start + line.length;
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
    name: 'placed-literal',
    triggers: ['crypt(', 'default(', ':-'],
    at: maskLiterals,
    example: "select crypt('«{lower:5}7{lower:5}»', salt)",
    counterExample: "port | default('{lower:5}7{lower:5}')",
  },
];
