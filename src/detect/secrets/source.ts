// What only its origin shows to be secret: the output of a command that prints one, and keys typed at a prompt.

import type { Detector, Hints, Scan } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { after, before, rowsFrom } from '../text/lines.js';
import { isDescriptor, strengthOf } from './names.js';
import { saysPassword } from './password-words.js';
import { isLocalSession } from './public-values.js';
import { isStandIn } from './stand-ins.js';
import {
  hasTechnicalPart,
  isOpaque,
  isPassphrase,
  isSurelyChosen,
  looksLikePassword,
  passwordOfLogin,
} from './values.js';

const PASSWORD_MANAGER = anyOf(
  re`op (?:read|item get)|(?:go)?pass (?:show |(?=\w+/))|bw get|lpass show|vault (?:kv get|read)`,
  re`secret-tool lookup|keyring get|find-\w+-password`,
);
const GENERATOR = 'openssl rand|pwgen|wg gen(?:key|psk)|token_(?:hex|urlsafe)|randomBytes|/dev/urandom';
const DECRYPTION = 'sops (?:-d|--decrypt)|ansible-vault (?:view|decrypt)|with-decryption';
const CLOUD_STORE = anyOf(
  re`get-secret-value|secrets? (?:versions access|show|get|view|list)|get secrets?\b.*(?:-o|base64)`,
  re`keys? (?:list|show|create|renew)|list-keys|Get-(?:Az)?\w*Secret|heroku config|railway variables|doppler secrets`,
  '(?:recovery|backup)[-_ ]codes',
);
const PRINTS_SECRET = lazy(re`\b${anyOf(PASSWORD_MANAGER, GENERATOR, DECRYPTION, CLOUD_STORE)}`, 'i');
/** These print the password first, however plain it is. */
const FROM_MANAGER = lazy(`^${PASSWORD_MANAGER}`);
const TELLING_STEM = anyWord(re`
  credentials? creds secrets? passw(?:or)?ds? tokens? userlist users shadow logins? auth \.cookie`);
const CREDENTIAL_NAME = anyWord(re`
  \.env(?!\.(?:example|sample|template|dist))(?:\.\w+)? [\w-]+\.env \.envrc
  \.?(?:netrc|pgpass|htpasswd|npmrc|pypirc|s3cfg|git-credentials)
  [\w.-]*${TELLING_STEM}(?:\.(?:txt|ya?ml|json|toml|ini|conf|env|properties|csv))?
  [\w.-]+\.(?:key|secret|pass|tfvars) \.bundle/config id_(?:rsa|ed25519|ecdsa)`);
const CREDENTIAL_FILE = lazy(re`(?:^|[\s/\\"'=])${CREDENTIAL_NAME}(?=$|[\s"';|)])`, 'i');
const READS_FILE = /(?:^|[\s;&|("'])(?:cat|head|tail|sed|less|more|bat|nl|type|Get-Content|gc|grep)\s/i;
const CONFIG_TYPE = anyWord('env ya?ml ini cnf conf cfg properties toml tfvars config xcconfig service');
const CONFIG_FILE = lazy(re`\.${CONFIG_TYPE}\b|\w{3}rc\b|credentials|/config\b|\b(?:printenv|env)\s*(?:$|\|)`);
const LOOKS_ONLY = /^\s*(?:rg|grep|ls|find|fd|git|wc|tree|stat|which|sha\w+|md5\w*|npm (?:test|run)|pytest)\b/;
const PASSWORD_PROMPT =
  /(?:pass(?:word|phrase|code)|\bpin\b|token|secret|api.?key|verification code|otp)[^\n]{0,80}[:?>›]\s{0,4}$/i;
const PAIR =
  /^[\s+"'|│-]{0,40}(?:export )?([\w./:-]{1,80}?)["']?(?:\s{0,40}[:=|│]\s{0,40}|\s{2,60}|\t)["']?([^\s"',]+)/d;
const IDENTIFYING_NAME = lazy(
  anyWord(`
    sha commit revision build uid tenant account project bucket database db$ accessor etag integrity checksum
    public image tag$ model email thumbprint release$ price cache_key workspace$`),
  'i',
);
/** Servers' own formats put a password anywhere on a line. */
const SERVER_CONFIG = /\.(?:conf|cfg|cnf|cf|ini|acl)\b|\/etc\//;
const WORD = /(?<=^|[\s"'=,>(])[^\s"'=,;<>()]{8,120}(?=$|[\s"',;<)])/g;
/** As AWS names an image, a subnet or an instance. */
const RESOURCE_ID = /^[a-z]{1,10}-0[\da-f]{16}$/;
/** In a file of credentials, these are no variable. */
const TWO_WORDS = /^[A-Za-z][a-z\d]{3,}[A-Z][a-z]{3,}\d{0,4}$/;
const ENTRY = new RegExp(
  String.raw`^(?!(?:if|not|return|import|export|class|local|const|let|var|type|end)\b)` +
    String.raw`[a-z][\w.-]*(?::| {2}|\t)\s*[\w.*-]+(?:\s+[\w.*-]+){0,2}\s*$`,
);
const FEW_LINES = 3;

export const isConfigSource = (source: string | undefined): boolean =>
  source !== undefined && CONFIG_FILE().test(source.slice(0, 2000));

export function asksForPassword(output: string): boolean {
  const end = output.slice(-200).replace(/\x1b\[[0-9;?]*[A-Za-z]/g, '');
  return (
    PASSWORD_PROMPT.test(end) || (/[:：]\s{0,4}$/.test(end) && saysPassword(end.trimEnd().split('\n').at(-1) ?? ''))
  );
}

/** What grep looks for is no file. */
const withoutPattern = (command: string): string =>
  command.replace(/\bgrep(?: -\S+)* (?:'[^']*'|"[^"]*"|\S+)/g, 'grep');

function namesSecret(command: string, scan: Scan): boolean {
  return (
    !LOOKS_ONLY.test(command) &&
    !/\bsecret create\b/.test(command) &&
    (command.match(/[A-Za-z][\w-]{1,60}/g) ?? []).some((word) => strengthOf(word) && !isLocalSession(word, scan))
  );
}

const isValue = (value: string): boolean =>
  !isStandIn(value) && (isOpaque(value, 12) || looksLikePassword(value) || isPassphrase(value));

function maskLooseWords({ text, add }: Scan, isStore: boolean): void {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const end = index + word.length;
    const isName = /^\s?[=(]|^["']?:\s/.test(text.slice(end, end + 3));
    const isChosen = (each: string): boolean =>
      isSurelyChosen(each) ||
      (isStore &&
        TWO_WORDS.test(each) &&
        !hasTechnicalPart(each) &&
        ENTRY.test(before(text, index, 100) + after(text, index, 100)));
    const password = (isStore && passwordOfLogin(word)) || [word, word.split(':').at(-1) ?? ''].find(isChosen);
    if (password && !isName) add(end - password.length, end, 'password', 'secret-source');
  }
}

const commandOf = ({ command = '' }: Hints): string => command.slice(0, 2000);

function isFromStore(hints: Hints): boolean {
  const command = commandOf(hints);
  return (
    PRINTS_SECRET().test(command) ||
    (READS_FILE.test(command) && CREDENTIAL_FILE().test(withoutPattern(command))) ||
    CREDENTIAL_FILE().test(hints.file ?? '')
  );
}

function maskTyped({ text, hints, add }: Scan): undefined {
  const typed = hints.answersPrompt ? (text.split(/[\r\n]/, 1)[0] ?? '') : '';
  if (typed.length >= 3 && !/^[\0-\x1f]/.test(typed)) add(0, typed.length, 'password', 'password-prompt');
}

function maskBySource(scan: Scan): undefined {
  const { text, hints, add } = scan;
  if (hints.command === undefined && hints.file === undefined) return;
  const [command, isStore] = [commandOf(hints), isFromStore(hints)];
  if (isStore || SERVER_CONFIG.test(hints.file ?? command)) maskLooseWords(scan, isStore);
  const isBrief = command !== '' && text.length < 5000 && text.trim().split('\n').length <= FEW_LINES;
  if (!isStore && !(isBrief && namesSecret(command, scan))) return;
  for (const { start, line } of rowsFrom(text, 0)) {
    const alone = /^[\s"+]*([^\s"]+)"?\s*$/.exec(hints.file ? line.replace(/^-/, ' ') : line)?.[1];
    const pair = PAIR.exec(line);
    // The host of an address stays. Its credentials have rules of their own.
    if (/:\/\/[^\s/]{1,300}@|^\W{0,3}\/\/\S{1,200}:_\w+=|^[\w.*-]+:(?:543[239]|6432|\*):/.test(line.slice(0, 600)))
      continue;
    if (alone && !/^[\w.-]+[=:](?!=*$)|^[\w.-]+:$|^[A-Z_]+=$|^[[#<]|,\w+$/.test(alone)) {
      const isFirstOfStore =
        start === 0 && /^[\w.-]{6,}$/.test(alone) && FROM_MANAGER().test(command) && !isStandIn(alone);
      if (
        (isFirstOfStore || isValue(alone)) &&
        (isStore || !/\/.*\/|^[a-z-]+(?:\/|$)/.test(alone) || isOpaque(alone, 16))
      )
        add(start + line.indexOf(alone), start + line.indexOf(alone) + alone.length, 'secret', 'secret-source');
    } else if (isStore && pair?.indices?.[2]) {
      const [, name = '', value = ''] = pair;
      const isSecret =
        isOpaque(value, 16) || (looksLikePassword(value) && (/[!@#$%^&*]/.test(value) || /^value$/i.test(name)));
      const identifies = isDescriptor(name) || IDENTIFYING_NAME().test(name) || RESOURCE_ID.test(value);
      if (isSecret && !isStandIn(value) && !identifies)
        add(start + pair.indices[2][0], start + pair.indices[2][1], 'secret', 'secret-source');
    }
  }
}

export const SOURCES: Detector[] = [
  {
    name: 'typed-at-prompt',
    triggers: [],
    at: maskTyped,
    example: ['«{lower:9}»\n', { answersPrompt: true }],
    counterExample: ['y\n', { answersPrompt: true }],
  },
  {
    name: 'printed-by-store',
    triggers: [],
    at: maskBySource,
    example: ['«{hex:24}»\n', { command: 'op read op://work/db/value' }],
    counterExample: ['{hex:24}\n', { command: 'git rev-parse HEAD' }],
  },
];
