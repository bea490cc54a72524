// Judges a value by its looks: a piece of code, something a person chose, or something a machine drew.

import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { isCoined } from '../text/vocabulary.js';
import { isStandIn, SAMPLE } from './stand-ins.js';

const NUMBER_OR_DATE = re`v?\d+(?:\.\d+)+\S*|\d{4}-\d\d-\d\d\S*|\d+`;
const LONG_UNIT = anyWord('sec second min minute hr hour day week month year bit byte char digit');
const QUANTITY = re`\d{1,7}(?:\.\d+)?${anyWord(`[nuµm]?s [mhdwyx%] [kmgt]i?b? px r?em st nd rd th ${LONG_UNIT}s?`)}`;
const SHA = '(?:scram-|hmac-|ecdsa-)?sha';
const BITS = anyWord(re`8 16 32 58 64 128 192 224 256 384 512 [1-4]0\d\d`);
const ALGORITHM = re`${anyWord(re`
  (?:${SHA}|aes|rsa|utf|base|u?int|float|[hrep]s)[-_]?${BITS} ${SHA}-?[123] md[45] oauth[-_v]?[12] pkcs[-_]?\d\d?
  pbkdf2 argon2 x509 (?:x|ed)25519 ipv[46] (?:tls|http)[-_v]?[123]`)}(?:[a-z]{1,16}\d{1,3})?[a-z]{0,16}`;
/** Too short to take the letters that may follow an algorithm. */
const ABBREVIATION = 'b64|x64|x86';
const VARIANT = re`(?:[-_.][a-z]{0,12}\d{0,4}){0,4}`;
const TICKET_OR_TYPE = re`[A-Z]{2,10}-\d{1,6}|[a-z]{3,12}2?\(\d{1,5}\)?`;
/** These hold digits without being passwords. Each is spelt out, since a random value can begin like any of them. */
const TECHNICAL = lazy(
  `^${anyOf(NUMBER_OR_DATE, QUANTITY, anyOf(ALGORITHM, ABBREVIATION) + VARIANT, TICKET_OR_TYPE)}$`,
  'i',
);

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const CHANGE = /[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])|(?<=[A-Za-z])[!@#$%^&*+](?=\w)/g;
const PRONOUNCEABLE =
  /^(?!.*[^aeiouy]{5})(?!.*(?:q[^ul]|[jvx][^aeiouyhtp]|[^aeiouysnrd]x.|[^aeiounbd]j|[^aeiouysnrtlz]z)).*[aeiouy]/i;

/** The share of letters and digits that stand in words, as a name's do and a random string's do not. */
function wordShare(value: string): number {
  let [inWords, all] = [0, 0];
  for (const word of value.slice(0, SAMPLE).match(WORD) ?? []) {
    all += word.length;
    if (word.length >= 3 && word.length <= 24 && PRONOUNCEABLE.test(word))
      inWords += word.length > 3 && /[a-z]/.test(word) ? word.length : word.length * 0.6;
  }
  return all ? inWords / all : 1;
}

/** Each capital begins a word of some length. Random letters hardly ever fall so. */
const isCamelCase = (value: string): boolean =>
  /^[a-z]*(?:[_/.]?[A-Z][a-z]+){3,}$/.test(value) && value.replace(/[^A-Z]/g, '').length * 3.5 < value.length;

export const isWordy = (value: string): boolean => wordShare(value) >= 0.55 || isCamelCase(value.slice(0, SAMPLE));

/** A variable, member or type as code would name it. */
export const isIdentifier = (value: string): boolean =>
  /^[&*@!]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[!?]?$/.test(value.slice(0, SAMPLE));

const couldBeRandom = (sample: string): boolean => !/[^!-~]/.test(sample) && !TECHNICAL().test(sample);

/** Drawn by a machine: hex, a UUID, or letters and digits that spell nothing. */
export function isOpaque(value: string, least: number): boolean {
  const sample = value.slice(0, SAMPLE);
  if (value.length < least || !couldBeRandom(sample) || !/[A-Za-z]/.test(sample)) return false;
  if (/(?:^|[^a-z])(?=[a-f-]*\d)[0-9a-f][0-9a-f-]{15}/i.test(sample) && /\d[a-f]\d|[a-f]\d+[a-f]/i.test(sample))
    return true;
  return (
    !isWordy(sample) &&
    (/\d/.test(sample) ||
      (value.length >= 16 && /[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(sample)) ||
      /^(?:[A-Z]{16,}|[a-z]{16,})$/.test(sample))
  );
}

/**
 * Changes between digits, small letters and capitals more often than a name does. A random value can be
 * pronounceable by chance, so this is the lower bar for one that stands beside a telling name.
 */
export function isScrambled(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (sample.length < 10 || !couldBeRandom(sample)) return false;
  const changes = sample.match(CHANGE)?.length ?? 0;
  const hasInnerDigit = /[A-Za-z]\d+[A-Za-z]/.test(sample);
  if (hasInnerDigit && /^(?:[a-z\d]{16,}|[A-Z\d]{16,})$/.test(sample)) return true;
  return changes >= 3 && sample.length / (changes + 1) < (hasInnerDigit ? 5 : 3.5);
}

export const isPassphrase = (value: string): boolean =>
  /^[A-Za-z]{2,}\d{0,4}(?:-[A-Za-z]{2,}\d{0,4}|-\d{1,4}){2,9}$/.test(value) && !TECHNICAL().test(value);

/** Chosen by a person to pass a strength check: letters with digits or symbols, and no code around them. */
export function looksLikePassword(value: string): boolean {
  if (
    value.length < 6 ||
    value.length > SAMPLE ||
    /[\s\u3040-\u9fff]/.test(value) ||
    !/\p{L}/u.test(value) ||
    TECHNICAL().test(value)
  )
    return false;
  if (
    /^[\w$.]+(?:\(.*\)|\[.*\]|<.*>|[([<])[\w.]*$|^[\w.+-]+@[\w-]+(?:\.[a-z]+)+$|^[-([{<]/.test(value) &&
    !isOpaque(value.replace(/\W/g, ''), 10)
  )
    return false;
  if (/^[A-Za-z_]\w*(?:\.[a-z_]\w*)+(?:\.[A-Z_]+)?$/.test(value) && isWordy(value)) return false;
  if (/^[A-Za-z]{10,40}$/.test(value) && /[a-z][A-Z]/.test(value) && !isWordy(value)) return true;
  return /\d/.test(value) || /\p{L}[!@#$%^&*+~]+\p{L}|\p{L}[!@#$%^]$/u.test(value) || isOpaque(value, 12);
}

const NUMBERED_TERM = anyWord(`
  base esp stm win utf sha md ec oauth int float ipv route aes rsa tls ssl ed argon pbkdf pkcs http py python
  log web amd arm
  vec mat`);
const TECHNICAL_PART = lazy(
  anyWord(re`
    ${NUMBERED_TERM}-?\d (?:^|[^a-z])[vxs]\d [a-z][VS]\d k8s i18n \d{4}-\d\d %[0-9a-f]{2} @\d ^\w+\$\d+$
    [a-z][24](?:Json|String)`),
  'i',
);

export const hasTechnicalPart = (value: string): boolean => TECHNICAL_PART().test(value);

/** Words that are run together, as in `quietbadger`. No setting has such a value, but a password may. */
export const isRunTogether = (value: string): boolean => /^[a-z]{9,40}$/.test(value) && isCoined(value);

/** A numbered widget, asset or constant, such as `Button_12`. A password's number is longer, or it has a symbol. */
export const isCodeName = (value: string): boolean =>
  /^[A-Za-z]\w*$/.test(value) &&
  !/\d{3}$/.test(value) &&
  (value.includes('_') || /[a-z][A-Z][a-z]+(?:\d[A-Z]?|\d+[A-Z][a-z]{2,}\w*)$/.test(value)) &&
  !isOpaque(value.replace(/_.*/, ''), 10);

/** So much like a password, with its capital, its digit and a word, that it needs no name beside it. */
export function isSurelyChosen(value: string): boolean {
  if (!/^[\p{L}\d!@#$][\p{L}\d!@#$%^&*+_-]{7,39}$/u.test(value) || TECHNICAL_PART().test(value) || isStandIn(value))
    return false;
  if (isCodeName(value) || /^[A-Za-z]+_\d{3}$/.test(value)) return false;
  return /\d/.test(value) && /[a-z]{2}/.test(value) && /[A-Z!@#$%^&*]/.test(value) && !isOpaque(value, 17);
}

/** The password in `user:password`. */
export function passwordOfLogin(value: string): string | undefined {
  const password = /^[\w.@\\-]{1,80}:([^\s:/]{6,200})$/.exec(value)?.[1];
  return password && !isStandIn(password) && (looksLikePassword(password) || isOpaque(password, 8))
    ? password
    : undefined;
}

/** Masked where it was found, and nowhere else: one line of documentation must not hide a word throughout. */
export function isPlainWord(value: string): boolean {
  return (
    value.length < 6 ||
    /^\d{1,7}$/.test(value) ||
    '01234567890'.includes(value) ||
    (/^\p{L}+(?:[-_ .]\p{L}+)?$/u.test(value) && value.length < 20 && isWordy(value))
  );
}
