// Decides whether the value after a telling name is a secret, or code, a label or a stand-in.

import type { Scan } from '../detector.js';
import { after, before } from '../text/lines.js';
import type { Strength } from './names.js';
import type { Value } from './pair-value.js';
import { saysPassword } from './password-words.js';
import { isStandIn } from './stand-ins.js';
import {
  isIdentifier,
  isOpaque,
  isPassphrase,
  isRunTogether,
  isScrambled,
  isWordy,
  looksLikePassword,
  passwordOfLogin,
} from './values.js';

export type Syntax = 'assignment' | 'flag' | 'argument' | 'spaced' | 'element' | 'fallback';

export interface Pair {
  name: string;
  nameStart: number;
  strength: Strength;
  syntax: Syntax;
}

const NUMBERED_VARIABLE = /^[a-z_]+\d$|^(?:[a-z]+[A-Z_]|[A-Z][a-z]+[A-Z])[A-Za-z_]*\d{0,3}[A-Za-z_]*$/;

const SMALL_WORD = / (?:the|is|an?|to|your|not|must|be|for|of|it|in|or|and|again|more|new|least|too)\b/;
const TRANSLATIONS = /(?:locales?|i18n|l10n|lang|translations?|messages|strings)[\\/._]|\.(?:po|arb|xlf|resx)\b/i;
const lettersOf = (text: string): string => text.replace(/[\W_]/g, '').toLowerCase();

/** Words for people to read, in any language. */
function isWording(value: string, { hints }: Scan): boolean {
  if (/\d/.test(value) && !value.includes(' ')) return false;
  const isSentence = /^\p{Lu}/u.test(value) && value.includes(' ') && (/[.?:]$/.test(value) || SMALL_WORD.test(value));
  return (
    isSentence ||
    /[\u0590-\u0e7f\u3040-\ud7af]|[\u0370-\u052f] /.test(value) ||
    saysPassword(value) ||
    TRANSLATIONS.test((hints.file ?? hints.command ?? '').slice(0, 300))
  );
}

/** A label for a form, a message, or another name. */
function isAboutSecret(value: string): boolean {
  if (/\d/.test(value) && !value.includes(' ')) return false;
  return (
    /pass(?:word|phrase|wd)|secret|token|credential|api.?key/i.test(value) && /^[\p{L}\d _.:,'’!?()/-]+$/u.test(value)
  );
}

function isQuotedPassword({ text: value }: Value, { syntax, name }: Pair): boolean {
  if (looksLikePassword(value) || isPassphrase(value)) return true;
  // Alone, "pass" is mostly a verb or a verdict.
  if (/^[Pp]ass$/.test(name) && (syntax === 'spaced' || !/^[a-z]{6,}$/i.test(value))) return false;
  if (isAboutSecret(value) || /^[\s,;:+)]|[\s(+=]$|^[A-Z]+(?:_[A-Z]+)+$/.test(value)) return false;
  if (value.includes(' ')) return syntax !== 'argument' && /^[ -~]{1,160}$/.test(value);
  return syntax === 'argument' ? false : value.length >= 4;
}

function isBarePassword({ text: value, start }: Value, { name, nameStart, syntax }: Pair, scan: Scan): boolean {
  const rest = after(scan.text, start + value.length, 40);
  const endsLine = /^\s*(?:#.*)?$/.test(rest);
  const isSetting =
    scan.isConfig || (/^[A-Z][A-Z0-9_]+$/.test(name) && !/^ ?=[ ]/.test(after(scan.text, nameStart + name.length, 3)));
  if (/^\d{4,}$/.test(value))
    return (
      syntax !== 'spaced' &&
      (/pin|code/i.test(name) ? !/gpio|led|_pin$|[a-z]Pin$/i.test(name) || isSetting : value.length >= 6)
    );
  if (isPassphrase(value) && !isAboutSecret(value))
    return syntax !== 'spaced' || endsLine || value.split('-').length > 3;
  // Elsewhere, a word and a number is a ticket or a version.
  if (/^[a-z]{3,}-\d{2,}$/i.test(value) && !/^(?:sha|aes|rsa|utf)-/i.test(value) && syntax !== 'spaced') return true;
  const inConnectionString =
    /;\s?$/.test(before(scan.text, nameStart, 2)) && scan.text[nameStart + name.length] === '=';
  if (looksLikePassword(value))
    return (
      isSetting || inConnectionString || !(isIdentifier(value) && NUMBERED_VARIABLE.test(value) && /^[,;)]/.test(rest))
    );
  if (isAboutSecret(value) || value.length < 4 || !/^[\p{L}\d]/u.test(value) || /[([<]|\w\.\w|:$/.test(value))
    return false;
  if (syntax === 'spaced' && isRunTogether(value) && scan.hints.isCommand) return /^pass/.test(name);
  if (syntax === 'spaced' && isRunTogether(value))
    return (
      (endsLine || / R[OW]\b/.test(rest)) &&
      /^\W*(?:\S+ ){0,6}$/.test(before(scan.text, nameStart, 80)) &&
      scan.hints.command !== undefined
    );
  if (syntax === 'flag')
    return name.startsWith('--') && /^[a-z]+$/i.test(value) && value.length >= 6 && /^\s*$|^ +-/.test(rest);
  return (
    syntax === 'element' ||
    inConnectionString ||
    (isSetting && syntax === 'assignment' && (endsLine || scan.text[nameStart + name.length] === '='))
  );
}

/** Code can name a variable `utf8ToB64`, but then has spaces around its `=`, or punctuation after the name. */
function isScrambledLiteral({ text, start, quoted }: Value, { strength, syntax }: Pair, scan: Scan): boolean {
  if (strength === 'hint' || syntax === 'spaced' || !/^[\w!@#$%^&*+/=-]+$/.test(text)) return false;
  const isCode = /^[,;).]/.test(scan.text.charAt(start + text.length)) || before(scan.text, start, 3) === ' = ';
  return (quoted || scan.isConfig || !isCode) && !isAboutSecret(text) && isScrambled(text);
}

const isParameter = ({ text }: Value, { name, nameStart }: Pair, scan: Scan): boolean =>
  scan.text[nameStart + name.length] === '=' && !/[^\w+/=.~%:-]/.test(text);

const isSalt = ({ text, quoted }: Value, { name }: Pair): boolean =>
  quoted && text.length >= 48 && !isWordy(text) && /salt|key/i.test(name) && /^[A-Z_]+$/.test(name);

function isChosen({ text, quoted }: Value, { name, strength, syntax }: Pair, scan: Scan): boolean {
  const isLiteral = quoted || scan.isConfig || /^[A-Z_]+$/.test(name) || !isIdentifier(text);
  const isComposed =
    (looksLikePassword(text) && /\d{2}|[!@#$%^]/.test(text)) || (isPassphrase(text) && text.split('-').length > 3);
  const isTelling = strength === 'token' ? syntax !== 'spaced' : /[!@#]$|\w[!@#]\w/.test(text);
  return isLiteral && text.length >= 8 && isComposed && isTelling && !isAboutSecret(text);
}

/** For the value of a key or a token, unless it is a reference such as `config.key`. */
function forKeys(applies: Ruling['applies']): Ruling['applies'] {
  return (value, pair, scan) => {
    const { text, quoted } = value;
    const isReference =
      !quoted && pair.syntax !== 'flag' && isIdentifier(text) && /[.$]|^_/.test(text) && !isOpaque(text, 24);
    return pair.strength !== 'password' && !isReference && applies(value, pair, scan);
  };
}

interface Ruling {
  /** Why the value is, or is not, a secret. */
  because: string;
  applies(value: Value, pair: Pair, scan: Scan): boolean;
}

/** If one of these applies, nothing else counts. */
const HARMLESS: Ruling[] = [
  { because: 'it is too short, or a stand-in', applies: ({ text }) => text.length < 4 || isStandIn(text) },
  { because: 'it is the next option', applies: ({ text }) => text.startsWith('-') && !isOpaque(text, 16) },
  {
    because: 'it is a call, or an index',
    applies: ({ text, quoted }) =>
      !quoted && /^[\w.$]+[([]/.test(text) && (isWordy(text) || /^[A-Za-z]+\.[a-z]+\(/.test(text)),
  },
  {
    because: 'its provider calls it publishable',
    applies: ({ text }, { name }) => /^pk_(?:live|test)_/.test(text) && /publi/i.test(name),
  },
  {
    because: 'a member of an enumeration repeats its name',
    applies: ({ text }, { name }) => lettersOf(text) === lettersOf(name),
  },
  {
    because: 'a PIN is a number, and a pin on a board has a name',
    applies: ({ text }, { name }) => /(?:^|[\W_])pin$/i.test(name) && /^[a-z_]+\d{0,2}$/i.test(text),
  },
  {
    because: 'a UUID or a prefixed id names a session, and does not open it',
    applies: ({ text }, { name }) => /[sS]ession(?:[_-][Ii]|I)[Dd]$|SESSION_ID$/.test(name) && /[_-]/.test(text),
  },
  {
    because: 'a signature opens something only as a parameter of a request',
    applies: (value, pair, scan) =>
      pair.strength === 'hint' && /sig(?:nature)?$/i.test(pair.name) && !isParameter(value, pair, scan),
  },
  {
    because: 'it is the name of a constant',
    applies: ({ text }, { syntax }) => syntax === 'argument' && /^[A-Z_]+$/.test(text),
  },
  {
    because: 'it is a row of keywords',
    applies: ({ text }, { syntax }) => syntax === 'spaced' && /^[A-Z]+\|/.test(text),
  },
];

/** Otherwise any one of these is enough. */
const SECRET: Ruling[] = [
  {
    because: 'it is a login with its password',
    applies: ({ text }, { strength, name }) =>
      strength !== 'password' && /auth|cred/i.test(name) && Boolean(passwordOfLogin(text)),
  },
  {
    because: 'code falls back on it when the variable is not set',
    applies: ({ text }, { syntax, strength }) =>
      syntax === 'fallback' && strength !== 'hint' && text.length >= 8 && !text.includes(' '),
  },
  {
    because: 'it is a login after the word for one, in a server’s settings',
    applies: ({ text }, { name, syntax }, { isConfig }) =>
      isConfig && syntax === 'spaced' && /auth$/i.test(name) && /^[\w.-]+:[^\s:/]{8,}$/.test(text),
  },
  { because: 'it is a scrambled literal', applies: isScrambledLiteral },
  {
    because: 'its name says password, and it is no wording',
    applies: (value, pair, scan) =>
      pair.strength === 'password' &&
      (value.quoted ? isQuotedPassword(value, pair) : isBarePassword(value, pair, scan)) &&
      !isWording(value.text, scan),
  },
  { because: 'it is a salt drawn from every printable character', applies: forKeys(isSalt) },
  {
    because: 'it is opaque',
    applies: forKeys(({ text }, { strength, syntax }) =>
      isOpaque(text, strength === 'hint' || syntax === 'spaced' ? 16 : 8),
    ),
  },
  { because: 'somebody chose it, as they would a password', applies: forKeys(isChosen) },
];

export function isSecret(value: Value, pair: Pair, scan: Scan): boolean {
  const holds = ({ applies }: Ruling): boolean => applies(value, pair, scan);
  return !HARMLESS.some(holds) && SECRET.some(holds);
}
