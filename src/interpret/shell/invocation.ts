// One program that a command line starts. Both shells are read into this. Nothing is run.

import { sum } from '../../common/lists.js';
import { joinPath } from '../../common/paths.js';

/** A word without its quotes. Variables that the line itself sets are filled in. */
export interface ShellText {
  text: string;
  /** False when only running the line would tell it. */
  isKnown: boolean;
}

export interface Redirect {
  target: ShellText;
  appends: boolean;
}

/** Where an invocation stands in its line. */
export interface Standing {
  /** It is in a branch, or in a loop that may not run. */
  isConditional: boolean;
  /** It runs only if this one succeeded, as after `&&`. */
  guard?: Invocation;
  /** A failure of the line may be its own. */
  maySetExit: boolean;
  /** An exit code of 0 proves that it succeeded, as it does not before a pipe. */
  isProvenByExit: boolean;
}

export interface Invocation extends Standing {
  /** In lower case, without its folder, its extension, or a runner such as `npx` before it. */
  program: string;
  args: ShellText[];
  /** As written, without its redirects. */
  source: string;
  /** From the folder that the line began in. Undefined after a `cd` to a place that is not known. */
  folder: string | undefined;
  /** A here-document, or other text that the line gives it to read. */
  stdin?: ShellText;
  /** It reads what this one prints. */
  upstream?: Invocation;
  redirects: Redirect[];
}

export const WHOLE_LINE: Standing = { isConditional: false, maySetExit: true, isProvenByExit: true };

/** Loops are unrolled, so the work on one line needs a bound. */
export const MOST_INVOCATIONS = 2000;
/** Doubling a variable again and again would otherwise fill the memory. */
export const LONGEST_VALUE = 4_000_000;

export const known = (text: string): ShellText => ({ text, isKnown: true });
export const unsure = (text: string): ShellText => ({ text, isKnown: false });
export const textsOf = (args: ShellText[]): string[] => args.map(({ text }) => text);

export function joinTexts(parts: ShellText[], separator = ''): ShellText {
  if (sum(parts.map(({ text }) => text.length)) > LONGEST_VALUE) return unsure('');
  return { text: textsOf(parts).join(separator), isKnown: parts.every(({ isKnown }) => isKnown) };
}

const NO_FILE = /^(?:\/dev\/|\$null$|nul$|&)/i;
export const isFile = ({ text }: ShellText): boolean => text !== '' && !NO_FILE.test(text);

/** Words that only start the command after them. */
const STARTER = /^(?:sudo|time|env|command|exec|nice|nohup|timeout|npx|bunx|uvx|xvfb-run)$/;
const RUNNER = /^(?:(?:uv|poetry|pipenv|pdm|hatch|conda|mamba) run|(?:bundle|pnpm|npm|yarn) exec|python -m)$/;
/** Their options, with the values that these take, a time limit, and variables. */
const STARTER_OPTION = /^(?:-|\d+[smh]?$|\w+=)/;
const TAKES_VALUE = /^(?:-[nupfk]|--name|--prefix|--with|--python|--package)$/;

export function programOf(word: string): string {
  const name = word.replace(/^[^\n]*[\\/]|\.(?:exe|cmd|bat)$/gi, '').toLowerCase();
  return /^py(?:thon[\d.]*)?$/.test(name) ? 'python' : name;
}

/** The program that does the work, and its own arguments. */
export function withoutStarters(words: ShellText[]): Pick<Invocation, 'program' | 'args'> {
  const wordAt = (at: number): string => words[at]?.text ?? '';
  let at = 0;
  for (;;) {
    const program = programOf(wordAt(at));
    const isLookUp = program === 'command' && /^-[vV]$/.test(wordAt(at + 1));
    let next = at + (RUNNER.test(`${program} ${wordAt(at + 1)}`) ? 2 : Number(STARTER.test(program) && !isLookUp));
    if (next === at) return { program, args: words.slice(at + 1) };
    while (STARTER_OPTION.test(wordAt(next))) next += TAKES_VALUE.test(wordAt(next)) ? 2 : 1;
    if (next >= words.length) return { program, args: words.slice(at + 1) };
    at = next;
  }
}

/** The arguments that are no options. `valued` matches the options that take the next argument along. */
export function operandsOf({ args }: Pick<Invocation, 'args'>, valued?: RegExp): ShellText[] {
  const end = args.findIndex(({ text }) => text === '--');
  const isOperand = ({ text }: ShellText, at: number): boolean =>
    end >= 0 && at >= end ? at > end : !text.startsWith('-') && !valued?.test(args[at - 1]?.text ?? '');
  return args.filter(isOperand);
}

/** The argument after an option. */
export function optionValue({ args }: Pick<Invocation, 'args'>, option: RegExp): ShellText | undefined {
  const at = args.findIndex(({ text }) => option.test(text));
  return at < 0 ? undefined : args[at + 1];
}

export const hasOption = ({ args }: Pick<Invocation, 'args'>, option: RegExp): boolean =>
  args.some(({ text }) => option.test(text));

/** Where a `cd` leads. */
export const folderAfter = (folder: string | undefined, target: ShellText | undefined): string | undefined =>
  target?.isKnown && target.text !== '-' ? joinPath(folder, target.text) : undefined;
