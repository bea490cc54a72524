// The folders of a home that lie outside the project. They are named after clients, trips and other work.

import { anyWord, lazy, matchAt, re } from './pattern.js';
import type { Span } from './span.js';

const HOME_SIGN = /(?<![\w.~])(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=[\\/])/g;
const SEPARATOR = re`(?:/|\\{1,4})`;
/** A space belongs to a name if it is escaped, or if capitals and a further separator follow it. */
const NAME = re`(?:[^\s\\/"'\x60:*?<>|,;()[\]{}$=]|\\ |%20| (?=(?:[A-Z\d][^\s\\/"']{0,40} ?){1,3}[\\/])){1,120}`;
/** Every home has these. What lies in them is the person's own. */
const USUAL = anyWord(
  'Documents Downloads Desktop Pictures Videos Movies Music OneDrive Dropbox src code dev ' +
    'work workspace projects repos source git GitHub tmp',
);
const FOLDERS = lazy(
  re`(?:${SEPARATOR}${USUAL}(?![^\\/\s"'\x60]))*${SEPARATOR}?(?<=[\\/])(${NAME}(?:${SEPARATOR}${NAME}){0,30})`,
  'diy',
);
/** Tools keep their own files here. */
const OF_TOOLS = lazy(
  re`^(?:\.|${anyWord(re`AppData Library Applications Android go bin snap scoop
    node_modules venv (?:ana|mini)conda\d? miniforge\d? sdk flutter`)}(?:[\\/]|$)|${USUAL}$)`,
  'i',
);
const FILE_NAME = /(?:^|[\\/]+)[^\\/]*\.[A-Za-z]\w{0,7}\.?$|\.$/;

/** `paths` are the spans of homes and of rewritten folders. A path that one of the latter covers has its own name. */
export function foldersInHomes(text: string, paths: Span[]): Span[] {
  const isHome = ({ rule }: Span): boolean => rule === 'home';
  const rewritten = new Set(paths.flatMap((span) => (isHome(span) ? [] : span.start)));
  const signs = Array.from(text.matchAll(HOME_SIGN), ({ 0: sign, index }) => ({
    start: index,
    end: index + sign.length,
  }));
  return [...paths.filter(isHome), ...signs].flatMap(({ start: from, end }): Span[] => {
    const match = rewritten.has(from) ? undefined : matchAt(FOLDERS, text, end);
    const value = match?.[1]?.replace(FILE_NAME, '') ?? '';
    const start = match?.indices?.[1]?.[0] ?? 0;
    if (!value || OF_TOOLS().test(value)) return [];
    return [{ start, end: start + value.length, kind: 'folder', rule: 'home-folder', group: 'identity', value }];
  });
}
