// Rewrites folders in every spelling: either slash, escaped, percent-encoded, behind `file://` or a WSL mount.

import { compiledOnce } from '../common/compiled.js';
import type { PresetRow } from '../model/presets.js';
import { foldersInHomes } from './home-folders.js';
import { isSharedAccount } from './identity/common.js';
import { anyOf, anyWord, lazy, matchAt, re } from './pattern.js';
import type { Span } from './span.js';
import { before, escapeRegExp } from './text/lines.js';

export interface PathMap {
  from: string;
  to: string;
  rule: string;
}

const SEPARATOR = re`(?:\\{0,3}/|\\{1,8}|%(?:25)?2[Ff]|%(?:25)?5[Cc])`;
const drive = (letter: string): string =>
  re`(?:(?:\\{2,4}\?\\{1,2})?${letter}(?::|%3[Aa])|(?:${SEPARATOR}(?:mnt|cygdrive))?${SEPARATOR}${letter})`;
const WSL_SHARE = re`${SEPARATOR}{1,2}wsl(?:\.localhost|\$|%24)${SEPARATOR}[\w.-]{1,40}`;
/** A path begins after no word, or after an escape, a one-letter flag or a diff's `a`. */
const PATH_LEAD = anyWord(re`\\[nrt] %[0-9A-Fa-f]{2} \s-[A-Za-z] \s[ab] \[[0-9;]{0,12}m /Volumes/Data /private`);
const PATH_START = re`(?:(?<![\w.~])|(?<=${PATH_LEAD}))`;
/** Apart from the patterns for folders, since all of Unicode's letters in any case are slow to compile. */
const NAME_GOES_ON = lazy(re`[\p{L}\d_-]|\.[\p{L}\d]`, 'uy');

const HOME_OF =
  /^(?:(?:[a-z]:|\/mnt\/[a-z])?\/Users|(?:\/\/wsl[^/]*\/[^/]+|\/var|\/usr|\/export)?\/home)\/[^/]+|^\/root(?=\/|$)/i;
const SYSTEM_FOLDER = /^(?:[a-z]:)?(?:\/(?:tmp|usr|var|etc|opt|home|Users|mnt|srv|project|private\/tmp))?$/i;

export const normalPath = (path: string): string =>
  path
    .replace(/^\\\\\?\\/, '')
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '');

export const homeOf = (folder: string | undefined): string | undefined => HOME_OF.exec(normalPath(folder ?? ''))?.[0];

export const isSystemFolder = (folder: string): boolean => SYSTEM_FOLDER.test(normalPath(folder).replace(/^\/$/, ''));

function spellingsOf(segment: string): string {
  const spell = (name: string): string =>
    [...name.toWellFormed()]
      .map((char) => {
        if (/[\w.-]/.test(char)) return escapeRegExp(char);
        const percent = Buffer.from(char).toString('hex').replace(/../g, '%$&');
        const units = char.split('').map((unit) => re`\\{1,2}u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
        return `(?:\\\\{0,2}${escapeRegExp(char)}|${percent}|${units.join('')}${char === ' ' ? '|\\+' : ''})`;
      })
      .join('');
  // macOS stores accents apart from their letters.
  return `(?:${[...new Set([segment.normalize('NFC'), segment.normalize('NFD')])].map(spell).join('|')})`;
}

/** Matches the last segment, which is rare, and only then looks back for the rest. */
function folderPattern(folder: string): RegExp {
  const normal = normalPath(folder)
    .replace(/^\/mnt\/([a-z])(?=\/)/, '$1:')
    .replace(/^\/\/wsl[^/]*\/[^/]+/, '');
  const [first = '', ...rest] = normal.split('/');
  const root = /^[a-z]:$/i.test(first)
    ? drive(first.charAt(0))
    : first === ''
      ? `(?:${WSL_SHARE})?`
      : spellingsOf(first);
  const whole =
    root +
    rest
      .filter(Boolean)
      .map((segment) => SEPARATOR + spellingsOf(segment))
      .join('');
  return new RegExp(`${spellingsOf(rest.at(-1) ?? first)}(?<=${PATH_START}(${whole}))`, 'gi');
}

const HOMES_FOLDER = new RegExp(`(?:home|[Uu]sers|USERS|Documents and Settings)(?:${SEPARATOR}|-)`, 'g');
const WINDOWS_ROOT = new RegExp(`${PATH_START}${drive('[A-Za-z]')}${SEPARATOR}$`);
const UNIX_ROOT = new RegExp(
  `(?:${WSL_SHARE}|${PATH_START}(?:${SEPARATOR}(?:var|usr|export|nfs|mnt|data|host))?)${SEPARATOR}$`,
);
const DASHED_ROOT = /(?:^|[\s/\\"'=]|\b[A-Za-z]-)-$/;
const NAME_CHAR = re`(?:[\p{L}\p{M}\d_~]|[.'-](?=[\p{L}\d])|%[C-Fc-f89ABab][0-9A-Fa-f]|\\u[0-9a-f]{4})`;
const PLAIN_NAME = lazy(`${NAME_CHAR}{1,64}`, 'uy');
const SPACED_NAME = lazy(re`${NAME_CHAR}{1,64}(?:(?: |%20|\\ )${NAME_CHAR}{1,64}){1,2}(?=${SEPARATOR}|["'])`, 'uy');
const REQUEST = re`\b${anyWord('GET POST PUT PATCH DELETE HEAD OPTIONS')} +"?`;
const LINK = re`${anyWord(re`href to action route url redirect\w*`)}["']?\s?[=:]\s?\{?["'\x60]?`;
const ROUTING_CALL = anyWord(
  re`\.(?:get|post|put|delete|use|push|replace) [Rr]oute navigate redirect goto fetch Mapping`,
);
const ROUTE_LEAD = lazy(`${anyOf(REQUEST, LINK, re`${ROUTING_CALL}\(["'\x60]`)}$`);
const PAGE = anyWord(re`index feed page about dashboard settings profile login search list new edit components \d+`);
const ROUTE_NAME = lazy(re`^${PAGE}$|\.(?:[jt]sx?|html?|php|vue|css|md)$`, 'i');

function nameAt(text: string, at: number, allowSpaces: boolean): string | undefined {
  for (const pattern of allowSpaces ? [SPACED_NAME, PLAIN_NAME] : [PLAIN_NAME]) {
    const name = matchAt(pattern, text, at)?.[0];
    if (name) return name;
  }
  return undefined;
}

function decodedName(name: string): string {
  return name
    .replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
    .replace('\\ ', ' ');
}

/** Anyone's home. Its span has the login as its value, and gets its number when it is masked. */
function findHomes(text: string, spans: Span[]): void {
  HOMES_FOLDER.lastIndex = 0;
  for (let match = HOMES_FOLDER.exec(text); match; match = HOMES_FOLDER.exec(text)) {
    const { 0: folder, index } = match;
    if (!/[\\/FfCc-]/.test(text.charAt(index - 1))) continue;
    const [lead, nameStart] = [before(text, index, 80), index + folder.length];
    if (folder.endsWith('-')) {
      const name =
        !folder.startsWith('u') && DASHED_ROOT.test(lead)
          ? /^[\p{L}\d_]{2,40}(?=-)/u.exec(text.slice(nameStart, nameStart + 41))?.[0]
          : undefined;
      if (name && !isSharedAccount(name))
        spans.push({
          start: nameStart,
          end: nameStart + name.length,
          kind: 'user',
          rule: 'home',
          group: 'identity',
          value: name,
        });
      continue;
    }
    const windows = folder.startsWith('home') ? null : WINDOWS_ROOT.exec(lead);
    const root = windows ?? (folder.startsWith('users') ? null : UNIX_ROOT.exec(lead));
    const name =
      root &&
      nameAt(text, nameStart, windows !== null || (folder.startsWith('U') && /^\p{Lu}/u.test(text.charAt(nameStart))));
    if (
      !root ||
      !name ||
      isSharedAccount(name) ||
      (!windows && (ROUTE_LEAD().test(lead.slice(0, root.index)) || ROUTE_NAME().test(name)))
    )
      continue;
    spans.push({
      start: index - root[0].length,
      end: nameStart + name.length,
      kind: 'home',
      rule: 'home',
      group: 'path',
      value: decodedName(name),
    });
  }
}

export class Paths {
  private readonly folders: { pattern: RegExp; map: PathMap }[];

  /** Of two maps for the same folder, the first holds. */
  constructor(
    maps: PathMap[],
    private readonly preset: Pick<PresetRow, 'detects' | 'hidesTraces'>,
  ) {
    this.folders = maps.map((map) => ({ map, pattern: compiledOnce(folderPattern(map.from)) }));
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    for (const { pattern, map } of this.folders) {
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const [value = '', end] = [match[1], pattern.lastIndex];
        if (matchAt(NAME_GOES_ON, text, end)) continue;
        // `/root` and `/root/<task>` are also the addresses of Codex's agents.
        if (map.from === '/root' && !/^\/(?:\.|[\w-]+[/.]\w)/.test(text.slice(end, end + 80))) continue;
        spans.push({
          start: end - value.length,
          end,
          kind: 'path',
          rule: map.rule,
          group: 'path',
          value,
          replacement: map.to,
        });
      }
    }
    if (this.preset.detects) findHomes(text, spans);
    return this.preset.hidesTraces ? spans.concat(foldersInHomes(text, spans)) : spans;
  }
}

export const loginOf = (home: string | undefined): string | undefined => home && normalPath(home).split('/').at(-1);
