// Payment cards and bank accounts, which their check digits prove.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';

const ISSUER = re`(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])`;
const GROUPED = re`\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3}\b)?|\d{6}\1\d{4,5})`;
const CARD = lazy(re`\b${ISSUER}(?<![.+-]|\d )${anyOf(GROUPED, re`\d{14,19}`)}(?![\w-]|[. ]\d{4})`, 'g');
const CARD_WORD = lazy(
  anyWord(re`card \bpan\b \bcc visa amex paid pay charg refund karte carte tarjeta cartão карт 卡 カード 카드`),
  'i',
);
/** The numbers that payment services publish for tests repeat a few digits, or are these. */
const TEST_CARD = /(\d\d)\1{3}|0000|^(?:378282246|371449635|401288888|400005665|520082828|510510510|305693090)/;

function passesLuhn(digits: string): boolean {
  const weigh = (digit: string, place: number): number => Number(place % 2 ? '0246813579'[Number(digit)] : digit);
  return [...digits].reverse().reduce((sum, digit, place) => sum + weigh(digit, place), 0) % 10 === 0;
}

function maskCards({ text, add }: Scan): undefined {
  for (const { 0: number, 1: separator, index } of text.matchAll(CARD())) {
    const digits = number.replace(/\D/g, '');
    if (!passesLuhn(digits) || TEST_CARD.test(digits)) continue;
    // One in ten ids passes the check too, so an unbroken number needs a word before it, or in a table's heading.
    if (separator || CARD_WORD().test(`${text.slice(0, 120)} ${text.slice(Math.max(0, index - 80), index)}`))
      add(index, index + number.length, 'card', 'payment');
  }
}

/** Each country, and the length of its IBANs. */
const IBAN_LENGTHS = new Map(
  words(`
    AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 EG29 ES24 FI18 FO18
    FR27 GB22 GE22 GI23 GR27 HR21 HU28 IE22 IL23 IS26 IT27 JO30 KW30 KZ20 LB28 LI21 LT20 LU20 LV21 MC27 MD24 ME22 MK19
    MT31 MU30 NL18 NO15 PK24 PL28 PT25 QA29 RO24 RS22 SA24 SE24 SI19 SK24 SM27 TN24 TR26 UA29`).map((entry) => [
    entry.slice(0, 2),
    Number(entry.slice(2)),
  ]),
);
const IBAN = /[A-Z]{2}\d\d(?<!\w.{4})(?: ?[A-Z\d]){11,30}/g;
/** The samples that banks and standards print. */
const SAMPLE_IBAN = /^(?:DE8937040044|GB82WEST1234|GB29NWBK6016|GB33BUKB2020|NL91ABNA0417|FR1420041010)/;

function passesMod97(iban: string): boolean {
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((char) => Number.parseInt(char, 36)).join('');
  return BigInt(digits) % 97n === 1n;
}

function maskIbans({ text, add }: Scan): undefined {
  for (const { 0: run, index } of text.matchAll(IBAN)) {
    const length = IBAN_LENGTHS.get(run.slice(0, 2));
    const characters = [...run.matchAll(/\S/g)].slice(0, length ?? 0);
    const iban = characters.join('');
    if (iban.length === length && passesMod97(iban) && !SAMPLE_IBAN.test(iban))
      add(index, index + (characters.at(-1)?.index ?? 0) + 1, 'iban', 'payment');
  }
}

const TO_NUMBER = re`(?:[ _]?(?:number|no\.?))?["']?(?: is|:| ?=)? ?["']?`;
const BANK_CODE = re`(?:routing|sort.code)${TO_NUMBER}(\d{9}|\d\d-\d\d-\d\d)`;

export const PAYMENTS: Detector[] = [
  {
    name: 'card',
    triggers: [],
    needs: 'long number',
    at: maskCards,
    example: 'She used «{card}».',
    counterExample: 'Test with 4242 4242 4242 4242.',
  },
  {
    name: 'card-code',
    triggers: ['cvv', 'cvc'],
    pattern: re`\bcv[vc]2?["']?(?: is|:| ?=)? ?["']?(\d{3,4})\b`,
    flags: 'i',
    kind: 'card',
    rule: 'payment',
    accept: (code) => !/^(?:1234?|0+)$/.test(code),
    example: 'CVV: «7{digits:2}»',
    counterExample: 'cvc: "123"',
  },
  {
    name: 'bank-account',
    triggers: ['routing', 'sort code', 'sort_code', 'bank account', 'bank_account'],
    pattern: anyOf(
      re`${BANK_CODE}[^\n\d]{0,40}account${TO_NUMBER}(\d{7,17})\b`,
      re`bank.account${TO_NUMBER}(\d{7,19})\b`,
    ),
    flags: 'i',
    kind: 'account-id',
    rule: 'payment',
    accept: (number) => !/1234567|0{6}/.test(number),
    example: 'sort code «20-45-77», account «{digits:8}»',
    counterExample: 'routing 100000000 requests, account 42',
  },
  {
    name: 'iban',
    triggers: [],
    needs: 'long number',
    at: maskIbans,
    example: 'Send it to «{iban}» BIC',
    counterExample: 'Send it to DE00 {digits:18}',
  },
];
