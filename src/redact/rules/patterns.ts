// Users' patterns and globs run on RE2, which takes linear time whatever they wrote.

import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import { escapeRegExp } from '../text/lines.js';

export function compilePattern(source: string): RE2JS {
  const engine: { RE2JS: typeof RE2JS } = createRequire(import.meta.url)('re2js');
  return engine.RE2JS.compile(source, engine.RE2JS.MULTILINE);
}

export function* matchesOf(pattern: RE2JS, text: string): Generator<[start: number, end: number]> {
  const matcher = pattern.matcher(text);
  while (matcher.find()) if (matcher.end() > matcher.start()) yield [matcher.start(), matcher.end()];
}

const literal = (text: string): string => escapeRegExp(text).replaceAll('\\/', '/');

/** Matches a command wherever one can begin: after `&&`, a pipe, `sudo`, variables, or a folder. */
export function commandGlob(glob: string): RE2JS {
  const body = glob
    .trim()
    .replace(/ \*$/, '')
    .split('*')
    .map((part) => literal(part).replace(/ +/g, '\\s+'))
    .join('.*');
  return compilePattern(String.raw`(?:^|[\s;&|("'\x60/\\])${body}(?:$|[\s;&|)"'\x60])`);
}

/** Matches a path, or a file below it, from any folder down. */
export function pathGlob(glob: string): RE2JS {
  const pieces = glob
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\/project\/|^\.?\/|^~\/|\/(?:\*\*)?$/g, '')
    .split(/(\*\*\/?|\*|\?)/);
  const body = pieces
    .map((piece) => (piece.startsWith('**') ? '.*' : piece === '*' ? '[^/]*' : piece === '?' ? '[^/]' : literal(piece)))
    .join('');
  return compilePattern(String.raw`(?i)(?:^|[/\s"'=])${body}(?:$|[/\s"';|])`);
}
