// Passwords that only their place among a program's arguments gives away.

import { words } from '../../common/lists.js';
import type { Detector, PatternRow, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, matchAt, re } from '../pattern.js';
import { isGiven, QUOTED } from './statements.js';

const VALUE = anyOf(QUOTED, re`([^\s"'\x60;|&<>-][^\s"'\x60]{0,200})`);
/** The rest of one command, which may go on over continued lines. */
const ARGUMENTS = re`(?:[^\n|;]|[\\^\x60]\r?\n){0,300}?`;
const KEYCHAIN_COMMAND = anyWord(re`add-\w+-password unlock-keychain create-keychain import set-key-partition-list`);
const SNMP = 'snmpwalk snmpget snmpset snmpbulkwalk';

/** `usage` is the example's arguments, with `§` for the password. */
type Flag = [programs: string, flag: string, usage: string, value?: string];

const TABLE: Record<string, Flag> = {
  mysql: ['mysql mysqldump mysqladmin mysqlimport mariadb mariadb-dump 7z 7za rar unrar', re`\s-p`, '-p§'],
  mongo: [
    'sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell altool iscsiadm nxc',
    re`\s-p ?`,
    '-p §',
  ],
  'mysql-tools': ['mysqlsh mysqlcheck mysqlshow mysqlpump mysqlbinlog mysqlslap mycli mariadb-admin', re`\s-p`, '-p§'],
  'remote-desktop': ['rdesktop evil-winrm crackmapexec netexec smbmap ncftp ncftpput mcrcon twine', re`\s-p `, '-p §'],
  mosquitto: ['mosquitto_passwd', re`\s-b \S{1,200} \S{1,60} `, '-b users ci §'],
  nuget: ['nuget', re`\s(?:-k|setapikey) `, 'push a.nupkg -k §'],
  dotnet: ['dotnet', re`\sdev-certs${ARGUMENTS}\s-p `, 'dev-certs https -p §'],
  cloud: ['doctl flyctl', re`\s-t `, 'auth init -t §'],
  registry: [
    'docker podman helm az oc cf buildah skopeo nerdctl oras crane',
    re`\slogin\b${ARGUMENTS}\s-p[ =]`,
    'login -p §',
  ],
  redis: ['redis-cli valkey-cli keydb-cli', re`\s(?:-a|auth) `, '-a §'],
  sqlcmd: ['sqlcmd bcp osql isql tsql ipmitool mosquitto_pub mosquitto_sub zip unzip', re`\s-P ?`, '-P §'],
  ldap: ['ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd beeline', re`\s-[wp] `, '-x -w §'],
  keychain: ['security', re`\s${KEYCHAIN_COMMAND}${ARGUMENTS}\s-[wpP] `, 'unlock-keychain -p §'],
  'key-partition': ['security', re`\sset-key-partition-list${ARGUMENTS}\s-k `, 'set-key-partition-list -k §'],
  signtool: ['signtool psexec xfreerdp certutil', re`\s[/-]p[ :]`, 'sign /p §'],
  cmdkey: ['cmdkey schtasks', re`\s/(?:pass:|rp )`, '/rp §'],
  openssl: ['openssl', re`\s(?:-pass(?:in|out|word)? ["']?pass:|-[kK] )`, 'enc -k §'],
  htpasswd: [
    'htpasswd',
    re`\s-\w{0,4}b\w{0,4} (?:\S{1,200} )?[\w.-]{1,40} (?=\S{1,200}(?:\s*$|\s[|>&]|\n))`,
    '-bc users ci §',
  ],
  snmp: [SNMP, re`\s-[cA] `, '-c §'],
  'snmp-privacy': [SNMP, re`\s-X `, '-X §'],
  'ssh-keygen': ['ssh-keygen', re`\s-N `, '-N §'],
  'ssh-keygen-old': ['ssh-keygen', re`\s-P `, '-p -P §'],
  signer: ['apksigner jarsigner', re`\s--?[\w-]{0,8}pass pass:`, 'sign --ks-pass pass:§'],
  bundler: ['bundle', re`\sconfig (?:set )?(?:--\w+ )?[\w-]+\.[\w.-]+\.[a-z]+ (?:\w+:)?`, 'config gems.example.com §'],
  wpa: ['wpa_passphrase', re` (?:"[^"\n]{1,40}"|\S{1,40}) `, 'office §'],
  rabbitmq: ['rabbitmqctl', re`\s(?:add_user|change_password) \S{1,60} `, 'add_user ci §'],
  samba: ['smbclient rpcclient', re`\s-U ?["']?[^\s%]{1,60}%`, '-U ci%§'],
  curl: [
    'curl http https xh wget lftp etcdctl',
    re`\s(?:-u|-U|-a|--user|--proxy-user|--auth)[ =]?["']?[^\s:"']{0,80}[:,](?!//)`,
    '-u ci:§',
  ],
  oracle: [
    'sqlplus sqlldr expdp impdp',
    re`\s(?:userid=)?\w{1,30}/(?=[^\s@]{1,60}(?:@|\s|$))`,
    'ci/§@orcl',
    re`([^\s@]{1,60})`,
  ],
  steam: ['steamcmd', re`\s\+login \S{1,60} (?!\+)`, '+login ci §'],
  coverage: ['codecov coveralls', re`\s-t `, '-t §'],
  minio: ['mc', re`\salias set \S{1,40} \S{1,200} \S{1,80} `, 'alias set store localhost ci §'],
};

/** Windows takes a name in any case, and a path with spaces in quotes. The trigger has shown which program it is. */
const called = (programs: string): string =>
  re`(?<![\w.-])${anyOf(anyWord(`${programs} ${programs.toUpperCase()}`), re`[\w-]{1,20}\.(?:exe|EXE)`)}["']?(?=\s)`;

const ON_COMMAND_LINE: PatternRow[] = Object.entries(TABLE).map(([name, [programs, flag, usage, value = VALUE]]) => {
  const [program] = words(programs);
  return {
    name: `${name}-flag`,
    triggers: words(programs).flatMap((each) => [`${each} `, `${each}" `, `${each}.exe`]),
    pattern: called(programs) + ARGUMENTS + flag + value,
    kind: 'password',
    rule: 'command-flag',
    accept: isGiven,
    example: `${program} ${usage.replace('§', '«{password}»')}`,
    counterExample: `${program} ${usage.replace('§', () => '$FROM_ENV')}`,
  };
});

const PROGRAMS = [...new Set(Object.values(TABLE).flatMap(([programs]) => words(programs)))];
const LISTED = lazy(
  re`(?<![\w.-])[\w-]{1,20}["'](?:,\s{0,20}\[?(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\w{1,40})){1,30}`,
  'y',
);
const COMMAND_LINES = ON_COMMAND_LINE.map(({ pattern }) => lazy(pattern, 'y'));

/** Code and logs give a command as a list, which is read as the line that it stands for. */
function maskListed({ text, add }: Scan, index: number): undefined {
  const list = matchAt(LISTED, text, index)?.[0];
  if (!list) return;
  const line = list.replace(/["']?,\s*\[?["']?|["']$/g, ' ');
  for (const [row, pattern] of COMMAND_LINES.entries()) {
    const isOwn = ON_COMMAND_LINE[row]?.triggers.includes(line.slice(0, line.indexOf(' ') + 1));
    const value = isOwn ? matchAt(pattern, line, 0)?.slice(1).find(Boolean) : undefined;
    if (!value || !isGiven(value)) continue;
    // Without a quote after it, it is a variable.
    const at = Math.max(list.indexOf(`${value}'`), list.indexOf(`${value}"`));
    if (at >= 0) add(index + at, index + at + value.length, 'password', 'command-flag');
  }
}

export const FLAGS: Detector[] = [
  ...ON_COMMAND_LINE,
  {
    name: 'argument-list',
    triggers: PROGRAMS.flatMap((program) => [`${program}',`, `${program}",`]),
    at: maskListed,
    example: "running ['redis-cli', '-a', '«{password}»', 'ping']",
    counterExample: "running ['redis-cli', '-a', stored, 'ping']",
  },
];
