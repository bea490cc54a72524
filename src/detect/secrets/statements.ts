// Passwords that only their place gives away: in SQL, a pipe, a protocol's line or a tool's report.

import type { Detector, PatternRow } from '../detector.js';
import { anyOf, re } from '../pattern.js';
import { isStandIn } from './stand-ins.js';
import { isOpaque, isRunTogether, looksLikePassword } from './values.js';

export const QUOTED = anyOf(re`"([^"\n]{1,200})"`, re`'([^'\n]{1,200})'`);
const LISTED_WORD = '[a-z]{3,8}';
/** Twelve words, or up to twelve more in threes. */
const WALLET_WORDS = `(?:${LISTED_WORD} ){11}(?:(?:${LISTED_WORD} ){3}){0,4}${LISTED_WORD}`;
const LOGIN_PAIR = re`[\w.@-]{1,60}:([^\s"'|]{6,80})`;
/** PowerShell pipes a string without a command to print it. */
const PIPED_VALUE =
  re`(?:(?:echo|printf|Write-Output)(?: -n| ["']?%s["']?)? ["']?|(?:^|[\n;(]) ?["'])` + re`([^\s"']{4,200})["']?`;
const READS_SECRET = ['--password-stdin', '--with-token', '--passphrase-fd'];
const STORES_SECRET = ['secret create', 'secret put', 'secret set', 'secrets create', 'secrets versions add'];

export const isGiven = (value: string): boolean =>
  value.length >= 3 && !isStandIn(value) && !/^\d{1,5}(?::\d+)?$/.test(value);

/** A wallet's word list has none of the small words that hold a sentence together. */
const isWordList = (list: string): boolean => !/\b(?:the|and|for|are|was|not|with|from|has|its|but)\b/.test(list);

const TABLE: Omit<PatternRow, 'kind' | 'rule'>[] = [
  {
    name: 'sql-identified-by',
    triggers: ['identified '],
    pattern: re`identified (?:with \w{1,40} )?(?:by|as) (?:password )?(?:${QUOTED}|(?=\S{0,40}\d)([^\s;]{6,80}))`,
    flags: 'i',
    example: "CREATE USER app IDENTIFIED BY '«{password}»';",
    counterExample: 'rows are identified by their number',
  },
  {
    name: 'secure-string',
    triggers: ['securestring'],
    pattern: `(?<=ConvertTo-)SecureString (?:-String |-AsPlainText |-Force ){0,3}${QUOTED}`,
    flags: 'i',
    example: 'ConvertTo-SecureString "«{password}»" -AsPlainText',
    counterExample: 'ConvertTo-SecureString "$typed" -AsPlainText',
  },
  {
    name: 'net-use',
    triggers: ['net use', 'net.exe use'],
    pattern: re`net(?:\.exe)? use(?:r \S{1,40}| (?:\w: )?[^ ]{1,200}(?: /user:\S{1,60})?) (?!/)"?([^\s"]{4,80})`,
    flags: 'i',
    accept: looksLikePassword,
    example: 'net user ci «{password}» /add',
    counterExample: 'net user ci /delete',
  },
  {
    name: 'chpasswd',
    triggers: ['chpasswd'],
    pattern: re`(?<=\w:([^\s"']{3,80})["']? ?\| ?(?:sudo )?)chpasswd`,
    example: 'echo "ci:«{password}»" | chpasswd',
    counterExample: 'echo "ci:$NEW" | chpasswd',
  },
  {
    name: 'login-to-encode',
    triggers: ['btoa(', 'buffer.from(', 'b64encode(', 'base64'],
    pattern: anyOf(re`[\w.]{4,11}\(b?["']${LOGIN_PAIR}["']`, re`(?<=[ "']${LOGIN_PAIR}["']? ?\| ?)base64`),
    accept: looksLikePassword,
    example: 'btoa("ci:«{password}»"), or echo -n ci:«{password}» | base64',
    counterExample: 'btoa("user:password")',
  },
  {
    name: 'one-time-code',
    triggers: ['verification code', 'one-time code', 'security code', 'login code', '2fa code', 'sms code'],
    pattern: re`[\w-]{3,12} code(?: is:?|:) ["'\x60*]{0,2}(?!1234)(\d{6,8}|\d{3}[ -]\d{3})(?![\w-])`,
    flags: 'i',
    example: 'Your verification code is «7{digits:5}».',
    counterExample: 'The verification code is 6 digits long.',
  },
  {
    name: 'piped-to-sudo',
    triggers: ['sudo -s', 'passwd --stdin'],
    pattern: re`(?<=(?:echo|printf)(?: -n)? ["']?([^\s"']{3,80})["']? ?\| ?)(?:sudo -S|passwd --stdin)`,
    example: 'echo «{password}» | sudo -S true',
    counterExample: 'echo reboot | sudo -s',
  },
  {
    name: 'piped-to-login',
    triggers: [...READS_SECRET, ...STORES_SECRET],
    pattern: re`(?<=${PIPED_VALUE} ?\| ?[^|\n]{0,100})\S`,
    example: 'printf %s «{password}» | docker login --password-stdin',
    counterExample: 'echo $TOKEN | docker login --password-stdin',
  },
  {
    name: 'value-for-store',
    triggers: ['secret set ', 'secrets set ', 'put-parameter ', 'pass insert ', 'secret-value '],
    pattern: anyOf(
      re`(?!put-parameter (?!.{0,200}SecureString))[^\n;&|]{1,200}? (?:--body|--value|-b)[ =]["']?([^\s"']{6,200})`,
      re`pass insert [^\n]{1,100}<<-?["']?\w+["']?\n([^\n]{6,200})`,
    ),
    example: "gh secret set HOOK --body '«{hex:14}»'",
    counterExample: 'gh secret set HOOK --body "$HOOK"',
  },
  {
    name: 'signing-secret',
    triggers: [
      'cookieparser(',
      'securecookie.new(',
      'newcookiestore(',
      'urlsafeserializer(',
      'timedserializer(',
      'createhmac(',
    ],
    pattern: re`[\w.]{5,20}\((?:["']sha\d+["'], ?)?(?:\[\]byte\()?b?["'](?!sha\d)([^"'\n]{8,120})["']`,
    example: "app.use(cookieParser('«{word} {word}»'))",
    counterExample: 'app.use(cookieParser(secret))',
  },
  {
    name: 'user-list',
    triggers: ['" "'],
    pattern: re`(?<=(?:^|\n)\+?"[\w.-]{2,40})" "([^"\s]{8,80})"(?= ?(?:""|\r?\n|$))`,
    accept: (value) => looksLikePassword(value) || /^[a-z]+-[a-z]+$/.test(value) || isRunTogether(value),
    example: '"reports" "«{lower:5}-{lower:6}»"',
    counterExample: '"language" "english"',
  },
  {
    name: 'redis-monitor',
    triggers: ['"auth" '],
    pattern: re`"AUTH" (?:"[^"\n]{1,60}" )?"([^"\n]{3,200})"`,
    flags: 'i',
    example: '"AUTH" "default" "«{word}»"',
    counterExample: '"AUTH" "(redacted)"',
  },
  {
    name: 'protocol-line',
    triggers: ['auth ', 'pass '],
    pattern: re`(?<=^|[\n>] ?)(?:AUTH (?:PLAIN |\w{1,30} )?|PASS )(\S{6,200})(?=\r?\n|$)`,
    accept: looksLikePassword,
    example: '> PASS «{password}»',
    counterExample: 'PASS everything',
  },
  {
    name: 'login-subcommand',
    triggers: [' login ', ' auth ', ' authenticate ', ' activate '],
    pattern: re` (?:login|auth|authenticate|activate)(?: --?[\w-]{1,20}){0,3} ["']?([\w.~+/=-]{20,400})`,
    accept: (value) => isOpaque(value, 20),
    example: 'wandb login «{hex:32}»',
    counterExample: 'conda activate machine-learning-course',
  },
  {
    name: 'expect-script',
    triggers: ['assword'],
    pattern: re`assword[^\n]{0,20}[\s+]{1,20}[\w.]{0,12}send(?:line)?(?: --)?[ (]["']([^"'\s\\]{4,80})`,
    example: 'expect "assword:"\nsend "«{lower:9}»"',
    counterExample: 'expect "assword:"\nsend "$typed"',
  },
  {
    name: 'key-as-user',
    triggers: ['-u ', '--user '],
    pattern: re`(?:-u|--user) ["']?([\w.~+/=-]{20,200}):["']?\s`,
    accept: (value) => isOpaque(value, 20),
    example: 'curl -u «{hex:32}»: localhost',
    counterExample: 'curl -u nightly-export-account: localhost',
  },
  {
    name: 'imap-login',
    triggers: [' login '],
    pattern: re` LOGIN "?[\w.@-]{1,60}"? "?([^\s"]{6,80})`,
    accept: looksLikePassword,
    example: 'a1 LOGIN ci «{password}»',
    counterExample: 'CREATE ROLE ci LOGIN NOINHERIT CREATEDB',
  },
  {
    name: 'secret-id',
    triggers: ['secret id'],
    pattern: re`Secret ID {0,20}[=:] ([\w-]{20,80})`,
    flags: 'i',
    example: 'Secret ID    = «{uuid}»',
    counterExample: 'Secret ID    = n/a',
  },
  {
    name: 'wifi-profile',
    triggers: ['key content'],
    pattern: re`Key Content {1,40}: ([^\r\n]{8,63})`,
    example: 'Key Content     : «{password}»',
    counterExample: 'Key Content     : Absent',
  },
  {
    name: 'disk-recovery-key',
    triggers: ['password:', 'recovery key'],
    pattern: re`(?:password:|recovery key:?)\s{1,40}(\d{6}(?:-\d{6}){7})`,
    flags: 'i',
    example: `Recovery Key:\n  «${Array(8).fill('{digits:6}').join('-')}»`,
    counterExample: 'Recovery Key:\n  {digits:6}',
  },
  {
    name: 'wallet-words',
    triggers: ['phrase', 'mnemonic', 'seed', 'words'],
    pattern: re`[a-z]{4,8}(?: is|:| =)?:?\s{1,20}["'\x60]?(${WALLET_WORDS})(?=["'\x60.\r\n]|$)`,
    accept: isWordList,
    example: `words: «${Array(12).fill('{lower:5}').join(' ')}»`,
    counterExample: 'words: these are the ones that were not found when the list ran',
  },
  {
    name: 'wallet-accounts',
    triggers: ['accounts: ['],
    pattern: re`accounts: \[\s{0,20}["'\x60]((?:0x)?[0-9a-f]{64})`,
    flags: 'i',
    example: 'accounts: ["«0x{hex:64}»"]',
    counterExample: 'accounts: ["0x{hex:40}"]',
  },
];

export const STATEMENTS: Detector[] = TABLE.map((row) => ({
  ...row,
  kind: 'password',
  rule: 'statement',
  accept: (value) => isGiven(value) && (row.accept?.(value) ?? true),
}));
