// Users' patterns and globs run on RE2, which takes linear time whatever they wrote.

import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import { escapeRegExp } from '../../detect/text/lines.js';

export function compilePattern(source: string): RE2JS {
  const engine: { RE2JS: typeof RE2JS } = createRequire(import.meta.url)('re2js');
  return engine.RE2JS.compile(source, engine.RE2JS.MULTILINE);
}

export function* matchesOf(pattern: RE2JS, text: string): Generator<[start: number, end: number]> {
  const matcher = pattern.matcher(text);
  while (matcher.find()) if (matcher.end() > matcher.start()) yield [matcher.start(), matcher.end()];
}

/** Many patterns at about the cost of one, for the many texts that none of them matches. */
export class PatternSet<Rule extends { pattern: string }> {
  private readonly rules: { rule: Rule; compiled: RE2JS }[];
  private readonly any?: RE2JS;

  constructor(rules: Rule[]) {
    this.rules = rules.map((rule) => ({ rule, compiled: compilePattern(rule.pattern) }));
    // A group's name could stand in two of them.
    const sources = rules.map(({ pattern }) => `(?:${pattern.replace(/\(\?P?<\w+>/g, '(?:')})`);
    this.any = rules.length > 1 && !sources.join('').includes('\\Q') ? compilePattern(sources.join('|')) : undefined;
  }

  get isEmpty(): boolean {
    return this.rules.length === 0;
  }

  *matches(text: string): Generator<[rule: Rule, start: number, end: number]> {
    if (this.any && !this.any.test(text)) return;
    for (const { rule, compiled } of this.rules)
      for (const [start, end] of matchesOf(compiled, text)) yield [rule, start, end];
  }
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
