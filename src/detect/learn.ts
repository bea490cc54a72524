// Decides how far each finding spreads, and in which spellings.

import { unescape as percentDecoded } from 'node:querystring';
import { isUsualBranch } from './identity/branches.js';
import {
  isCommonWord,
  isExampleHost,
  isSharedAccount,
  isWellKnownCompany,
  isWellKnownHost,
} from './identity/common.js';
import type { Known, KnownValues } from './known-values.js';
import { isOpaque, isPlainWord } from './secrets/values.js';
import type { Finding } from './span.js';
import { isCoined, isDictionaryWord } from './text/vocabulary.js';

const SHORTEST_ENCODED = 8;
const LONGEST_ENCODED = 400;
/** No real key is longer, and each row that is learned costs time in every text. */
const LONGEST_KEY = 20_000;

/** The part of a value's base64 that is the same whatever surrounds it, at each of the three alignments. */
function base64Cores(value: string): string[] {
  const bytes = Buffer.from(value);
  const whole = bytes.toString('base64');
  const cores = [0, 1, 2].map((skip) =>
    bytes.subarray(skip, skip + Math.floor((bytes.length - skip) / 3) * 3).toString('base64'),
  );
  return [whole, whole.replace(/=+$/, ''), ...cores].filter((core) => core.length >= SHORTEST_ENCODED);
}

function spellingsOf(value: string, withBase64: boolean): Set<string> {
  if (value.length > LONGEST_ENCODED) return new Set([value]);
  const encoded = withBase64 && value.length >= 6 ? base64Cores(value) : [];
  // Escapes, line breaks and most Unicode forms are undone as the values are looked for.
  return new Set([value, value.normalize('NFC'), value.normalize('NFD'), ...encoded]);
}

function spread(values: KnownValues, spelling: string, found: Finding, reach: Known['reach'], anyCase: boolean): void {
  const known = {
    value: [...found.value.slice(0, 2000)].join(''),
    kind: found.kind,
    rule: found.rule,
    group: found.group,
    reach,
    anyCase,
  };
  for (const each of spellingsOf(spelling, reach === 'anywhere')) values.add(each, known);
}

function learnSecret(values: KnownValues, found: Finding): void {
  const { value, rule } = found;
  // What was typed at a password prompt is a password, however plain it looks.
  if (isPlainWord(value) && rule !== 'password-prompt' && (value.length < 6 || isDictionaryWord(value))) return;
  if (value.includes('\n'))
    for (const row of value.slice(0, LONGEST_KEY).match(/[A-Za-z0-9+/]+/g) ?? [])
      row.length >= 32 && values.add(row, { ...found, reach: 'anywhere', anyCase: false });
  else spread(values, value, found, value.length >= 8 && !isPlainWord(value) ? 'anywhere' : 'word', false);
  const decoded = rule === 'url-credentials' ? percentDecoded(value) : value;
  if (decoded !== value && !isPlainWord(decoded)) spread(values, decoded, found, 'anywhere', false);
  const body = rule === 'provider' ? /[_-]([A-Za-z0-9]{20,200})$/.exec(value.slice(-201))?.[1] : undefined;
  if (body) spread(values, body, found, 'anywhere', false);
}

const spreadWord = (values: KnownValues, spelling: string, found: Finding, anyCase: boolean): void =>
  spread(values, spelling, found, 'word', anyCase);

/** `m-velloren`, `marta.velloren` and `mvelloren82` all spell a name. */
function learnSurnames(values: KnownValues, found: Finding): void {
  const parts = found.value.match(/\p{L}+/gu) ?? [];
  const afterInitial = parts.length === 1 ? parts.filter(isCoined).map((part) => part.slice(1)) : [];
  for (const value of [...parts, ...afterInitial])
    if (value !== found.value && isCoined(value))
      spreadWord(values, value, { ...found, value, kind: 'name', group: 'identity' }, true);
}

/** The domain of the owner's own server or mailbox names their company, in its other hosts and in its packages. */
function learnCompany(values: KnownValues, found: Finding, host: string): void {
  const [domain, company = ''] = /([a-z\d-]+)\.(?:(?:com?|org|net|ac)\.[a-z]{2}|[a-z]{2,})$/i.exec(host) ?? [];
  if (!domain || isWellKnownHost(host) || isExampleHost(host) || !isCoined(company)) return;
  spreadWord(values, domain, { ...found, kind: 'domain', value: domain }, true);
  spreadWord(values, company, { ...found, kind: 'company', value: company }, true);
}

function learnLogin(values: KnownValues, found: Finding): void {
  const { value, rule } = found;
  if (isSharedAccount(value)) return;
  // A stranger's folder or a service's account may be any word, so it spreads only to where a login stands.
  const mayBeWord = (rule === 'home' || rule === 'account') && !/ |[a-z]{3}\d\d/i.test(value);
  if (rule === 'owner' || rule === 'login') learnSurnames(values, found);
  const reach = mayBeWord || isCommonWord(value) ? 'person' : 'word';
  // `ps` and `top` cut a long login, and mark the cut.
  for (const spelling of value.length > 8 ? [value, `${value.slice(0, 7)}+`] : [value])
    spread(values, spelling, { ...found, kind: 'user', group: 'identity' }, reach, true);
}

function learnName(values: KnownValues, found: Finding): void {
  const parts = found.value.split(' ');
  if (parts.length === 1) {
    if (!isCommonWord(found.value)) spreadWord(values, found.value, found, false);
    return;
  }
  const initial = found.value.charAt(0);
  const last = parts.at(-1) ?? '';
  if (isCoined(last))
    for (const login of [initial + last, `${initial}.${last}`]) spreadWord(values, login, found, true);
  for (const joint of [' ', '', '.', '-', '_']) spreadWord(values, parts.join(joint), found, true);
  for (const part of found.rule === 'credit' || found.rule === 'record' ? [] : parts)
    if (!isCommonWord(part) && /^\p{Lu}/u.test(part)) spreadWord(values, part, found, false);
}

function learnEmail(values: KnownValues, found: Finding): void {
  const domain = found.value.slice(found.value.lastIndexOf('@') + 1);
  const account = /([\w-]+)@users\.noreply\./.exec(found.value)?.[1];
  spreadWord(values, found.value, found, true);
  if (found.rule === 'owner') learnCompany(values, found, domain);
  if (account) learnLogin(values, { ...found, value: account });
  if (found.rule !== 'published-email' && !isWellKnownHost(domain) && !isExampleHost(domain))
    spreadWord(values, domain, { ...found, kind: 'domain', value: domain }, true);
}

function learnHost(values: KnownValues, found: Finding): void {
  if (['owner', 'git-remote', 'internal-host'].includes(found.rule))
    learnCompany(values, found, found.value.replace(/\.(?:corp|intra(?:net)?)(?=\.\w+$)/, ''));
  for (const name of new Set([found.value, found.value.replace(/\.(?:local|lan|localdomain)$/, '')]))
    if (!isCommonWord(name) && (found.rule !== 'internal-host' || /[\d.-]/.test(name)))
      spreadWord(values, name, found, true);
}

function learnRepository(values: KnownValues, found: Finding): void {
  const [account = '', name] = found.value.split('/');
  spreadWord(values, found.value, found, true);
  if (account !== name && !isWellKnownCompany(account))
    learnLogin(values, {
      ...found,
      value: account,
      rule: isCoined(account) || /[a-z]{3}(?:\d|[A-Z])/.test(account) ? 'login' : 'account',
    });
}

function learnCommit(values: KnownValues, found: Finding): void {
  for (const length of [found.value.length, 7, 8, 9, 10, 12])
    spreadWord(values, found.value.slice(0, length), found, false);
}

/** It is written both in groups and unbroken. A short one, such as a card's code, would match by chance. */
function learnNumber(values: KnownValues, found: Finding): void {
  for (const spelling of found.value.length < 8 ? [] : [found.value, found.value.replace(/[ ().+-]/g, '')])
    spreadWord(values, spelling, found, true);
}

function learnLink(values: KnownValues, found: Finding): void {
  for (const id of found.value.match(/[A-Za-z\d][\w-]{19,200}/g) ?? [])
    if (isOpaque(id, 20)) spreadWord(values, id, found, false);
}

function learnBranch(values: KnownValues, found: Finding): void {
  if (/^[a-z]+$/i.test(found.value) ? isCoined(found.value) : !isUsualBranch(found.value))
    spreadWord(values, found.value, found, false);
}

/** A kind that is not here is masked only where it was found. */
const IDENTITY_LEARNERS: Record<string, (values: KnownValues, found: Finding) => void> = {
  user: learnLogin,
  home: learnLogin,
  name: learnName,
  email: learnEmail,
  host: learnHost,
  repository: learnRepository,
  commit: learnCommit,
  branch: learnBranch,
  'thread-id': (values, found) => spreadWord(values, found.value, found, false),
  card: learnNumber,
  iban: learnNumber,
  phone: learnNumber,
  'national-id': learnNumber,
  'account-id': learnNumber,
  tenant: (values, found) => isCoined(found.value) && spreadWord(values, found.value, found, true),
  company: (values, found) => spreadWord(values, found.value, found, false),
  link: learnLink,
  'device-id': (values, found) => isCommonWord(found.value) || spreadWord(values, found.value, found, false),
  address: (values, found) => spreadWord(values, found.value, found, true),
};

export function learn(values: KnownValues, found: Finding): void {
  if (found.group === 'secret') learnSecret(values, found);
  else if (found.group === 'rule') spread(values, found.value, found, 'anywhere', true);
  else IDENTITY_LEARNERS[found.kind]?.(values, found);
}
