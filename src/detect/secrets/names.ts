// Judges a name by its words, so that `author` is not `auth` and `token_url` is not a token.

import { words } from '../../common/lists.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { wordSet } from '../text/lines.js';

/**
 * `password`: a person may have chosen the value, so it can look like anything.
 * `token`: a machine issued it. `hint`: only a long opaque value counts.
 */
export type Strength = 'password' | 'token' | 'hint';

export const NAME_TRIGGERS = words(`
  pass pw secret token key auth cred psk salt pepper pin otp mnemonic seed sig sess sid bearer jwt pat community licen
  hmac csrf xsrf code kennwort senha contrase clave wachtwoord parol haslo heslo sifre mdp`);

/** With these, "pass" and "pwd" make words about something else. */
const OTHER_PASS = anyWord('by com sur tres over under multi low high band render old(?=pwd)');
const PASSWORD_ALONE = anyWord(re`
  pw \w{2,6}pw psw psk pin mnemonic community r[ow]community masterauth kennwort senha contrase[nñ]a clave passe
  wachtwoord parola? haslo heslo sifre mdp`);
const PASSWORD_WORD = lazy(
  anyOf(
    `${anyWord('password passwd passwort passphrase passcode secret')}s?$`,
    re`^(?!${OTHER_PASS})\w*(?:pass|pwd)$`,
    `^${PASSWORD_ALONE}$`,
  ),
);
const TOKEN_WORD = lazy(
  anyOf(
    'token$',
    `^${anyWord('api app access secret auth priv private master license net enc nwks? apps preshared')}key$`,
    `^${anyWord(re`auth authorization credentials? creds bearer jwt pat otp totp pepper salt \w*sess(?:ion)?id`)}$`,
  ),
);
const HINT_WORD = /^(?:keys?|\w{1,10}key|tokens|seed|sig|signature|session|sid|licen[sc]e|hmac|csrf|xsrf)$/;

const SECRET_KEYS = wordSet(`
  api access secret private priv encryption enc encrypt signing sign master license licence account shared
  subscription app application client auth admin service session deploy write ingest ingestion integration routing
  consumer hmac aes jwt recovery unseal storage server webhook preshared crypto cipher product activation sdk role
  device network wifi root`);
const PUBLIC_KEYS = wordSet(`
  public pub publishable cache sort partition foreign idempotency object s3 row hash range map react translation i18n
  host site gpg pgp ssh lock dedup issue project`);
const SECRET_CODES = wordSet(
  'auth authorization recovery backup access security otp mfa 2fa verification activation pairing unlock invite',
);
/** These say what form a secret has, or which one it is. */
const QUALIFIERS = wordSet(`
  value val b64 base64 hex raw plain plaintext str string data text base hash hashed digest enc encrypted encoded
  bytes phrase prod production dev staging test live old new current previous primary secondary confirm confirmation
  again v`);
/** These make the name about a secret, and not the secret. */
const DESCRIPTORS = wordSet(`
  file files path dir url uri endpoint name names id ids arn ref type kind length len size min max count limit ttl
  timeout expiry expires expiration lifetime age at in time date seconds ms days field label prompt hint header
  prefix suffix format pattern regex policy mode method methods provider algorithm alg enabled required env var
  version alias store error message index usage fingerprint stdin command cmd helper input placeholder title class
  handler reset domain host user username scope scopes issuer audience region source strategy manager engine rotation
  sha arg changed used authentication`);

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]?[a-zñ]+|[A-Z]+(?![a-z])|2fa/g)?.map((word) => word.toLowerCase()) ?? [];
}

function strengthOfWord(word: string, previous: string): Strength | undefined {
  if (PASSWORD_WORD().test(word)) return 'password';
  if (word === 'seed' && /wallet|recovery/.test(previous)) return 'password';
  if (word === 'key' || word === 'keys')
    return SECRET_KEYS.has(previous) ? 'token' : PUBLIC_KEYS.has(previous) ? undefined : 'hint';
  if (word === 'code' || word === 'codes') return SECRET_CODES.has(previous) ? 'token' : undefined;
  if (word === 'token' && /^(?:next|page|continuation|cancellation|key|sync)$/.test(previous)) return undefined;
  if (/^(?:pub|public|host|hot|mon)key$/.test(word) || (word === 'sid' && previous === 'account')) return undefined;
  return TOKEN_WORD().test(word) ? 'token' : HINT_WORD.test(word) ? 'hint' : undefined;
}

function judge(name: string): Strength | undefined {
  if (/^(?:OLD)?PWD$|^PASS$/.test(name)) return 'token';
  // In Kubernetes, these hold the name of a Secret.
  if (/(?:imagePull|existing|tls)Secrets?$/.test(name)) return undefined;
  const parts = wordsOf(name);
  while (parts.length > 1 && QUALIFIERS.has(parts.at(-1) ?? '')) parts.pop();
  const last = parts.at(-1) ?? '';
  const strength = strengthOfWord(last, parts.at(-2) ?? '');
  if (strength) return strength;
  if (last === 'id' && /^(?:secret|session)$/.test(parts.at(-2) ?? '')) return 'hint';
  if (DESCRIPTORS.has(last)) return undefined;
  // In `DB_PASSWORD_REPLICA` the telling word is not the last. A dotted path names many things under one word.
  const own = wordsOf(name.slice(name.lastIndexOf('.') + 1));
  const earlier = own.map((word, index) => strengthOfWord(word, own[index - 1] ?? ''));
  return earlier.includes('password') ? 'token' : earlier.includes('token') ? 'hint' : undefined;
}

const CACHE_SIZE = 20_000;
const judged = new Map<string, Strength | null>();

export function strengthOf(name: string): Strength | undefined {
  let strength = judged.get(name);
  if (strength === undefined) {
    if (judged.size >= CACHE_SIZE) judged.clear();
    strength = judge(name) ?? null;
    // A slice would keep its whole text alive.
    judged.set([...name].join(''), strength);
  }
  return strength ?? undefined;
}

export const isDescriptor = (name: string): boolean => DESCRIPTORS.has(wordsOf(name).at(-1) ?? '');

export const kindOf = (name: string, strength: Strength): string =>
  /secret/i.test(name) ? 'secret' : strength === 'password' ? 'password' : /key/i.test(name) ? 'key' : 'token';
