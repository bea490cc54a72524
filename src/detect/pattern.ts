// Builds patterns from named parts. None is compiled until a text needs it, so a small export pays for few.

import { compiledOnce } from '../common/compiled.js';
import { words } from '../common/lists.js';
import { escapeRegExp } from './text/lines.js';

/** A part of a pattern. `\x60` stands for a backtick. */
export const re = String.raw;

export const anyOf = (...parts: string[]): string => `(?:${parts.join('|')})`;

/** Any of a list of parts that hold no spaces. */
export const anyWord = (list: string): string => anyOf(...words(list));

export const anyText = (texts: string[]): string => anyOf(...texts.map(escapeRegExp));

export type Lazy = () => RegExp;

export function lazy(source: string, flags = ''): Lazy {
  let compiled: RegExp | undefined;
  return () => {
    compiled ??= compiledOnce(new RegExp(source, flags));
    return compiled;
  };
}

/** For a sticky pattern. */
export function matchAt(pattern: Lazy, text: string, at: number): RegExpExecArray | null {
  pattern().lastIndex = at;
  return pattern().exec(text);
}

/** Where a sticky pattern's match ends. */
export function endOf(pattern: Lazy, text: string, at: number): number | undefined {
  const compiled = pattern();
  compiled.lastIndex = at;
  return compiled.test(text) ? compiled.lastIndex : undefined;
}

/** For a part without escapes, in a pattern whose other parts tell capitals apart. */
export const inAnyCase = (part: string): string =>
  part.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
