// Fields and columns are named in endless ways, but their last words say whether they hold a person, an organisation
// or a machine. A value there is somebody's when no dictionary has it.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { anyWord, endOf, lazy, matchAt, re } from '../pattern.js';
import { wordsOf } from '../secrets/names.js';
import { isStandIn } from '../secrets/stand-ins.js';
import type { Entry } from '../table-cells.js';
import { cellsBelow } from '../table-cells.js';
import { after, before, rowsFrom } from '../text/lines.js';
import { isCoined } from '../text/vocabulary.js';
import { isName } from './common.js';
import { isOwnHost } from './own-hosts.js';
import { isSomebody, PROPER_NAME } from './people.js';

const ACTS = 'created updated modified approved reviewed requested deleted submitted signed triggered started owned';
const ROLES = `user owner author reviewer assignee reporter approver creator committer maintainer member sender
  recipient
  payee payer beneficiary holder customer contact employee manager patient student driver guest`;
const NAME_KINDS = 'first last given family full sur nick screen display account billing shipping principal';
const ORGANISATIONS = 'org organi[sz]ation company business team tenant workspace account employer customer';
const MACHINES = 'host hostname server endpoint domain url uri certificate';

const KEY_KINDS = {
  person:
    re`(?:${anyWord(ROLES)}s?|login|handle|uid)(?: ?name)?|${anyWord(NAME_KINDS)} ?name|` +
    re`${anyWord(ACTS)} ?by|samaccountname`,
  organisation: re`${anyWord(ORGANISATIONS)}s?(?: ?(?:(?:display )?name|slug|id))?`,
  machine: re`${anyWord(MACHINES)}s?(?: name)?`,
};
type KeyKind = keyof typeof KEY_KINDS;
const KEY_TESTS = Object.entries(KEY_KINDS).map(([kind, source]) => ({
  kind: kind as KeyKind,
  test: lazy(`(?:^| )(?:${source})$`),
}));

const KEY_END = lazy(re`[A-Za-z_]{0,30}(?: (?:[Nn]ame|ID|[Bb]y)\b)?`, 'y');
const SEPARATOR = lazy(re`["'\]]?(?:[ \t]{0,40}(?::|=>?)[ \t]{0,40}|>|\((?=["'])|(?<=--[\w-]+) )\[?`, 'y');
const QUOTED_VALUE = lazy(re`["']@?([^"'\n]{3,80})["']`, 'dy');
/** Code has such pairs too, so a bare value must end its line, its element or its word among options. */
const BARE_VALUE = lazy(
  re`@?([^\s"'<>(){};][^\n"'<>(){};=]{2,160}?)(?= *(?:\r?\n|$|</)| [<(]| [\w-]+=| -|,[a-z]{2}=|(?<=[=][\w.-]+)["'])`,
  'dy',
);
const LOGIN = /^(?:[a-z][a-z\d]*(?:[._-][a-z\d]+){0,2}|[A-Z]{5,}\d*)$/;
const SLUG = /^[a-z][a-z\d]*(?:-[a-z\d]+){0,3}$/;
/** A variable is named for what it holds. */
const VARIABLE = /user|owner|name|account|org|team|login|author|tenant|self|this|args?\b|id$|ptr|obj|info/i;
const WHOLE_NAME = lazy(re`^(?:${PROPER_NAME}|[A-Z]{2,20}(?: [A-Z]{2,20}){1,3})$`);
const HOST = /^(?:\w+:\/\/(?:[^/@\s]*@)?)?([a-z\d][a-z\d.-]*\.[a-z]{2,10})(?:[:/]\S*)?$/di;

const hasCoinedPart = (value: string): boolean => value.split(/[^\p{L}]+/u).some(isCoined);

function kindsOf(key: string): KeyKind[] {
  const spaced = wordsOf(key).join(' ');
  return KEY_TESTS.flatMap(({ kind, test }) => (test().test(spaced) ? kind : []));
}

/** The kind of label that the value gets, if it names somebody. */
function labelFor(value: string, kinds: KeyKind[], key: string, isQuoted: boolean): string | undefined {
  if (!isName(value) || isStandIn(value) || /acme|contoso/i.test(value)) return undefined;
  const isWord = !VARIABLE.test(value) && hasCoinedPart(value);
  if (kinds.includes('person')) {
    if (WHOLE_NAME().test(value))
      return isSomebody(value)
        ? 'name'
        : kinds.includes('organisation') && isCoined(value.split(' ')[0] ?? '')
          ? 'company'
          : undefined;
    if (/(?:first|last|given|family|sur)/i.test(key))
      return isWord && /^\p{Lu}\p{Ll}+$/u.test(value) ? 'name' : undefined;
    if (
      isWord &&
      !/display/i.test(key) &&
      (LOGIN.test(value) || (isQuoted && /^[A-Z][a-z]+[A-Z]?[a-z]*\d*$/.test(value)))
    )
      return 'user';
  }
  if (!kinds.includes('organisation')) return undefined;
  if (/^[\da-f]{32}$/.test(value) && /account/i.test(key)) return 'account-id';
  if (SLUG.test(value)) return isWord ? 'tenant' : undefined;
  return /^\p{Lu}\p{Ll}+(?: (?:[\p{Lu}&][\p{L}.]*|and)){0,4}$/u.test(value) && isCoined(value.split(' ')[0] ?? '')
    ? 'company'
    : undefined;
}

function maskHosts(scan: Scan, { start, value }: Entry, key: string, isQuoted: boolean): void {
  // Any page has addresses. Only those in settings are of the author's machines.
  if ((/ur[li]s?$/i.test(key) || (isQuoted && /domains?$/i.test(key))) && !scan.isConfig) return;
  for (const { 0: word, index } of value.matchAll(/[^\s,]+/g)) {
    const range = HOST.exec(word)?.indices?.[1];
    if (range && isOwnHost(word.slice(...range)))
      scan.add(start + index + range[0], start + index + range[1], 'host', 'internal-host');
  }
}

function maskEntry(scan: Scan, entry: Entry, key: string, isQuoted: boolean): void {
  const kinds = kindsOf(key);
  if (kinds.includes('machine')) maskHosts(scan, entry, key, isQuoted);
  // A citation lists its authors, who are public.
  if (/authors$/i.test(key)) return;
  for (const { 0: value, index } of entry.value.matchAll(key.endsWith('s') ? /[^\s,][^,]*/g : /.+/g)) {
    const label = labelFor(value, kinds, key, isQuoted);
    if (label)
      scan.add(entry.start + index, entry.start + index + value.length, label, label === 'user' ? 'account' : 'record');
  }
}

/** A table that is padded to its heading's columns, where a value lies under its heading and may be wider. */
function cellsUnder({ text }: Scan, start: number, end: number): Entry[] {
  const lead = before(text, start, 300);
  const heading = lead + after(text, start, 300);
  if (!/^[A-Z\d %/():_-]{12,}\r?$/.test(heading) || heading.trim().split(/ +/).length < 3) return [];
  const entries: Entry[] = [];
  for (const row of rowsFrom(text, start - lead.length + heading.length + 1)) {
    const word = [...row.line.slice(0, 300).matchAll(/\S+/g)].find(
      ({ 0: { length }, index }) => index < lead.length + end - start && index + length > lead.length,
    );
    if (!word || /^[A-Z\d %/():_-]+$/.test(row.line)) break;
    entries.push({ start: row.start + word.index, value: word[0] });
  }
  return entries;
}

function maskKeyed(scan: Scan, index: number): number | undefined {
  const { text } = scan;
  const end = endOf(KEY_END, text, index) ?? index;
  const from = endOf(SEPARATOR, text, end);
  const mayHeadColumn = /^(?:[,;\t|│\r\n]| [ |│A-Z])/.test(text.slice(end, end + 2));
  if (from === undefined && !mayHeadColumn) return end;
  const start = index - (/(?:\b[A-Z][a-z]{2,12} |[\w-]{0,40})$/.exec(before(text, index, 40))?.[0].length ?? 0);
  const key = text.slice(start, end);
  if (kindsOf(key).length === 0) return end;
  if (from === undefined) {
    const name = key.trim();
    const cells = cellsBelow(scan, { name, start, sought: 'keyed' });
    for (const entry of cells.length ? cells : cellsUnder(scan, index, end)) maskEntry(scan, entry, key, true);
    return end;
  }
  const quoted = matchAt(QUOTED_VALUE, text, from);
  const isCode = !quoted && !scan.isConfig && / =|=>/.test(text.slice(end, from));
  const range = (quoted ?? (isCode ? null : matchAt(BARE_VALUE, text, from)))?.indices?.[1];
  if (range) maskEntry(scan, { start: range[0], value: text.slice(...range) }, key, quoted !== null);
  return end;
}

export const KEYED_VALUES: Detector[] = [
  {
    name: 'keyed-identity',
    triggers: words(`${ROLES} ${ORGANISATIONS} ${MACHINES} login handle uid name _by edby`).map((word) =>
      word.replace(/\[.*/, ''),
    ),
    at: maskKeyed,
    example: 'reviewer: «{word}»\n"orgName": "«{word}-health»"\n<username>«{word}»</username>',
    counterExample: 'reviewer: anyone\n"orgName": "test-health"\nowner = {word}',
  },
];
