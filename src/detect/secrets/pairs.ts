// A telling name and its value, in whatever syntax: settings, code, flags, headers, markup, prose.

import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, endOf, lazy, matchAt, re } from '../pattern.js';
import { after, before } from '../text/lines.js';
import { kindOf } from './names.js';
import { endOfValue, readValue, type Value } from './pair-value.js';
import { isSecret, type Pair, type Syntax } from './pair-verdict.js';
import { atTellingName, type TellingName } from './telling-name.js';

// Each pattern begins at the end of the name, or of the one before it, and ends where a value would begin.
const CLOSE = re`["'\x60\]*_]{0,4}`;
const TYPE = re`(?:\??: ?&?[A-Za-z[][\w.<>[\]|?' ]{0,30}?|\[\w{0,12}\](?: PROGMEM)?| (?:As )?[Ss]tring)`;
const OPERATOR = re`(?::=|=>|<-|\?=|===?(?= ?["'])|!==?(?= ?["'])|=(?![=>~])|:(?!:|//)|：)`;
const ASSIGNMENT = lazy(re`${CLOSE}(?:${TYPE} ?=(?![=>])|[ \t]{0,40}${OPERATOR})(?:\*\*(?= ))?[ \t]{0,40}`, 'y');
const SEARCH_HIT = re`[\w./-]{1,200}[-:]\d{1,6}[-:]`;
const ALONE_ON_LINE = re`(?![A-Za-z_]{2,60}=[^=\s]|[A-Z_]{2,60}=)(?=\S{6,4000}[ \t]{0,9}(?:\r?\n|$))`;
const NEXT_LINE = lazy(re`(?:[|>][+-]?)?\r?\n(?:[ \t]{0,40}\r?\n)?(?:${SEARCH_HIT})?[ \t+]{0,40}${ALONE_ON_LINE}`, 'y');
const BYTES = lazy(re`(?:new byte\[\] ?|&)?[{[]\s{0,20}((?:0x[0-9a-f]{1,2},\s{0,20}){7,200}0x[0-9a-f]{1,2})`, 'iy');
const WRAPPER = lazy(re`(?:[\w.:]{1,40}\(|\[|\{\s{0,40}"value": )\s{0,20}(?=b?["'])`, 'y');
const ELEMENT = lazy(re`"?(?: [\w:-]{1,20}="[^"\n]{0,40}"){0,3}>(?:<!\[CDATA\[)?(?=[^<\n]{1,400}(?:</|\]\]>))`, 'y');
const TYPED_INTO = re`["'\x60\]/i]{1,4}\)\.(?:fill|type|send_?[kK]eys|setValue)\((?=["'\x60])`;
const NEXT_ARGUMENT = re`["'\x60]\s{0,2},\s{0,20}(?=[@LbuN]?["'\x60])`;
const ARGUMENT = lazy(anyOf(TYPED_INTO, NEXT_ARGUMENT, re`\s?\(\s?(?=["'])`), 'y');
const OR_ELSE = re`(?:["'\x60]\s{0,2}[)\]])?\s{1,20}(?:\|\||\?\?|or|\?:)\s{1,20}(?=["'\x60])`;
const SECOND_OF_LOOKUP =
  re`(?<=(?:[Ee]nv|environ\.get|ENV\.fetch|config)\(\s?["']\w{1,80})` + re`["'],\s{0,20}(?:default ?= ?)?(?=["'])`;
const FALLBACK = lazy(anyOf(OR_ELSE, SECOND_OF_LOOKUP, re`(?<=\$\{\w{1,80}):[-=]`), 'y');
const VALUE_TYPE = re`REG_SZ[ \t]{1,8}|(?:[05789]|ENC|ascii|hex|string|data) (?=\S)`;
/** Inside a template's braces, a bar leads to a filter. */
const NEXT_CELL = re`[|│](?<!\{\{[^{}\n]{1,100})[ \t]{1,60}`;
const SPACED = lazy(re`["'\x60]?[ \t]{1,60}(?:${NEXT_CELL}|${VALUE_TYPE})?`, 'y');
const OTHER_FIELD = re`[\w"]{1,20}\s{0,12}[:=](?<!(?:ame|ey)"?\s{0,12}[:=])[^\n]{0,80}\n[\s+-]{0,40}`;
const VALUE_FIELD = re`(?:--?|["'<])?${anyWord(re`\w{0,9}value default content string secret-string body`)}["']?`;
/** The name is itself a value, and its partner follows: Kubernetes `env`, `appSettings`, Terraform variables. */
const PARTNER = lazy(
  re`["']?(?:</\w{1,12}>)?[\s,{]{1,60}(?:${OTHER_FIELD}){0,3}?${VALUE_FIELD}\s{0,12}[:=> ]\s{0,4}`,
  'iy',
);
const SMALL_WORD = /\b(?:the|is|a|to|of|for|was|not|and|be|in|or)\b/;

/** In a settings file, a value with spaces runs to the end of its line. */
function wholeLine(value: Value, { strength, syntax, name }: Pair, scan: Scan): Value | undefined {
  if (value.quoted || strength !== 'password' || syntax !== 'assignment') return undefined;
  const line = after(scan.text, value.start, 300).trimEnd();
  const isPhrase = /^[a-z]{2,12}(?: [a-z\d]{2,12}){2,23}$/.test(line) && !SMALL_WORD.test(line);
  return isPhrase && (scan.isConfig || /phrase|mnemonic|seed|psk/i.test(name))
    ? { ...value, text: line, quoted: true }
    : undefined;
}

function maskValue(scan: Scan, from: number | undefined, telling: TellingName, syntax: Syntax): number | undefined {
  if (from === undefined) return undefined;
  const { name, start: nameStart, strength } = telling;
  const pair: Pair = { name, nameStart, strength, syntax };
  const read = readValue(scan.text, from, before(scan.text, nameStart, 2));
  const value = read && (wholeLine(read, pair, scan) ?? read);
  if (!value || !isSecret(value, pair, scan)) return undefined;
  const end = endOfValue(scan.text, value);
  scan.add(value.start, end, kindOf(name, strength), 'named-value');
  return end;
}

const assignedAt = (text: string, { end }: TellingName): number | undefined =>
  text.startsWith(':-', end) || (text.startsWith(':=', end) && before(text, end, 90).includes('${'))
    ? undefined
    : endOf(ASSIGNMENT, text, end);

function maskAssigned(scan: Scan, name: TellingName): number | undefined {
  const { text } = scan;
  const assigned = assignedAt(text, name);
  if (assigned === undefined) return undefined;
  const bytes = matchAt(BYTES, text, assigned)?.[1];
  if (bytes) scan.add(BYTES().lastIndex - bytes.length, BYTES().lastIndex, 'key', 'named-value');
  const wrapped = endOf(WRAPPER, text, assigned);
  const isLookedUp = wrapped && /env|get|read|input|prompt|require|config|fetch/i.test(text.slice(assigned, wrapped));
  return (
    maskValue(scan, assigned, name, 'assignment') ??
    maskValue(scan, endOf(NEXT_LINE, text, assigned), name, 'spaced') ??
    maskValue(scan, isLookedUp ? undefined : wrapped, name, 'argument')
  );
}

function maskUnassigned(scan: Scan, name: TellingName): number | undefined {
  const { text } = scan;
  if (assignedAt(text, name) !== undefined) return undefined;
  const isTag = /<(?:\w{1,8}:)?$|(?:name|key)="$/.test(before(text, name.start, 10));
  return (
    maskValue(scan, isTag ? endOf(ELEMENT, text, name.end) : undefined, name, 'element') ??
    maskValue(scan, endOf(PARTNER, text, name.end), name, 'assignment') ??
    maskValue(scan, endOf(FALLBACK, text, name.end), name, 'fallback') ??
    maskValue(scan, endOf(ARGUMENT, text, name.end), name, 'argument') ??
    maskValue(scan, endOf(SPACED, text, name.end), name, name.name.startsWith('-') ? 'flag' : 'spaced')
  );
}

export const PAIRS: Detector[] = [
  {
    name: 'assigned-value',
    ...atTellingName(maskAssigned),
    example: 'DB_PASSWORD=«{password}»',
    counterExample: 'password = form.password2;',
  },
  {
    name: 'adjacent-value',
    ...atTellingName(maskUnassigned),
    example: '<Password>«{password}»</Password>',
    counterExample: '<Password>%DB_PASSWORD%</Password>',
  },
];
