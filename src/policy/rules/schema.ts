// The rule file's format. examples/rules/rules.schema.json says the same for editors. A test compares the two.

import * as v from 'valibot';
import { STRIP_NOUNS } from '../../model/markers.js';
import { PRESETS } from '../../model/replay.js';
import { tryTurnRanges } from '../policy.js';
import { compilePattern } from './patterns.js';

const words = v.pipe(
  v.string('must be a string in double quotes'),
  v.check((text) => text.trim() !== '', 'must not be empty'),
);

function patternProblem(source: string): string | undefined {
  try {
    return compilePattern(source).matcher('').matches() ? 'matches empty text; use + in place of *' : undefined;
  } catch (error) {
    return `is not an RE2 pattern, which has no lookaround or backreferences (${(error as Error).message})`;
  }
}

const pattern = v.pipe(
  words,
  v.check(
    (source) => !patternProblem(source),
    ({ input }) => patternProblem(input) ?? '',
  ),
);

function object<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  const keys = Object.keys(entries).filter((key) => key !== '$schema');
  return v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never') return `is not a known key; use ${keys.join(', ')}`;
    return received === 'undefined' ? 'is missing; add it' : `must be an object with the keys ${keys.join(', ')}`;
  });
}

const oneOf = <Name extends string>(names: readonly Name[]): v.PicklistSchema<readonly Name[], string> =>
  v.picklist(names, `must be one of ${names.join(', ')}`);
const listOf = <Item extends v.GenericSchema>(item: Item): v.OptionalSchema<v.ArraySchema<Item, string>, []> =>
  v.optional(v.array(item, 'must be a list in [ ]'), []);
const count = (...values: unknown[]): number => values.filter((value) => value !== undefined).length;

const turns = v.pipe(
  v.union([v.string(), v.pipe(v.number(), v.transform(String))], 'must be a string such as "3-5,9"'),
  v.check((given) => tryTurnRanges(given) !== undefined, 'must count from 1, as in "3-5,9"'),
);

export const RULE_FILE = object({
  $schema: v.optional(v.string()),
  format: v.optional(v.literal(1, 'must be 1, without quotes; a higher number needs a newer threadreel')),
  extends: v.optional(oneOf(PRESETS)),
  paths: listOf(
    object({
      from: v.pipe(
        words,
        v.regex(/^[^\0-\x1f]*$/, 'holds a control character; write each backslash as \\\\, or use /'),
        v.regex(/[^\\/]/, 'must name a folder'),
      ),
      to: words,
    }),
  ),
  mask: listOf(
    v.pipe(
      object({
        text: v.optional(words),
        pattern: v.optional(pattern),
        env: v.optional(words),
        with: v.optional(v.pipe(words, v.regex(/^[^⟦⟧\r\n]{1,200}$/, 'must be one line of at most 200 characters'))),
        as: v.optional(
          v.pipe(words, v.regex(/^[a-z][a-z0-9-]{0,29}$/, 'must be a short lower-case word, such as "codename"')),
        ),
      }),
      v.check(
        ({ text, pattern, env }) => count(text, pattern, env) === 1,
        'needs exactly one of text, pattern and env',
      ),
    ),
  ),
  allow: listOf(
    v.pipe(
      object({ text: v.optional(words), pattern: v.optional(pattern) }),
      v.check(({ text, pattern }) => count(text, pattern) === 1, 'needs exactly one of text and pattern'),
    ),
  ),
  strip: listOf(
    v.pipe(
      object({
        what: oneOf(Object.values(STRIP_NOUNS)),
        turns: v.optional(turns),
        command: v.optional(words),
        path: v.optional(words),
      }),
      v.check(
        ({ what, command }) => !command || ['output', 'read', 'command'].includes(what),
        'has "command", which goes only with "what": "output", "read" or "command"',
      ),
      v.check(
        ({ what, path }) => !path || ['patch', 'output', 'read'].includes(what),
        'has "path", which goes only with "what": "patch", "output" or "read"',
      ),
    ),
  ),
});
