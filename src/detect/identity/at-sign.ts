// What stands around an `@`: an email address, or a login and a host.

import type { Detector } from '../detector.js';
import { anyOf, anyWord, lazy, re } from '../pattern.js';
import { after, before } from '../text/lines.js';
import { isExampleHost, isName, isWellKnownHost } from './common.js';

const LOCAL_PART = lazy(re`[\p{L}\d_][\p{L}\d._%+-]{0,63}$`, 'u');
const HOST = lazy(re`^[\p{L}\d](?:[\p{L}\d-]|\.(?=[\p{L}\d])){0,200}`, 'u');
const FILE_TYPE = anyWord(`
  png jpe?g gif svg webp [cm]?[jt]sx? json css md ya?ml lock patch tgz zip service socket timer html py rb txt`);
const FILE_ENDING = lazy(re`\.${FILE_TYPE}$`, 'i');
const BASH_PROMPT = re`:\s?[~/]\S{0,200}\s?[$#%]|:~| [^\s@\]]{1,80}\][$#]|[ :][~/][^\s@\]]{0,200}\]| MINGW\d\d`;
const ZSH_PROMPT = re` [^\s@]{1,80} ?[%$#](?:\s|$)|\)-\[`;
const FISH_OR_CMD_PROMPT = re`[ :]?(?:~|/|[A-Z]:\\)\S{0,200}(?: \(\S{1,80}\))?(?:>|[$#%❯] )`;
const SHELL_PROMPT = lazy(
  `^${anyOf(BASH_PROMPT, ZSH_PROMPT, FISH_OR_CMD_PROMPT, "'s password", ': Permission denied')}`,
);
const REMOTE_LOGIN = /\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id)\b|ssh-\w+ \S+ $/;
const KEY_COMMENT = /(?:SHA256:\S{40,50}| -C ?) ['"]?[\w.-]+$/;
const ROLE_ADDRESS = /^(?:no-?reply|git|actions?)$/i;
const PUBLIC_DESK = /^(?:support|help|security|abuse|privacy|legal|sales|info|opensource|notifications)$/i;
/** A public package's notice, as npm prints it and as lock files keep it. */
const DEPRECATION = /(?:"deprecated": ?"[^"]*|warn deprecated .*)$/i;

/** A script whose only tool is the web search prints what is public. */
const isWebSearch = (script = ''): boolean =>
  script.length < 4000 && script.includes('tools.web__run(') && !/\btools\.(?!web__run\()/.test(script);

const AT_SIGN: Detector = {
  name: 'at-sign',
  triggers: ['@'],
  at({ text, hints, add }, index) {
    const host = /\w|[^\0-\x7f]/.test(text.charAt(index - 1))
      ? HOST().exec(text.slice(index + 1, index + 200))?.[0]
      : undefined;
    if (!host || /^v?\d+(?:\.\d+){0,2}(?:-|$)/.test(host)) return undefined;
    const lead = before(text, index, 120);
    const user = LOCAL_PART().exec(lead.slice(-64))?.[0];
    // In a URL, what stands before the sign is a login or a password, and no address.
    if (!user || /:\/\/[^\s/]*:[^\s/]*$/.test(lead)) return undefined;
    const [start, end] = [index - user.length, index + 1 + host.length];
    if (
      (SHELL_PROMPT().test(after(text, end, 220)) && !/[</]/.test(text.charAt(start - 1))) ||
      REMOTE_LOGIN.test(lead) ||
      (!host.includes('.') && KEY_COMMENT.test(lead))
    ) {
      if (isName(user)) add(start, index, 'user', 'login');
      if (isName(host) && !isExampleHost(host) && !isWellKnownHost(host) && !/^[\d.]+$/.test(host))
        add(index + 1, end, 'host', 'host');
    } else if (
      /\.\p{L}{2,24}$/u.test(host) &&
      !FILE_ENDING().test(host) &&
      !isExampleHost(host) &&
      !ROLE_ADDRESS.test(user) &&
      !(PUBLIC_DESK.test(user) && isWellKnownHost(host)) &&
      text[end] !== '(' &&
      host !== 'openssh.com' &&
      !DEPRECATION.test(before(text, start, 400))
    ) {
      add(start, end, 'email', isWebSearch(hints.command) ? 'published-email' : 'email');
    }
    return end;
  },
  example: '«{word}»@«{word}»:~$ mail «{word}@{word}.fr»',
  counterExample: 'react@18.2 logo@2x.png ops@example.com',
};

export const AT_SIGNS: Detector[] = [AT_SIGN];
