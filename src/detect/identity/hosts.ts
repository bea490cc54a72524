// Names of machines.

import type { Detector } from '../detector.js';
import { anyOf, anyWord, lazy, matchAt, re } from '../pattern.js';
import { before } from '../text/lines.js';
import { isExampleHost, isName, isWellKnownHost } from './common.js';

const COMPANY_ZONE = re`(?:corp|intra(?:net)?|internal)(?:\.[a-z\d-]{1,40}){0,2}\.(?:com|net|org|io|internal|local)`;
const PRIVATE_ZONE = anyWord(
  re`internal local(?:domain)? lan home\.arpa private ${COMPANY_ZONE} corp intranet ts\.net`,
);
const PRIVATE_ENDING = lazy(re`\.${PRIVATE_ZONE}(?![\w(-]|\.\w)`, 'y');

const INTERNAL_HOSTS: Detector = {
  name: 'internal-host',
  triggers: ['.internal', '.local', '.corp', '.lan', '.intra', '.home.arpa', '.priv', '.ts.net'],
  at({ text, add }, index) {
    const ending = matchAt(PRIVATE_ENDING, text, index)?.[0];
    const lead = ending ? before(text, index, 160) : '';
    const name = /(?<![\w.-])[A-Za-z\d][A-Za-z\d.-]*$/.exec(lead)?.[0];
    if (!ending || !name || /^(?:host\.docker|metadata\.google|this|self|kubernetes\.default)\b|\benv\b/.test(name))
      return undefined;
    const [start, end] = [index - name.length, index + ending.length];
    const isAddress =
      /(?:\/\/|@|(?:host|server|ping|ssh|dig)\w{0,4}["']?[ :=]{1,3}["']?)$/i.test(lead.slice(0, -name.length)) ||
      /^:\d/.test(text.slice(end, end + 2));
    const isHostLike =
      text[start - 1] !== '/' &&
      (/-|\d$|\d\./.test(name) ||
        /corp|lan|intra|arpa|ts\./.test(ending) ||
        (ending !== '.local' &&
          /^(?!com\.|org\.|java)[a-z\d]+\.[a-z\d.]+$/.test(name) &&
          /^[\s"'`,]?$/.test(text.charAt(end))));
    if ((isAddress || isHostLike) && !isExampleHost(name + ending)) add(start, end, 'host', 'internal-host');
    return end;
  },
  example: 'connect to «db-7.corp.internal»:5432',
  counterExample: 'cp .env.local config/settings.local',
};

const HOST = re`([A-Za-z][\w.-]{1,80})`;
const HOST_VARIABLE = re`(?<=^|\n)(?:HOSTNAME|COMPUTERNAME|USER(?:DNS)?DOMAIN)(?:=| {2,40})`;
const HOST_REPORT = re`(?<=Static )hostname: |Host Name: {2,30}|(?<="pid":\d{1,8},")hostname":"`;
const LOG_TIME = re`(?:[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d|T\d\d:\d\d:\d\d[\d.]{0,7}[+-]\d\d:?\d\d)`;
const LOG_LEVEL = /^(?:trace|debug|info|notice|warn|warning|error|fatal)$/i;
const APPLE_MODEL = anyWord('MacBook(?:-Pro|-Air)? MBP iMac Mac-mini Mac-Studio');

const WINDOWS_NAME = re`\b((?:DESKTOP|LAPTOP)-[A-Z\d]{7,8})\b`;
/** Named after its owner, and matched from the hyphen before the model. */
const APPLE_NAME = re`(?<=\b(?=([A-Za-z]{3,30}-${APPLE_MODEL}(?:-\d+)?)\b)\w{2,29}[se])-`;

const isOwnHost = (host: string): boolean => isName(host) && !isExampleHost(host) && !isWellKnownHost(host);
const AS_HOST = { kind: 'host', rule: 'host', accept: isOwnHost };

export const HOSTS: Detector[] = [
  INTERNAL_HOSTS,
  {
    name: 'host-variable',
    triggers: ['hostname', 'computername', 'userdomain', 'userdnsdomain', 'host name:'],
    pattern: `${anyOf(HOST_VARIABLE, HOST_REPORT)}${HOST}`,
    ...AS_HOST,
    example: 'HOSTNAME=«{word}»',
    counterExample: 'HOSTNAME=localhost',
  },
  {
    name: 'uname',
    triggers: ['linux ', 'darwin '],
    pattern: re`(?:Linux|Darwin) ([A-Za-z][\w.-]{1,80}) \d{1,2}\.\d{1,3}\.\d`,
    ...AS_HOST,
    accept: (name) => isName(name) && !/^(?:version|kernel|x86_64|arm64|aarch64)$/i.test(name),
    example: 'Linux «{word}» 6.8.0-45-generic',
    counterExample: 'Linux version 6.8.0-45-generic',
  },
  {
    name: 'system-log',
    triggers: [']: ', ' kernel: ', ' sudo: '],
    pattern: re`(?<=${LOG_TIME} ${HOST}(?: [\w./()-]{1,40}\[\d{1,8})?)(?:\]| kernel| sudo): `,
    ...AS_HOST,
    accept: (host) => isOwnHost(host) && !LOG_LEVEL.test(host),
    example: 'Apr 14 09:17:01 «{word}-db» CRON[8812]: started',
    counterExample: 'Apr 14 09:17:01 INFO worker[8812]: started',
  },
  {
    name: 'ssh-host',
    triggers: ['hostname ', 'connect to host ', 'permanently added ', 'authenticity of host '],
    pattern: re`(?:(?<=^|[\n+][ \t]{0,8})HostName |connect to host (?=\S{1,80} port)|[\w ]{17,20} '\[?)${HOST}`,
    ...AS_HOST,
    example: 'Host staging\n  HostName «build.{word}.fr»',
    counterExample: 'Host forge\n  HostName github.com',
  },
  {
    name: 'default-machine-name',
    triggers: ['desktop-', 'laptop-', '-macbook', '-mbp', '-imac', '-mac-'],
    pattern: anyOf(WINDOWS_NAME, APPLE_NAME),
    ...AS_HOST,
    example: 'on «{Word}s-MacBook-Pro» and «DESKTOP-{upper:7}»',
    counterExample: 'a 16-MacBook-Pro and a desktop-shortcut',
  },
];
