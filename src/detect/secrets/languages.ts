// Secrets in sentences of other languages. Their grammars differ, so no verb is looked for: in such a sentence, a
// password stands out from the words around it.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { anyWord, endOf, lazy } from '../pattern.js';
import { after, before } from '../text/lines.js';
import { kindOf } from './names.js';
import { PASSWORD_IN_ASCII, PASSWORD_IN_OTHER_LETTERS, TOKEN_IN_OTHER_LETTERS } from './password-words.js';
import { isStandIn } from './stand-ins.js';
import { atTellingName, type TellingName } from './telling-name.js';
import { isCodeName, isOpaque, isPassphrase, isSurelyChosen, looksLikePassword } from './values.js';

const REACH = 90;
const TERM_IN_ASCII = lazy(`(?<![a-z])${anyWord(PASSWORD_IN_ASCII).replaceAll('_', ' ')}[a-z]{0,4}(?= |: )`, 'iy');
const TERM_IN_OTHER_LETTERS = lazy(`(${anyWord(PASSWORD_IN_OTHER_LETTERS)})|${anyWord(TOKEN_IN_OTHER_LETTERS)}`, 'gi');
/** Printable ASCII, without the quotes, brackets and punctuation around it. */
const CANDIDATE = /[\w!@#$%^&+~][!#-&*-;=?-Z\\^_a-z~]{2,200}(?<![.,;:?*])/g;
const SENTENCE_END = /[。！？；]|[.?] \p{Lu}/u;
/** After these, even a plain word or a number is the password, if the clause ends with it. */
const STATED = /^\s?(?:[:：=]|(?:[都就也]?[是为為]|[改设設][成为為]|は|[는은]|это|—)[:：]?)\s?["'`“「]?$/;
const CLAUSE_END = /^["'`”」]?\s?(?:$|[，。、,;；)）]|です|입니다)/;
const CODE_OR_ADDRESS = /\\|:\/\/|^[\w.-]+(?:\/[\w.-]+){2}|=|^\w+\.\w+$|^[\d.:/-]+$|^[a-z]+-\d{1,2}$/;

function isSecret(value: string, isChosen: boolean): boolean {
  if (CODE_OR_ADDRESS.test(value.replace(/=+$/, '')) || isCodeName(value)) return false;
  const isPhrase = isPassphrase(value) && /\d|(?:-.*){3}/.test(value);
  return isOpaque(value, 16) || (isChosen && (looksLikePassword(value) || isPhrase));
}

function maskAround({ text, add }: Scan, start: number, end: number, kind: string): undefined {
  const isChosen = kind === 'password';
  const [sentence = ''] = after(text, end, REACH + 200).split(SENTENCE_END, 1);
  for (const { 0: run, index } of sentence.matchAll(CANDIDATE)) {
    if (index > REACH || /\b(?:id|commit|hash|sha\d*)\W{1,3}$/i.test(sentence.slice(0, index))) break;
    // "admin/…" gives a user and a password.
    const value = isChosen ? run.replace(/^[\w.@-]{2,24}[/:](?=[^/]+$)/, '') : run;
    const valueEnd = end + index + run.length;
    const isStated =
      isChosen &&
      /^[a-z\d]{4,}$/.test(value) &&
      STATED.test(sentence.slice(0, index)) &&
      (/\d/.test(value) || text.charCodeAt(start) > 0xff) &&
      CLAUSE_END.test(after(text, valueEnd, 5));
    if (!(isStated || isSecret(value, isChosen)) || isStandIn(run) || isStandIn(value)) continue;
    add(valueEnd - value.length, valueEnd, kind, 'prose');
    return;
  }
  // Many languages can also put it first: "use … as the password".
  const lead = isChosen ? before(text, start, 50) : '';
  const { 0: earlier, index = 0 } = [...lead.matchAll(CANDIDATE)].findLast(([run]) => isSurelyChosen(run)) ?? {};
  const from = start - lead.length + index;
  if (earlier && /[!@#$%^&*]|\d\d$/.test(earlier) && !/[(=.]/.test(lead.slice(index)))
    add(from, from + earlier.length, kind, 'prose');
}

function maskInAscii(scan: Scan, index: number): undefined {
  const end = endOf(TERM_IN_ASCII, scan.text, index);
  if (end) maskAround(scan, index, end, 'password');
}

function maskInOtherLetters(scan: Scan): undefined {
  for (const { 0: term, 1: password, index } of scan.text.matchAll(TERM_IN_OTHER_LETTERS()))
    maskAround(scan, index, index + term.length, password ? 'password' : 'token');
}

/** An English term in a sentence of another script. */
function maskAfterLoanWord(scan: Scan, { name, start, end, strength }: TellingName): undefined {
  if (/^ ?[\u0370-\u1fff\u3040-\ud7af]/.test(scan.text.slice(end, end + 2)))
    maskAround(scan, start, end, kindOf(name, strength));
}

export const LANGUAGES: Detector[] = [
  {
    name: 'latin-languages',
    triggers: words(PASSWORD_IN_ASCII).map((term) => term.replace(/[^a-z_].*/, '').replaceAll('_', ' ')),
    at: maskInAscii,
    example: 'Kata sandi untuk server adalah «{password}», tolong dicek.',
    counterExample: 'Das Passwort ist abgelaufen, siehe RFC-6238.',
  },
  {
    name: 'other-scripts',
    triggers: [],
    needs: 'foreign letters',
    at: maskInOtherLetters,
    example: '密码是«{password}»，帮我看看',
    counterExample: '密码用 bcrypt 保存，显示在 TextBlock_12',
  },
  {
    name: 'loan-word',
    ...atTellingName(maskAfterLoanWord),
    example: '我的token是«{hex:32}»，帮我看看',
    counterExample: '这个token是用 base64 编码的',
  },
];
