// People and their accounts, known by the name of the field that holds them, or by an email address in their row.

import type { Detector, Scan } from '../detector.js';
import { isName } from '../identity/common.js';
import { isPerson, PROPER_NAME } from '../identity/people.js';
import { anyOf, anyWord, inAnyCase, lazy, matchAt, re, words } from '../pattern.js';
import { cellsBelow } from '../table-cells.js';
import { after } from '../text/lines.js';
import { isCoined, isDictionaryWord, isWellKnown } from '../text/vocabulary.js';

const INTO_VALUE = re`["']? {0,12}(?::|=>?) {0,20}["']?`;
const VALUE_END = re`(?=["'\r\n,;}]| {2}| <| \(|$)`;
const LOGIN_FIELDS = words(
  'user login screen_name nickname handle samaccountname owner author creator assignee _by uid',
);
const ROLES = words(
  'display holder owner assignee reporter reviewer approver author sender recipient payee payer beneficiary billing shipping member student driver guest client manager',
);
const NAME_FIELD = re`(?:(?:${anyOf(...ROLES)}|account)[_ ]?name|assignee|reporter|beneficiary|holder)`;
const NUMBER_FIELD = re`(?:account|acct|routing)[_ ]?(?:no|nr|num(?:ber)?)\b`;
const QUOTED_LOGIN = re`["']? ?[:=] ?["']@?([A-Za-z][\w.-]{2,38})["']`;
/** Code has such pairs too, so a bare value has only small letters, and ends its line or its word. */
const BARE_LOGIN = re`(?:: {1,20}| = (?=\S+(?:\r?\n|$))|=|(?<=--\w+) )@?([a-z][a-z\d.-]{3,38})(?=\r?\n|$| [\w-]+=| -|,[a-z]{2}=)`;
const COMPANY_FORM = anyWord(re`Ltd LLC Inc GmbH AG BV B\.V\. SA SAS SARL AB Oy ApS Pty`);
const PERSONAL_KEY = /e-?mail|iban|phone|birth|dob\b|login|salary|address/i;
const SHOUTED_NAME = '([A-Z]{2,20}(?: [A-Z]{2,20}){1,3})';
const NAME = anyOf(PROPER_NAME, SHOUTED_NAME);
const CELL_BREAK = re`["']? {0,30}(?:[|│,;\t]| {2}) {0,30}["']?`;
const KEY = re`["']?\w{0,20}`;

/** A label, a title or a product is mostly words that a dictionary has. A person's name is mostly not. */
function isSomebody(name: string): boolean {
  const parts = name.split(' ').filter((part) => /^\p{Lu}/u.test(part) && !part.endsWith('.'));
  const isSpelledAsName =
    parts.every((part) => /^\p{Lu}[\p{Ll}'’]+(?:[-'’]?\p{Lu}\p{Ll}+)?$/u.test(part)) || name === name.toUpperCase();
  const unknown = parts.filter((part) => !isDictionaryWord(part));
  const isMostlyUnknown = unknown.length > parts.length / 2 || (parts.length === 2 && isCoined(parts[1] ?? ''));
  return isSpelledAsName && isMostlyUnknown && isPerson(name);
}

const COMPANY = re`([A-Z][\w&'.-]{1,30}(?: (?:[A-Z&][\w&'.-]{0,30}|and)){0,4})(?=["'<,/\r\n]|$)`;
const HAS_FORM = lazy(re` ${COMPANY_FORM}\.?$`);
/** Under its label, one with wrong check digits is still nearly somebody's account. The banks' own samples are not. */
const isMistypedIban = (value: string): boolean =>
  /^[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}$/.test(value) && !/0532 ?0130|1234 ?5|WEST|NWBK|(\d)\1{7}/.test(value);

const NAMED = lazy(re`(?<![\w.])${inAnyCase('name')}${INTO_VALUE}${PROPER_NAME}${VALUE_END}`, 'dy');
const WHOLE_NAME = lazy(`^${PROPER_NAME}$`);

/** `name` alone is a person's in a record, or a table, whose other fields are personal. */
function maskPlainName(scan: Scan, index: number): undefined {
  const { text, add } = scan;
  const range = matchAt(NAMED, text, index)?.indices?.[1];
  const isPersonal = (reach: number): boolean =>
    PERSONAL_KEY.test(text.slice(Math.max(0, index - reach), index + reach));
  if (range && isPersonal(160) && isSomebody(text.slice(...range))) add(...range, 'name', 'record');
  if (
    range ||
    /\w/.test(text.charAt(index - 1)) ||
    !/^(?:[,;|\t]| [ |])/.test(text.slice(index + 4, index + 6)) ||
    !isPersonal(80)
  )
    return;
  for (const { start, value } of cellsBelow(scan, {
    name: text.slice(index, index + 4),
    start: index,
    sought: 'person',
  }))
    if (WHOLE_NAME().test(value) && isSomebody(value)) add(start, start + value.length, 'name', 'record');
}

function maskOwners({ text, hints, add }: Scan): undefined {
  if (!/CODEOWNERS|MAINTAINERS/.test((hints.file ?? hints.command ?? '').slice(0, 500))) return;
  for (const { 0: handle, index } of text.matchAll(/(?<=\s@)[A-Za-z][\w-]{2,38}/g))
    if (isName(handle) && !isDictionaryWord(handle)) add(index, index + handle.length, 'user', 'account');
}

export const FIELDS: Detector[] = [
  {
    name: 'plain-name',
    triggers: ['name'],
    at: maskPlainName,
    example: 'name,salary\n«{Word} {Word}»,4100',
    counterExample: 'name,version\n{Word} {Word},4',
  },
  {
    name: 'code-owner',
    triggers: [],
    at: maskOwners,
    example: ['/infra/ @«{word}»', { file: '.github/CODEOWNERS' }],
    counterExample: ['use @{word}', { file: 'README.md' }],
  },
  {
    name: 'handle-in-comment',
    triggers: ['todo(', 'fixme(', 'cc @', 'by @', 'thanks @'],
    pattern: re`(?:[A-Z]{4,5}\(@?|\b\w{2,6} @)([A-Za-z][\w.-]{2,38})(?![\w/])`,
    kind: 'user',
    rule: 'account',
    accept: (handle) => isName(handle) && !isDictionaryWord(handle),
    example: '// TODO(«{word}»): round each line',
    counterExample: '// TODO(performance): round each line',
  },
  {
    name: 'company-field',
    triggers: ['company', 'organization', 'organisation', 'business', 'name"', ' o = ', ' o=', '/o='],
    pattern: anyOf(
      re`(?:${inAnyCase('(?:company|organi[sz]ation|business)(?:_?name)?')}["']? ?[:=>] ?["']?|(?<=[Ss]ubject[:=].{0,60})[ /]O ?= ?)${COMPANY}`,
      re`name": ?"([A-Z][\w &'.-]{2,60} ${COMPANY_FORM}\.?)"`,
    ),
    kind: 'company',
    rule: 'record',
    accept: (name) =>
      !isWellKnown(name.split(/[ ,]/)[0] ?? '') &&
      !/acme|example|contoso/i.test(name) &&
      (!isDictionaryWord(name) || HAS_FORM().test(name)),
    example: '"company": "«{Word} Analytics»"',
    counterExample: '"company": "Example Company"',
  },
  {
    name: 'labelled-iban',
    triggers: ['iban'],
    at(scan, index) {
      const stated = /^iban["']? ?[:=] ?["']?([A-Z\d ]{15,42}[A-Z\d])/di.exec(after(scan.text, index, 60));
      const entries = stated?.indices?.[1]
        ? [{ start: index + stated.indices[1][0], value: stated[1] ?? '' }]
        : cellsBelow(scan, { name: scan.text.slice(index, index + 4), start: index, sought: 'iban' });
      for (const { start, value } of entries)
        if (isMistypedIban(value)) scan.add(start, start + value.length, 'iban', 'record');
      return undefined;
    },
    example: 'iban,amount\n«DE00{digits:18}»,12',
    counterExample: 'iban,amount\nunknown,12',
  },
  {
    name: 'login-field',
    triggers: LOGIN_FIELDS,
    pattern: re`${inAnyCase(`${anyOf(...LOGIN_FIELDS)}(?:_?name)?`)}${anyOf(QUOTED_LOGIN, BARE_LOGIN)}`,
    kind: 'user',
    rule: 'account',
    accept: (login) =>
      isName(login) &&
      !/[A-Z]{2}|_.*_/.test(login) &&
      !/\.(?:name|id|user\w*|login|value)$/.test(login) &&
      !isDictionaryWord(login),
    example: '{"username":"«{word}82»"}',
    counterExample: '{"username":"test_user"}',
  },
  {
    name: 'person-field',
    triggers: [...ROLES, 'accountname', 'account_name', 'account name'],
    pattern: re`(?=${inAnyCase(NAME_FIELD)}${INTO_VALUE})[\w ]{1,20}${INTO_VALUE}${NAME}${VALUE_END}`,
    kind: 'name',
    rule: 'record',
    accept: isSomebody,
    example: '"bankAccountName": "«{Word} {Word}»"',
    counterExample: '"displayName": "Order History"',
  },
  {
    name: 'account-number',
    triggers: ['account', 'acct', 'routing'],
    pattern: re`${NUMBER_FIELD}${INTO_VALUE}(?!0*1234|(?:0000|1111))(\d[\d -]{5,20}\d)(?![\w.])`,
    flags: 'i',
    kind: 'account-id',
    rule: 'record',
    example: '"bankAccountNo": "«6{digits:10}»"',
    counterExample: '"accountNumber": "000123456789"',
  },
  {
    name: 'name-beside-email',
    triggers: ['@'],
    pattern: anyOf(
      re`@(?<=(?:^|[\n|│,;\t"']| {2}) ?${PROPER_NAME}${CELL_BREAK}(?:[^\n|│,;\t@]{1,30}${CELL_BREAK})?[\w.+-]{1,64}@)`,
      re`@(?<=[Nn]ame${INTO_VALUE}${PROPER_NAME}["']?,?\s{1,20}(?:[^\n{}@]{1,60}\s{1,20})?${KEY}[Mm]ail\w{0,8}${INTO_VALUE}[\w.+-]{1,64}@)`,
      re`@[\w.-]{3,80}(?:${CELL_BREAK}|["']?,?\s{1,20}${KEY}[Nn]ame${INTO_VALUE})${PROPER_NAME}(?=["']? *(?:[|│,;\t}\r\n]| {2}|$))`,
    ),
    kind: 'name',
    rule: 'record',
    accept: isSomebody,
    example: ' 17 | «{Word} {Word}» | mv@example.com',
    counterExample: ' 17 | Sales Desk | desk@example.com',
  },
  {
    name: 'signature',
    triggers: words('regards, sincerely, cheers, best, thanks, wishes, cordialement,'),
    pattern: re`\w{4,12},\r?\n(?:\r?\n)?[+> ]{0,4}${PROPER_NAME}(?=\r?\n|$)`,
    kind: 'name',
    rule: 'record',
    accept: isSomebody,
    example: 'Kind regards,\n«{Word} {Word}»\n',
    counterExample: 'Kind regards,\nThe Support Team\n',
  },
];
