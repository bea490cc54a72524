// People and their accounts, known by the name of the field that holds them, or by an email address in their row.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { isName } from '../identity/common.js';
import { isSomebody, PROPER_NAME } from '../identity/people.js';
import { anyOf, anyWord, inAnyCase, lazy, matchAt, re } from '../pattern.js';
import { cellsBelow } from '../table-cells.js';
import { after } from '../text/lines.js';
import { isDictionaryWord, isWellKnown } from '../text/vocabulary.js';

const INTO_VALUE = re`["']? {0,24}(?::|=>?|>) {0,20}["']?`;
const VALUE_END = re`(?=["'\r\n,;}<]| {2}| <| \(|$)`;
const NUMBER_FIELD = re`(?:account|acct|routing)[_ ]?(?:no|nr|num(?:ber)?)\b`;
const COMPANY_FORM = anyWord(re`Ltd LLC Inc GmbH AG BV B\.V\. SA SAS SARL AB Oy ApS Pty`);
const PERSONAL_KEY = new RegExp(
  String.raw`e-?mail|iban|phone|birth|dob\b|login|salary|address|developer|author|principal|samaccount|` +
    'employee|customer|patient|user',
  'i',
);
const CELL_BREAK = re`["']? {0,30}(?:[|│,;\t]| {2}) {0,30}["']?`;
const KEY = re`["']?\w{0,20}`;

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
    name: 'company-name',
    triggers: ['name"', ' o = ', ' o=', '/o='],
    pattern:
      re`(?<=[Ss]ubject[:=].{0,60})[ /]O ?= ?([A-Z][\w &'.-]{2,60})(?=[,/\r\n]|$)|` +
      re`name": ?"([A-Z][\w &'.-]{2,60} ${COMPANY_FORM}\.?)"`,
    kind: 'company',
    rule: 'record',
    accept: (name) => !isWellKnown(name.split(/[ ,]/)[0] ?? '') && !/acme|example|contoso|internet widgits/i.test(name),
    example: '"name": "«{Word} Ceramics Ltd»"',
    counterExample: '"name": "Example Ltd"',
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
      re`@(?<=${PROPER_NAME}["']? [<(][\w.+-]{1,64}@)`,
      re`@(?<=[Nn]ame${INTO_VALUE}${PROPER_NAME}["']?,?\s{1,20}(?:[^\n{}@]{1,60}\s{1,20})?` +
        re`${KEY}[Mm]ail\w{0,8}${INTO_VALUE}[\w.+-]{1,64}@)`,
      re`@[\w.-]{3,80}(?:${CELL_BREAK}|["']?,?\s{1,20}${KEY}[Nn]ame${INTO_VALUE})` +
        re`${PROPER_NAME}(?=["']? *(?:[|│,;\t}\r\n]| {2}|$))`,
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
