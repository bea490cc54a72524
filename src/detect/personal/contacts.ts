// Phone numbers and the numbers that states give to people.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { anyOf, anyWord, re } from '../pattern.js';

const NUMBER_END = re`(?![\w%]|[.:,-]\d)`;
/** From a label to its value. */
const LABEL_END = re`[\w ]{0,12}?["'*]{0,2}(?: is| at| on|[.:：=>]| ?=>?|は|是|为|[는은])?[ *]{0,3}["']?`;
const LOCAL_NUMBER = re`(\(?\d{2,5}\)?(?:[ ./-]{0,2}\d{1,8}){1,5})${NUMBER_END}`;
const PHONE_LABELS = words('phone mobile tel cell fax whatsapp handy celular msisdn');
const PHONE_IN_OTHER_SCRIPTS = anyWord(re`
  (?:电话|手机|電話|手機|携帯)(?:号码?|番号|號碼)? 联系方式 連絡先 전화(?:번호)? 휴대폰 연락처 [Тт]елефон điện\sthoại [Tt]eléfono
  [Tt]éléphone`);
/** How people give their number. Each begins with enough ASCII to be a trigger. */
const OFFERS = words(`
  my_number_is mon_numéro_est -moi_au joindre_au joignable_au meine_nummer_ist mich_unter erreichbar_unter mame_al
  mero_es chiamami_al`).map((offer) => offer.replaceAll('_', ' '));
const ID_LABELS = words('ssn passport cpf dni aadhaar nino steuer-id personnummer pesel');
const DATE_OR_ADDRESS = /^(?:19|20)\d\d[./-]\d\d?[./-]|^\d\d?[./-]\d\d?[./-]\d{4}|^\d+\.\d+$|^(?:\d{1,3}\.){3}\d+$/;
/** Ranges kept for fiction, and what people type when they make a number up. */
const MADE_UP = /^1?(?:\d{3})?555(?:01\d\d)$|^1?555|^447700900|^07700900|1234567|2345678|9876543|(\d)\1{5}|13800138/;

export function isPhone(number: string): boolean {
  const digits = number.replace(/\D/g, '');
  return digits.length >= 9 && digits.length <= 15 && !MADE_UP.test(digits) && !DATE_OR_ADDRESS.test(number);
}

function hasCitizenCheckDigit(id: string): boolean {
  return [...id].reduce((rest, digit) => (2 * rest + (digit === 'X' ? 10 : Number(digit))) % 11, 0) === 1;
}

const AS_PHONE = { kind: 'phone', rule: 'phone', accept: isPhone };
const AS_ID = { kind: 'national-id', rule: 'national-id', accept: (id: string) => !/123-?45-?6|^[0-]+$/.test(id) };
/** At the start of a line the sign may be a patch's, and after a value it adds. */
const BEFORE_PLUS = re`(?<=[\s"'(\x60>,|:=\u3000-\uffff])(?<!\n|[\d)] )`;
const COUNTRY = re`(?:1(?=[ .(-]{0,2}[2-9])|[2-9]\d{0,2})`;

export const CONTACTS: Detector[] = [
  {
    name: 'international-phone',
    triggers: words('+1 +2 +3 +4 +5 +6 +7 +8 +9'),
    pattern: re`${BEFORE_PLUS}(\+${COUNTRY}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,13})${NUMBER_END}`,
    ...AS_PHONE,
    accept: (number) => isPhone(number) && !/^\+\d+\.\d+$|^\+(?:2147483647|4294967295)$/.test(number),
    example: 'Call «+49 171 {digits:7}» today',
    counterExample: 'Call +1 202 555 0143 at 09:00 +0800\n+4{digits:10}',
  },
  {
    name: 'labelled-phone',
    triggers: [...PHONE_LABELS.filter((label) => label.length > 4), 'tel:', 'tel.', 'tel"', 'telefon', 'cell:', 'fax:'],
    pattern: re`(?<![a-z]{2}(?=tel))${anyOf(...PHONE_LABELS)}${LABEL_END}${LOCAL_NUMBER}`,
    flags: 'i',
    ...AS_PHONE,
    example: '"phone_number": "«0171 {digits:7}»"',
    counterExample: '"phone_verified_at": "2026-04-14 09:12"',
  },
  {
    name: 'offered-phone',
    triggers: [
      ...['me', 'him', 'her'].flatMap((whom) => [` ${whom} on `, ` ${whom} at `]),
      ...OFFERS.map((offer) => offer.replace(/[^ -~].*/, '')),
    ],
    pattern: re`${anyOf(re`(?<=call|text|ring|reach) \w{2,3} (?:on|at)`, ...OFFERS)} ${LOCAL_NUMBER}`,
    flags: 'i',
    ...AS_PHONE,
    example: 'Call me on «07911 {digits:6}», appelle-moi au «06 {digits:2} 41 {digits:2} 17»',
    counterExample: 'Call me at 14:30 or on 2026-04-14',
  },
  {
    name: 'phone-in-other-scripts',
    triggers: [],
    needs: 'foreign letters',
    pattern: PHONE_IN_OTHER_SCRIPTS + LABEL_END + LOCAL_NUMBER,
    ...AS_PHONE,
    example: '手机号是«139{digits:8}»',
    counterExample: '手机号是11位',
  },
  {
    name: 'north-american-phone',
    triggers: [],
    needs: 'long number',
    pattern: re`(\([2-9]\d\d\) ?[2-9]\d\d-\d{4}|\b[2-9]\d\d-[2-9]\d\d-\d{4}(?<![\w./-].{12}))${NUMBER_END}`,
    ...AS_PHONE,
    example: 'Call «(415) 8{digits:2}-{digits:4}»',
    counterExample: 'Part AB-415-8{digits:2}-{digits:4}',
  },
  {
    name: 'east-asian-mobile',
    triggers: [],
    needs: 'long number',
    pattern: re`(0[1789]0-\d{4}-\d{4})(?<![\w./-].{13})${NUMBER_END}`,
    ...AS_PHONE,
    example: 'こちらへ «090-4{digits:3}-{digits:4}»',
    counterExample: 'Part AB-090-4{digits:3}-{digits:4}',
  },
  {
    name: 'chinese-citizen-id',
    triggers: [],
    needs: 'long number',
    pattern: re`\b([1-6]\d{5}(?:19[3-9]|20[0-2])\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX])(?<!\..{18})(?!\w|\.\d)`,
    ...AS_ID,
    accept: hasCitizenCheckDigit,
    example: '7,«330106198403170415»,12',
    counterExample: '7,330106198403170410,12',
  },
  {
    name: 'national-id',
    triggers: [...ID_LABELS, 'social security'],
    pattern: re`(?<![a-z])${anyOf(...ID_LABELS, 'social security')}${LABEL_END}([A-Z]{0,2}\d[\d.-]{5,16}[\dA-Z])\b`,
    flags: 'i',
    ...AS_ID,
    accept: (id) => AS_ID.accept(id) && /\d{3}/.test(id) && !DATE_OR_ADDRESS.test(id),
    example: 'SSN: «5{digits:2}-{digits:2}-{digits:4}»',
    counterExample: 'passport 0.7.0-beta, SSN: 123-45-6789',
  },
  {
    name: 'national-id-in-other-scripts',
    triggers: [],
    needs: 'foreign letters',
    pattern: re`${anyWord('身份[证證](?:号码?)? マイナンバー 주민(?:등록)?번호')}${LABEL_END}(\d[\d-]{10,16}[\dXx])`,
    ...AS_ID,
    example: '身份证号：«{digits:17}X»',
    counterExample: '身份证号：18位',
  },
];
