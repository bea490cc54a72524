// Commands as a person would type them, without the shell that Codex wraps around them.

import { strings, text } from '../../../storage/json.js';

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const RUN_FLAG = /^(?:-l?c|-Command|\/c)$/i;
const WRAPPED = /^(?:"[^"]+"|'[^']+'|\S+)(?: -\w+)* (?:-l?c|-Command|\/c) /i;
const WORD_PIECE = /'([^']*)'|"((?:[^"\\]+|\\[\s\S])*)"|\\([\s\S])|(\s+)|([^'"\\\s]+)/gy;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function splitWords(line: string): string[] | undefined {
  const words = [''];
  let length = 0;
  for (const [piece, single, double, escaped, space, bare] of line.matchAll(WORD_PIECE)) {
    length += piece.length;
    if (space) words.push('');
    else words[words.length - 1] += single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? bare ?? '';
  }
  return length === line.length ? words : undefined;
}

function unwrapped(words: string[] | undefined): string | undefined {
  return words && words.length >= 3 && SHELL.test(words[0] ?? '') && RUN_FLAG.test(words.at(-2) ?? '')
    ? words.at(-1)
    : undefined;
}

/** The API joins the words of a command, wrapper included, into one quoted string. */
export function executedCommand(command: unknown): string {
  const line = text(command);
  return line ? ((WRAPPED.test(line) ? unwrapped(splitWords(line)) : undefined) ?? line) : requestedCommand(command);
}

/** A string is what the model wrote; an array may name the shell. */
export function requestedCommand(command: unknown): string {
  const words = strings(command);
  return text(command) ?? unwrapped(words) ?? words.map(quoted).join(' ');
}
