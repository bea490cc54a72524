// Tokens known by their middle, or by the address that they stand in.

import { words } from '../../common/lists.js';
import type { Detector, PatternRow } from '../detector.js';
import { re } from '../pattern.js';
import { isReal } from './providers.js';

const HOOK_FOLDER = re`/(?:incoming)?(?:web)?hooks?(?:b2)?/(?:catch/)?(?:\d{4,24}/)?`;
const DISCORD_TOKEN = re`[MNO][\w-]{22,27}\.G[\w-]{5}\.[\w-]{25,45}`;

/** A row without a kind is labelled with its name. */
const TABLE: (Omit<PatternRow, 'kind' | 'rule'> & { kind?: string })[] = [
  {
    name: 'slack-webhook',
    kind: 'webhook',
    triggers: ['hooks.slack.com/'],
    pattern: re`hooks\.slack\.com/\w{1,20}/([\w/-]{16,200})`,
    example: 'hooks.slack.com/services/«T{upper:8}/B{upper:8}/{mixed:24}»',
    counterExample: 'hooks.slack.com/services/XXXXXXXX/XXXXXXXX/XXXX',
  },
  {
    name: 'webhook',
    triggers: ['/webhook', '/hook', '/incomingwebhook'],
    pattern: re`${HOOK_FOLDER}((?=[\w-]{0,30}\d)(?=[\w-]{20})[\w@/-]{20,300})`,
    flags: 'i',
    example: 'example.com/webhook/«{hex:32}»',
    counterExample: 'src/hooks/useScrollPositionRestore',
  },
  {
    name: 'health-ping',
    kind: 'webhook',
    triggers: ['hc-ping.com/'],
    pattern: re`hc-ping\.com/([\w-]{20,60})`,
    example: 'hc-ping.com/«{uuid}»',
    counterExample: 'hc-ping.com/your-uuid-goes-right-here',
  },
  {
    name: 'telegram-token',
    triggers: [':aa'],
    pattern: re`(?<=(\d{6,12})):(AA[\w-]{28,60})`,
    example: '«{digits:10}»:«AA{mixed:33}»',
    counterExample: '{digits:10}:AAPL',
  },
  {
    name: 'azure-secret',
    triggers: ['q~'],
    pattern: re`(?<=(?<![\w.~-])(?=([\w.~-]{3}\dQ~[\w.~-]{28,40})).{4})Q~`,
    example: '«{mixed:3}8Q~{mixed:34}»',
    counterExample: 'FAQ~1.txt',
  },
  {
    name: 'terraform-token',
    triggers: ['.atlasv1.'],
    pattern: re`(?<=(\w{14}))\.atlasv1\.([\w=-]{20,200})`,
    example: '«{mixed:14}».atlasv1.«{mixed:67}»',
    counterExample: 'id.atlasv1.rest',
  },
  {
    name: 'airtable-token',
    triggers: ['pat'],
    pattern: re`(?<!\w)(pat[A-Za-z0-9]{14}\.[0-9a-f]{40,80})`,
    example: '«pat{mixed:14}.{hex:64}»',
    counterExample: 'patternsForImport.{hex:8}',
  },
  {
    name: 'mailchimp-key',
    triggers: ['-us'],
    pattern: re`(?<=\b([0-9a-f]{32}))-us\d`,
    example: '«{hex:32}»-us14',
    counterExample: '{hex:32}-us-east',
  },
  {
    name: 'discord-token',
    triggers: ['.g'],
    pattern: re`(?<=(?<![\w-])(?=(${DISCORD_TOKEN}))[\w-]{23,28})\.G`,
    example: '«M{mixed:23}.G{mixed:5}.{mixed:38}»',
    counterExample: 'MicrosoftExtensionsLogging.Global.Factory',
  },
  {
    name: 'password-manager-key',
    kind: 'api-key',
    triggers: ['a3-'],
    pattern: re`\b(A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5})\b`,
    example: '«A3-{upper:6}-{upper:11}-{upper:5}-{upper:5}-{upper:5}»',
    counterExample: 'A3-POSTER-FINAL',
  },
  {
    name: 'chat-webhook',
    kind: 'webhook',
    triggers: ['api.day.app/', 'sctapi.ftqq.com/', 'hook.eu', 'hook.us', 'uptime.betterstack.com/'],
    pattern: re`[\w.]{8,30}/(?:api/v1/heartbeat/)?([A-Za-z\d]{20,64})\b`,
    example: 'https://hook.eu1.make.com/«{lower:32}»',
    counterExample: 'https://hook.eu1.make.com/status',
  },
  {
    name: 'bootstrap-token',
    kind: 'token',
    triggers: ['token'],
    pattern: re`token[:= ]{1,3}([a-z\d]{6}\.[a-z\d]{16})(?![\w(.])`,
    example: 'kubeadm join --token «{lower:6}.{lower:16}»',
    counterExample: 'token = client.acquireTokenSilent()',
  },
  {
    name: 'postgres-hash',
    kind: 'password-hash',
    triggers: ['md5'],
    pattern: re`(?<!\w)(md5[0-9a-f]{32})(?!\w)`,
    example: '«md5{hex:32}»',
    counterExample: 'md5 {hex:32}',
  },
  {
    name: 'crypt-hash',
    kind: 'password-hash',
    triggers: words('$2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $9$ $8$ $apr1$ $argon2 $scrypt$ $pbkdf2'),
    pattern: re`(\$[\w-]{1,16}\$(?=[^\s:]{0,60}[A-Za-z0-9./]{12})[\w$./+=,-]{16,300})`,
    example: '«$2b$12$.{mixed:52}»',
    counterExample: 'replace(pattern, "$1$2")',
  },
  {
    name: 'labelled-hash',
    kind: 'password-hash',
    triggers: words('pbkdf2_ scram-sha- {ssha} {sha}'),
    pattern: re`((?:pbkdf2_\w{1,8}\$|SCRAM-SHA-\d{1,3}\$|\{S?SHA\})[\w$:./+=-]{20,300})`,
    example: '«{SSHA}{mixed:32}»',
    counterExample: 'password_encryption = SCRAM-SHA-256',
  },
];

export const SHAPES: Detector[] = TABLE.map((row) => ({ kind: row.name, ...row, rule: 'provider', accept: isReal }));
