// Credentials among the arguments of a call that connects or logs in.

import { words } from '../../common/lists.js';
import type { Detector } from '../detector.js';
import { lazy, re } from '../pattern.js';
import { isStandIn } from './stand-ins.js';
import { isCodeName, isOpaque, isPassphrase, isScrambled, looksLikePassword } from './values.js';

const CALLED = words(`
  credential credentials auth login logon logonuser connect connection authentication authenticate authenticator basic
  signin signup sign_in begin softap addap pw_set mysqli pdo client client.new bind wallet account password
  __construct create_user createuser create_superuser adduser add_user ftp smtp imap driver datasource session hmac
  jwt.sign jwt.verify jwt.encode jwt.decode credentials.of credentials.create encrypt decrypt twilio
  algoliasearch`);
/** These take a password first. */
const HASHING = words(
  'bcrypt.hash bcrypt.hashsync hashpw checkpw bcrypt.compare password_hash hash::make encoder.encode',
);
/** And these a key. */
const KEYED = words('client aes.new hmac.new secretkeyspec aesgcm newcipher');
const LITERAL = re`(?:\w{1,20} ?[=:] ?)?[bur@L]?(?:"([^"\n]{0,200})"|'([^'\n]{0,200})')(?:\.\w{1,20}\(\))?`;
const EXPRESSION = re`[\w.$>=-]{1,60}(?:\([^()\n]{0,80}\)|\[[^[\]\n]{0,80}\])?|\{[^{}\n]{0,120}\}`;
const ARGUMENT = lazy(re`\s{0,20}(?:${LITERAL}|${EXPRESSION})\s{0,20}([,)])`, 'dy');
const MOST_ARGUMENTS = 6;
const WORDS_IN_A_ROW = /^[a-z]{3,}(?:[A-Z][a-z]{2,}){2}$/;
/** Such as a host, an address or a DSN, which hold digits without being passwords. */
const ADDRESS =
  /^[a-z\d-]+(?:\.[a-z\d-]+)+(?::\d+)?$|^[\w-]+:(?:\d+$|\w+=)|^\w+=.*[,;]|^[a-z]+(?:[-_][a-z]+)*[-_]\d{1,2}$/;
const APP_PASSWORD = /^[a-z]{4}(?: [a-z]{4}){3}$/;

function isCredential(value: string, place: number): boolean {
  if (isStandIn(value) || isCodeName(value) || ADDRESS.test(value)) return false;
  // The first argument is usually a name or an id.
  if (place === 0) return /^0x[0-9a-f]{64}$/i.test(value);
  return (
    looksLikePassword(value) ||
    isOpaque(value, 16) ||
    isPassphrase(value) ||
    APP_PASSWORD.test(value) ||
    (place === 1 && WORDS_IN_A_ROW.test(value) && !/^(?:get|set|use|on|is|has)[A-Z]/.test(value))
  );
}

const CALL_ARGUMENTS: Detector = {
  name: 'call-argument',
  triggers: [...CALLED.map((name) => `${name}(`), 'auth=(', 'auth = (', 'auth: ('],
  at({ text, add }, index) {
    ARGUMENT().lastIndex = text.indexOf('(', index) + 1;
    for (let place = 0; place < MOST_ARGUMENTS; place++) {
      const match = ARGUMENT().exec(text);
      const range = match?.indices?.[1] ?? match?.indices?.[2];
      // A named argument is judged by its name.
      const isNamed = /^\s*\w+ ?[=:]/.test(match?.[0] ?? '');
      if (range && !isNamed && isCredential(text.slice(...range), place)) add(...range, 'password', 'call-argument');
      if (match?.[3] !== ',') break;
    }
    return undefined;
  },
  example: 'smtp.login("orders", "«{password}»")',
  counterExample: 'db.connect("orders", "db1.example.com")',
};

export const CALLS: Detector[] = [
  CALL_ARGUMENTS,
  {
    name: 'key-as-first-argument',
    triggers: KEYED.map((name) => `${name}(`),
    pattern: re`[\w.]{1,20}\(\s{0,20}b?["']([^"'\s]{16,80})["']`,
    kind: 'key',
    rule: 'call-argument',
    accept: (value) => !isStandIn(value) && !ADDRESS.test(value) && (isOpaque(value, 16) || isScrambled(value)),
    example: 'new WeatherClient("«{hex:32}»")',
    counterExample: 'new WeatherClient("forecast-service-eu")',
  },
  {
    name: 'hashed-literal',
    triggers: HASHING.map((name) => `${name}(`),
    pattern: re`[\w.:]{1,20}\(\s{0,20}b?["']([^"'\s]{6,80})["']`,
    kind: 'password',
    rule: 'call-argument',
    accept: (value) => isCredential(value, 1),
    example: 'bcrypt.hash("«{password}»", 10)',
    counterExample: 'bcrypt.hash("password", 10)',
  },
];
