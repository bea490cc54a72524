// Reads one rule file. Any mistake is an error: nothing is exported under rules that were half read.

import { readFileSync, statSync } from 'node:fs';
import { getDotPath, safeParse } from 'valibot';
import { reasonOf, ThreadreelError } from '../../common/errors.js';
import { byteSize } from '../../common/wording.js';
import { kindOfNoun } from '../../model/markers.js';
import type { Preset, StripKind } from '../../model/replay.js';
import { type Rules, tryTurnRanges } from '../policy.js';
import { RULE_FILE } from './schema.js';

const LARGEST_FILE = 10e6;
const STRING_OR_BRACE = /"(?:[^"\\]+|\\.)*"(\s*:)?|[{}]/g;

export interface RuleFile extends Rules {
  extends?: Preset;
}

function readText(file: string): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > LARGEST_FILE) throw new Error(`it is over ${byteSize(LARGEST_FILE)}`);
    bytes = readFileSync(file);
  } catch (error) {
    throw new ThreadreelError(`Cannot read the rule file ${file}: ${reasonOf(error)}. Check its path.`);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new ThreadreelError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** The parser's own message would quote the file, which holds the very words to be hidden. */
function parse(file: string, source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` at line ${source.slice(0, Number(position)).split('\n').length}` : '';
    throw new ThreadreelError(
      `${file} is not valid JSON${where}. Use straight double quotes and plain spaces, ` +
        'no comments, no comma before ] or }, and \\\\ for each backslash.',
    );
  }
}

/** JSON keeps only the last of two equal keys, which would drop rules in silence. */
function repeatedKey(source: string): string | undefined {
  const open: Set<string>[] = [];
  for (const [token, colon] of source.matchAll(STRING_OR_BRACE)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon) {
      const key = token.slice(0, -colon.length);
      if (open.at(-1)?.has(key)) return key;
      open.at(-1)?.add(key);
    }
  }
  return undefined;
}

function valueOfVariable(name: string, rule: string): string {
  const value = process.env[name]?.trim();
  if (!value)
    throw new ThreadreelError(`${rule}.env names ${name}, which is not set. Set the variable, or remove the rule.`);
  return value;
}

export function readRuleFile(file: string): RuleFile {
  const source = readText(file);
  if (source.trim() === '') throw new ThreadreelError(`${file} is empty. Write {} for no rules.`);
  const value = parse(file, source);
  if (Array.isArray(value))
    throw new ThreadreelError(`${file} holds a list. Put it under a key, as in { "mask": [ … ] }.`);
  const result = safeParse(RULE_FILE, value);
  if (!result.success) {
    const problems = result.issues.map(
      (issue) => `${file}: ${getDotPath(issue)?.replace(/\.(\d+)/g, '[$1]') ?? 'the file'} ${issue.message}.`,
    );
    throw new ThreadreelError(problems.join('\n'));
  }
  const repeated = repeatedKey(source);
  if (repeated) throw new ThreadreelError(`${file}: the key ${repeated} stands twice in one object. Join the two.`);
  const { output } = result;
  const name = (key: string, index: number): string => `${file}: ${key}[${index}]`;
  return {
    extends: output.extends,
    paths: output.paths.map(({ from, to }, index) => ({ rule: name('paths', index), from: from.trim(), to })),
    mask: output.mask.map(({ text, pattern, env, as, with: words }, index) => {
      const rule = name('mask', index);
      return { rule, kind: as ?? 'masked', words, pattern, text: env ? valueOfVariable(env, rule) : text?.trim() };
    }),
    allow: output.allow.map(({ text, pattern }, index) => ({
      rule: name('allow', index),
      text: text?.trim(),
      pattern,
    })),
    strip: output.strip.map(({ what, turns, command, path }, index) => ({
      rule: name('strip', index),
      what: kindOfNoun(what) as StripKind,
      turns: turns ? tryTurnRanges(turns) : undefined,
      command,
      path,
    })),
  };
}
