// Secrets in sentences: "the password for staging is …", "use … as the token", "log in with admin / …".

import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, matchAt, re } from '../pattern.js';
import { after, before } from '../text/lines.js';
import { kindOf } from './names.js';
import { isStandIn } from './stand-ins.js';
import { atTellingName, type TellingName } from './telling-name.js';
import { isCodeName, isOpaque, isPassphrase, isSurelyChosen, looksLikePassword } from './values.js';

const CANDIDATE = re`(?:\*\*)?(?:[\x60"'“‘]([^\x60"'”’\n]{4,200})[\x60"'”’]|([^\s\x60"'(]{4,200}))`;
const VERB = anyWord(`is was are be from to now still it['’]s use using try with as ist lautet est es era`);
const INTRODUCED = lazy(anyOf(re`\b${VERB}[:,]? `, ' [éè] ', '[:=>→—–-] ', re`\(`, re`\S / `) + CANDIDATE, 'gid');
/** Plain words may stand between the name and the verb, but no code. */
const SENTENCE = lazy(re`^[*\x60]{0,2}(?:[ ,][\p{L}\d\s,'’"\x60@()*_/.:—–→-]{0,90})?$`, 'u');
const NAMED_AFTER = lazy(
  re`${CANDIDATE}(?:\*\*)? (?:as|is|was|for) (?:the|my|our|your|its|a|an)(?: [\w-]{1,20}){0,3} $`,
  'id',
);
/** A sentence announces it, and it stands alone on the next line. */
const BELOW = lazy(
  re`\n\s{0,20}(?:\x60{3}\w{0,9}\n)?(?:(?:\w{1,10} )?value: )?${CANDIDATE}[ \t]{0,9}(?=\r?\n|$)`,
  'iyd',
);
const LOGGING_IN = re`(?:log(?:ged)? ?in(?:to)?|sign(?:ed)? ?in|creds|credentials)\b[\w ,'’()-]{0,50}?`;
const USER = re`[\x60"]?[\w.@\\-]{2,60}[\x60"]?`;
const LOGIN = lazy(re`${LOGGING_IN}[: ] ?${USER}(?: ?/ ?|:| and | with (?![\w.@-]{2,60} ?/))${CANDIDATE}`, 'iyd');

const NAMES_AN_ID = /\b(?:commit|sha|hash|id|ray|trace|etag|revision|digest|fingerprint)\W+(?:is |was )?\W?$/i;

/** The words of a message about a password, which a password's own words seldom are. */
const MESSAGE_WORD = /\b(?:the|is|an?|to|too|not?|be|at|of|in|or|and|for|by|very|your|set)\b|ed\b/;

const isStatedWords = (value: string, lead: string): boolean =>
  /^[a-z]+(?: [a-z\d]+){2,7}$/.test(value) && !MESSAGE_WORD.test(value) && /password(?: \w+){0,3} is:? .$/i.test(lead);

function maskCandidate(scan: Scan, match: RegExpExecArray, offset: number, kind: string, isChosen: boolean): boolean {
  const quoted = match[1];
  const value = quoted ?? (match[2] ?? '').replace(/(?:\*\*)?[.,;:)?]{0,3}$/, '');
  const start = offset + ((match.indices?.[1] ?? match.indices?.[2])?.[0] ?? 0);
  const isPhrase =
    (isPassphrase(value) && (quoted !== undefined || /\d|(?:-.*){3}/.test(value))) ||
    (quoted !== undefined &&
      /^[a-z]+(?: [a-z]+){3,23}$/.test(value) &&
      /phrase|mnemonic/i.test(before(scan.text, start, 60))) ||
    (quoted !== undefined && isStatedWords(value, before(scan.text, start, 40)));
  const isSecret =
    isOpaque(value, 16) ||
    (isChosen &&
      ((looksLikePassword(value) && !/[(/=]|^\w+\.\w+$/.test(value) && !isCodeName(value)) ||
        isPhrase ||
        (/^\d{4,10}$/.test(value) && /\b(?:pin|passcode)\b[^.]*(?:is|:) \W?$/i.test(before(scan.text, start, 40)))));
  if (!isSecret || isStandIn(value) || NAMES_AN_ID.test(before(scan.text, start, 20))) return false;
  scan.add(start, start + value.length, kind, 'prose');
  return true;
}

function maskInProse(scan: Scan, { name, start: nameStart, end, strength }: TellingName): undefined {
  const { text } = scan;
  if (!/[\s,*`.]|^$/.test(text.charAt(end)) || !/^[\s`*("]?$/.test(text.charAt(nameStart - 1))) return;
  const [kind, isChosen] = [kindOf(name, strength), strength === 'password' || /cred/i.test(name)];
  const line = after(text, end, 300);
  for (const match of line.matchAll(INTRODUCED())) {
    const between = line.slice(0, match.index).replace(/from \S+ $/, '');
    if (!SENTENCE().test(between) || /\. [A-Z]\w+ \w+ \w+/.test(between)) break;
    // In "from one to another" there are two.
    if (maskCandidate(scan, match, end, kind, isChosen) && !match[0].startsWith('from')) return;
  }
  const below =
    SENTENCE().test(line.replace(/[[\]]/g, '')) && /\p{L} $|^ \p{L}/u.test(before(text, nameStart, 2) || line)
      ? matchAt(BELOW, text, end + line.length)
      : null;
  if (below && maskCandidate(scan, below, 0, kind, isChosen)) return;
  const lead = before(text, nameStart, 160);
  const earlier = / (?:as|is|was|for) (?:the|my|our|your|its|a|an) /.test(lead.slice(-70))
    ? NAMED_AFTER().exec(lead)
    : null;
  if (earlier) maskCandidate(scan, earlier, nameStart - lead.length, kind, isChosen);
}

/** The last resort after a password's name: a quoted text on its line or the next that can hardly be another thing. */
function maskNearby({ text, add }: Scan, { end: nameEnd, strength }: TellingName): undefined {
  if (strength !== 'password') return;
  const near = text
    .slice(nameEnd, nameEnd + 160)
    .split('\n', 2)
    .join('\n');
  for (const { 1: value = '', index } of near.matchAll(/["'`]([^\s"'`]{8,40})(?=["'`]|\r)/g)) {
    if (isSurelyChosen(value)) add(nameEnd + index + 1, nameEnd + index + 1 + value.length, 'password', 'nearby');
  }
}

function maskLogin(scan: Scan, index: number): undefined {
  const match = matchAt(LOGIN, scan.text, index);
  if (match) maskCandidate(scan, match, 0, 'password', true);
}

export const PROSE: Detector[] = [
  {
    name: 'sentence',
    ...atTellingName(maskInProse),
    example: 'The password for staging is «{password}», do not share it.',
    counterExample: 'The password for staging is expired, ask for another.',
  },
  {
    name: 'quoted-nearby',
    ...atTellingName(maskNearby),
    example: 'check(password, 3, "«{password}»")',
    counterExample: 'check(password, 3, "Base64Encoded")',
  },
  {
    name: 'user-and-password',
    triggers: ['log in', 'login', 'logged in', 'sign in', 'signed in', 'creds', 'credentials'],
    at: maskLogin,
    example: 'log in with admin / «{password}»',
    counterExample: 'log in with email / password',
  },
];
