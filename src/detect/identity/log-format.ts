// The authors in the output of `git log`, wherever its format puts them.

import type { Detector, Scan } from '../detector.js';
import { re } from '../pattern.js';
import { escapeRegExp } from '../text/lines.js';
import { CAPITALISED, isPerson } from './people.js';

const FORMAT = /\bgit\b[^|;&\n]{0,200}?--(?:format|pretty)=(?:t?format:)?(?:"([^"]+)"|'([^']+)'|(\S+))/g;
const PLACEHOLDER =
  /%(?:x[\da-f]{2}|C\([^)]*\)|C(?:red|green|blue|reset)|[<>][|>]?\([^)]*\)|[ac]\w|\w)|%\(\w+(?::\w+)?\)/gi;
const PERSON = /^%(?:[ac][nN]|\((?:author|committer|tagger)name\))$/;
const WORD = re`[^\s\d|<(][^\s|<(]{0,30}`;
/** Beside free text, only its capitals show where a name ends. */
const BESIDE_TEXT = re`(${CAPITALISED} (?:[a-z]{2,3} )?${CAPITALISED}|${WORD})`;
const FIELDS: [placeholder: RegExp, pattern: string][] = [
  [/^%[hHtT]$/, re`[\da-f]{4,64}`],
  [/^%[ac][eE]$/, re`\S*`],
  [/^%[ac]r$/, re`\d+ [a-z, \d]{3,24} ago`],
  [/^%[ac][dDiIst]$/, re`(?:[A-Z][a-z]{2},? ){0,2}\d[\d :+TZ/.-]{0,30}?(?: ago)?(?=[^\d:/.-]|$)(?: [\d:+-]{2,8}){0,3}`],
  [/^%n$/, re`\r?\n`],
  [/^%[C<>]/, ' *'],
];

function patternOf(format: string): RegExp {
  const pieces = format.split(new RegExp(`(${PLACEHOLDER.source})`, 'i'));
  const sources = pieces.map((piece, at) => {
    if (at % 2 === 0) return escapeRegExp(piece).replace(/ +/g, ' +');
    if (piece.startsWith('%x')) return `\\x${piece.slice(2)}`;
    const touchesText = (gap: number, field: number): boolean =>
      pieces[gap]?.trim() === '' && /^%[sbBdD]$/.test(pieces[field] ?? '');
    if (PERSON.test(piece))
      return touchesText(at + 1, at + 2) || touchesText(at - 1, at - 2) ? BESIDE_TEXT : `(${WORD}(?: ${WORD}){0,4}?)`;
    return FIELDS.find(([placeholder]) => placeholder.test(piece))?.[1] ?? '.{0,300}?';
  });
  return new RegExp(String.raw`^[*|/\\ ]{0,20}(?:\d+ )?${sources.join('')} *\r?$`, 'dgm');
}

/** More would make the pattern slow. */
const MOST_FREE_FIELDS = 3;

function maskAuthors({ text, hints: { command = '' }, add }: Scan): undefined {
  if (!/%[ac]n|name\)/i.test(command.slice(0, 2000))) return;
  for (const match of command.slice(0, 2000).matchAll(FORMAT)) {
    const pattern = patternOf(match[1] ?? match[2] ?? match[3] ?? '');
    if (pattern.source.split('.{0,300}?').length > MOST_FREE_FIELDS + 1) continue;
    for (const line of text.matchAll(pattern))
      for (const range of line.indices?.slice(1) ?? [])
        if (range && isPerson(text.slice(...range))) add(...range, 'name', 'git-author');
  }
}

export const LOG_FORMATS: Detector[] = [
  {
    name: 'log-format',
    triggers: [],
    at: maskAuthors,
    example: ['{hex:7} «{Word} {Word}» Round each line\n', { command: 'git log --format="%h %an %s"' }],
    counterExample: ['{hex:7} Round Each line\n', { command: 'git log --format="%h %s"' }],
  },
];
