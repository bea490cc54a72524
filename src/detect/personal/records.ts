// What a record says of a person, known by its field or column: names, dates of birth and street addresses.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { CAPITALISED, isPerson, PROPER_NAME } from '../identity/people.js';
import { anyOf, anyWord, lazy, matchAt, re } from '../pattern.js';
import { cellsBelow } from '../table-cells.js';
import { isPhone } from './contacts.js';

const NAME_PARTS = words('first last given family middle');
const NAME_FIELD = anyOf(re`${anyOf(...NAME_PARTS)}[_ ]?name`, 'surname');
const PEOPLE = words('full real customer contact patient employee');
const namesOf = (kinds: string[]): string[] => kinds.flatMap((kind) => [`${kind}name`, `${kind}_name`, `${kind} name`]);
const NAME_TRIGGERS = [...namesOf(NAME_PARTS), 'surname'];
const BIRTH_FIELD = re`(?:birth[_ ]?(?:date|day)?|dob)`;
const DATE = anyOf(re`(?:19|20)\d\d[./-]\d\d?[./-]\d\d?`, re`\d\d?[./-]\d\d?[./-](?:19|20)\d\d`);
const INTO_VALUE = re`["']? ?(?:[:=]|=>) ?`;
const ROAD = words('street avenue road lane boulevard');
const STREET = re`(\d{1,5}[a-z]?(?: [A-Z][a-z]{2,20}){2,4})`;
/** Without such a word before it, a street is as likely a venue's or a firm's. */
const OF_SOMEBODY = re`\b${anyWord('[Aa]ddress [Ll]ives? [Ss]hip [Ss]end [Dd]eliver [Bb]ill [Mm]oved')}[^\n]{0,30}`;
const ROAD_WORD = anyOf(...ROAD.map((word) => word.charAt(0).toUpperCase() + word.slice(1)));

/** A form's label in some language, or the people of examples and tests. */
const NOBODY = lazy(
  re`name|\b${anyWord(`
    first last given family nom pr[eé]nom nombre apellidos? nome cognome sobrenome string text required john jane
    smith alice bob carol charlie ada lovelace mustermann`)}\b`,
  'i',
);
const NOWHERE = /^(?:123\d?|456|789|221b?) |\b(?:main|test|example|sample|fake|muster|downing|wall)/i;
const ROUND_DATE = /^\d{4}.0?1.0?1$|^0?1.0?1.\d{4}$/;

const isNoSample = (name: string): boolean => isPerson(name) && !NOBODY().test(name) && /\p{Ll}|\p{Lo}/u.test(name);
const isStreet = (street: string): boolean =>
  /\d/.test(street) && /\p{Lu}\p{Ll}{2}/u.test(street) && !NOWHERE.test(street);
const isBirthDate = (date: string): boolean => !ROUND_DATE.test(date);

function fits(source: string, accept: (value: string) => boolean): (value: string) => boolean {
  const whole = lazy(`^${source}$`);
  return (value) => whole().test(value) && accept(value);
}

const FULL_NAME_FIELD = re`${anyOf(...PEOPLE)}[_ ]?name`;
const isName = fits(anyOf(PROPER_NAME, CAPITALISED), isNoSample);
/** Each with the heading that announces it. */
const COLUMNS = [
  { kind: 'name', heading: anyOf(NAME_FIELD, FULL_NAME_FIELD), holds: isName },
  { kind: 'birth-date', heading: re`(?:date[_ ]of[_ ])?${BIRTH_FIELD}`, holds: fits(DATE, isBirthDate) },
  { kind: 'phone', heading: '(?:phone|mobile)(?:[_ ]?number)?', holds: fits(re`[+(\d][\d ().-]{7,20}`, isPhone) },
  { kind: 'address', heading: '(?:street(?:[_ ]?address)?|address)', holds: fits('[^:/@=]{6,80}', isStreet) },
];
/** The test for a separator turns nearly all code away before a line is read. */
const HEADING = lazy(
  re`(?<![\w.])${anyOf(...COLUMNS.map(({ heading }) => `(${heading})`))}(?=["\x60]?(?:[,;)\t|│\r\n]| [ |│]))`,
  'iy',
);

function maskColumn(scan: Scan, index: number): undefined {
  const [name = '', ...groups] = matchAt(HEADING, scan.text, index) ?? [];
  const column = COLUMNS[groups.findIndex(Boolean)];
  if (!column) return;
  for (const { start, value } of cellsBelow(scan, { name, start: index, sought: column.kind }))
    if (column.holds(value)) scan.add(start, start + value.length, column.kind, 'record');
}

const NAME_IN_FIELD = lazy(re`${NAME_FIELD}${INTO_VALUE}["']([^"'\n]{2,40})["']`, 'iy');

function maskNameField({ text, add }: Scan, index: number): undefined {
  const name = matchAt(NAME_IN_FIELD, text, index)?.[1];
  const end = NAME_IN_FIELD().lastIndex - 1;
  if (name && isName(name)) add(end - name.length, end, 'name', 'record');
}

const HAN_NAME = re`[\u3400-\ud7af]{2,4}`;
/** The people of examples, a role, or a word about the field. */
const NO_HAN_NAME = /^(?:[张張]三|李四|王五|홍길동)|[名姓人者户员称空管理工师甲乙丙]|必填|未知|测试/;
const isHanName = fits(HAN_NAME, (name) => !NO_HAN_NAME.test(name));
const HAN_STREET = re`[\u3400-\u9fff]{2,10}[市区區县縣][\u3040-\u9fff]{2,20}\d[\d\u4e00-\u9fff-]{1,20}`;
/** Chinese, Japanese and Korean words that head a column or lead a field. */
const HAN_FIELDS = [
  { kind: 'name', label: '姓名 收件人 收货人 联系人 作者 氏名 担当者 이름 성명', holds: isHanName },
  { kind: 'phone', label: '手机号?码? 联系电话 电话 電話番号 전화번호', holds: fits(re`\d[\d-]{8,14}`, isPhone) },
  { kind: 'address', label: '地址 住址 住所', holds: fits(HAN_STREET, () => true) },
];
const HAN_LABEL = lazy(anyOf(...HAN_FIELDS.map(({ label }) => `(${anyWord(label)})`)), 'g');
const HAN_VALUE = lazy(re` ?[:：] ?([\d\u3040-\ud7af-]{2,60})`, 'y');

function maskHanFields(scan: Scan): undefined {
  for (const match of scan.text.matchAll(HAN_LABEL())) {
    const [name, ...groups] = match;
    const field = HAN_FIELDS[groups.findIndex(Boolean)];
    if (!field) continue;
    const stated = matchAt(HAN_VALUE, scan.text, match.index + name.length)?.[1];
    const entries = stated
      ? [{ start: HAN_VALUE().lastIndex - stated.length, value: stated }]
      : cellsBelow(scan, { name, start: match.index, sought: field.kind });
    for (const { start, value } of entries)
      if (field.holds(value)) scan.add(start, start + value.length, field.kind, 'record');
  }
}

export const RECORDS: Detector[] = [
  {
    name: 'name-field',
    triggers: NAME_TRIGGERS,
    at: maskNameField,
    example: '{"firstName": "«{Word}»", "last_name": "«{Word}»"}',
    counterExample: '{"firstName": "Vorname", "lastName": "Doe", surname: "required"}',
  },
  {
    name: 'birth-field',
    triggers: ['birth', 'dob'],
    pattern: re`(?<![a-z](?=dob))${BIRTH_FIELD}(?:${INTO_VALUE}| is )["']?(${DATE})`,
    flags: 'i',
    kind: 'birth-date',
    rule: 'record',
    accept: isBirthDate,
    example: '"dateOfBirth": "«1984-03-17»"',
    counterExample: 'birthDate = "1970-01-01"',
  },
  {
    name: 'street-field',
    triggers: ['street', 'address', 'line1'],
    pattern: re`(?:street(?:_?address)?\d?|address_?(?:line_?)?1|line1)${INTO_VALUE}["']([^"'\n]{6,80})["']`,
    flags: 'i',
    kind: 'address',
    rule: 'record',
    accept: isStreet,
    example: '"street": "«{Word}weg 14»"',
    counterExample: '"street": "123 Main St"',
  },
  {
    name: 'street-address',
    triggers: ROAD.map((word) => ` ${word}`),
    pattern: re` ${ROAD_WORD}(?=[,.\r\n"']|$)(?<=${OF_SOMEBODY}[\s"'(]${STREET})`,
    kind: 'address',
    rule: 'record',
    accept: isStreet,
    example: 'Send it to «48 {Word} Avenue», please',
    counterExample: 'The fair is at 48 {Word} Avenue. Address: 123 Main Street.',
  },
  {
    name: 'east-asian-record',
    triggers: [],
    needs: 'foreign letters',
    at: maskHanFields,
    example: '收件人：«陈晓岚»，地址：«青川市东湖区望江路48号»\n姓名,手机号\n«林致远»,«139{digits:8}»',
    counterExample: '姓名：必填，联系人：主管甲，地址：见配置文件',
  },
  {
    name: 'personal-column',
    triggers: [...NAME_TRIGGERS, ...namesOf(PEOPLE), ...words('date_of birth dob phone mobile street address')],
    at: maskColumn,
    example: 'id,full_name,phone,birth_date\n7,«{Word} {Word}»,«0171 {digits:7}»,«1984-03-17»',
    counterExample: 'id,full_name,address\n7,Jane Doe,10.0.0.7',
  },
];
