// Logins and accounts, by the places where they stand.

import type { Detector, PatternRow, Scan } from '../detector.js';
import { anyOf, re } from '../pattern.js';
import { isDictionaryWord } from '../text/vocabulary.js';
import { isName } from './common.js';

const LOGIN = re`([A-Za-z][\w.-]{0,39}(?<!\.))`;
const MODE = '[-dlcbps][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT][.+@]?';
const SESSION_EVENT = anyOf(
  '(?:Accepted|Failed) (?:password|publickey) for',
  'session (?:opened|closed) for user',
  re`\[sudo\] password for`,
);
const SIGNED_IN = re`(?:[Ll]ogged in|[Ss]igned in|[Aa]uthenticated)(?: to \S{1,60})? (?:as(?: user)?|account):?`;
const MERGED_FROM = re`(?<=Merge )pull request #\d{1,7} from ${LOGIN}/`;
/** As `gh`, `svn`, an AWS ARN and `docker info` have it. */
const NAMING_LABEL = anyOf(re`(?<=^|\n)author:\t`, 'Changed Author: ', re`(?<=::\d{12}):user/`, re`(?<=\n )Username: `);

/** The rule `login` spreads through prose. With `account`, it may be a service's, and spreads only as a login. */
const TABLE: (Omit<PatternRow, 'kind' | 'rule'> & { rule?: 'account' })[] = [
  {
    name: 'id-output',
    triggers: ['uid='],
    pattern: re`uid=\d{1,10}\(${LOGIN}\)`,
    example: 'uid=1000(«{word}»)',
    counterExample: 'uid=0(root)',
  },
  {
    name: 'login-variable',
    triggers: ['user=', 'logname=', 'username=', 'username  '],
    pattern: re`(?<=^|\n|(?:SUDO|GITHUB|GH|GIT|LINUX|SSH)_)(?:USER|LOGNAME|USERNAME)(?:=| {2,40})${LOGIN} *(?=\r?\n|$)`,
    example: 'LOGNAME=«{word}»',
    counterExample: 'DB_USER=orders',
  },
  {
    name: 'file-owner',
    triggers: ['-rw', 'drw', 'lrw', '-r-', 'dr-'],
    pattern: re`(?<![\w-])${MODE} {1,8}(?:\d{1,6} {1,8})?${LOGIN}[ /] {0,30}[\w.-]{1,40} {1,30}\d`,
    example: 'drwxr-xr-x 3 «{word}» staff 4096 Apr 14 dist',
    counterExample: 'drwxr-xr-x 3 root root 4096 Apr 14 dist',
  },
  {
    name: 'terminal-session',
    triggers: [' pts/', ' ttys0', ' console  '],
    pattern: re`(?<=(?:^|\n)${LOGIN} {0,20}) (?:pts/\d|ttys\d|console {2,9}[A-Z\d])`,
    example: '«{word}»   pts/0   2026-04-14 09:02',
    counterExample: 'root   pts/0   2026-04-14 09:02',
  },
  {
    name: 'session-log',
    triggers: ['accepted p', 'failed p', 'session opened', 'session closed', '[sudo]'],
    pattern: re`${SESSION_EVENT} (?!invalid )${LOGIN}`,
    example: 'Accepted publickey for «{word}» from',
    counterExample: 'session closed for user root',
  },
  {
    name: 'signed-in-account',
    triggers: ['logged in', 'signed in', 'authenticated'],
    pattern: re`${SIGNED_IN} ["'@]?${LOGIN}(?=["'!.]?(?:\r?\n|$| \(| on http))`,
    example: 'Logged in to github.com account «{word}» (keyring)',
    counterExample: 'Logged in as another user',
  },
  {
    name: 'passwd-entry',
    triggers: [':x:'],
    pattern: re`(?<=(?:^|\n)${LOGIN}):x:[1-5]\d{3}:\d{1,10}:`,
    example: '«{word}»:x:1000:1000::/srv:/bin/bash',
    counterExample: 'gnats:x:41:41::/var/lib/gnats:/bin/false',
  },
  {
    name: 'refused-account',
    triggers: [' is not in the sudoers', 'denied to ', 'crontab for '],
    pattern: anyOf(re`(?<=(?:^|\s)${LOGIN}) is not in`, re`(?:(?<=\.git )denied to|(?<=no )crontab for) ${LOGIN}`),
    example: 'Permission to team/till.git denied to «{word}».',
    counterExample: 'Access is denied to strangers.',
  },
  {
    name: 'named-by-tool',
    rule: 'account',
    triggers: ['pull request #', 'author:\t', 'changed author: ', ':user/', 'username: '],
    pattern: anyOf(MERGED_FROM, re`${NAMING_LABEL}${LOGIN}(?=[\s"']|$)`),
    example: 'Merge pull request #41 from «{word}»/rounding',
    counterExample: 'Merge pull request #41 from dependabot/npm\n username: string',
  },
  {
    name: 'forge-greeting',
    triggers: ["! you've successfully auth", 'welcome to gitlab, @'],
    pattern: re`(?<=Hi ${LOGIN})!|Welcome to GitLab, @${LOGIN}`,
    example: "Hi «{word}»! You've successfully authenticated",
    counterExample: "Hi username! You've successfully authenticated",
  },
  {
    name: 'forge-account',
    rule: 'account',
    triggers: ['"login":', 'github.user'],
    pattern: re`(?:"login": ?"(?=[a-z]|\w+[A-Z\d-])|github\.user[= ]"?)${LOGIN}(?="|\r?\n|$)`,
    accept: (name) => !/log.?[io]n|sign.?in/i.test(name),
    example: '"author": {"login": "«{word}»"}',
    counterExample: '"login": "Anmelden"',
  },
  {
    name: 'ssh-user',
    rule: 'account',
    triggers: ['user '],
    pattern: re`(?<=\bHost(?:[Nn]ame)? [^\n]{1,100}\n(?:[^\n]{1,100}\n){0,5}[ \t+]{0,9})User ${LOGIN}(?=\r?\n|$)`,
    example: 'Host staging\n  User «{word}»\n',
    counterExample: 'Roles\n  User management\n',
  },
  {
    name: 'access-log',
    rule: 'account',
    triggers: [' - '],
    pattern: re`(?<=[\d\]]) - ${LOGIN} \[\d\d/[A-Z][a-z]{2}/`,
    example: '127.0.0.1 - «{word}» [12/Mar/2026:09:44:10',
    counterExample: '127.0.0.1 - - [12/Mar/2026:09:44:10',
  },
  {
    name: 'login-in-address',
    rule: 'account',
    triggers: ['://'],
    pattern: re`://${LOGIN}:[^\s@/]{1,200}@`,
    accept: (login) => !isDictionaryWord(login) && !/\d{3}|token|oauth/i.test(login) && login.length < 20,
    example: 'https://«{word}»:$PASSWORD@example.com/simple',
    counterExample: 'postgres://orders:$PASSWORD@localhost/shop',
  },
  {
    name: 'user-argument',
    rule: 'account',
    triggers: ['chown ', 'sudo -u ', 'su - ', 'usermod ', 'ssh -l '],
    pattern: re`\b(?:chown(?: -\w{1,3})?|sudo -u|su -|usermod -a ?-?G \S{1,60}|ssh -l) ${LOGIN}(?=:| [\w/.~-]|\n|$)`,
    example: 'sudo chown -R «{word}»:docker dist',
    counterExample: 'sudo chown -R www-data:www-data dist',
  },
];

/** The owner, then a process id, and either its parent's or a share of the processor. */
const PROCESS = /^([a-z][\w.-]{1,31})\+? +\d+ +(?:\d+ +\d+ +\S+ +\S+ +[\d:]{4}|\d+\.\d +\d+\.\d )/gm;

function maskProcessOwners({ text, hints, add }: Scan): undefined {
  if (!/\bps\b/.test(hints.command ?? '') && !/^U(?:SER|ID) +PID/.test(text)) return;
  for (const { 1: login = '', index } of text.matchAll(PROCESS))
    if (isName(login)) add(index, index + login.length, 'user', 'account');
}

export const LOGINS: Detector[] = [
  ...TABLE.map((row) => ({
    kind: 'user',
    rule: 'login',
    ...row,
    accept: (name: string) => isName(name) && (row.accept?.(name) ?? true),
  })),
  {
    name: 'process-owner',
    triggers: [],
    at: maskProcessOwners,
    example: ['«{word}»   21877  0.0  1.2 node', { command: 'ps aux' }],
    counterExample: ['root   21877  0.0  1.2 node', { command: 'ps aux' }],
  },
];
