// The saved form of edits. Any mistake is an error, since to skip an edit would publish what it removed.

import * as v from 'valibot';
import { ThreadreelError } from '../../common/errors.js';
import type { Edits } from '../../model/edits.js';
import { STRIP_NOUNS } from '../../model/markers.js';
import { INCLUDE_KINDS, PRESETS } from '../../model/replay.js';
import { tryTurnRanges } from '../policy.js';

const words = v.pipe(v.string(), v.regex(/\S/));
const number = v.pipe(v.number(), v.integer(), v.minValue(0));
const listOf = <Item extends v.GenericSchema>(item: Item): v.OptionalSchema<v.ArraySchema<Item, undefined>, []> =>
  v.optional(v.array(item), []);

const spot = v.strictObject({ key: words, turn: number, undone: v.optional(v.literal(true)) });
const textOrPattern = { text: v.optional(words), pattern: v.optional(words) };

const ENTRIES = {
  format: v.literal(1),
  extends: v.optional(v.picklist(PRESETS)),
  title: v.optional(words),
  paths: listOf(v.strictObject({ from: words, to: words })),
  mask: listOf(
    v.pipe(
      v.strictObject({ ...textOrPattern, as: v.optional(words), with: v.optional(words) }),
      v.check(({ text, pattern }) => (text ?? pattern) !== undefined),
    ),
  ),
  maskHere: listOf(v.strictObject({ in: spot, text: words, occurrences: v.array(number) })),
  keep: listOf(words),
  include: listOf(v.picklist(INCLUDE_KINDS)),
  strip: listOf(
    v.strictObject({
      what: v.picklist(Object.values(STRIP_NOUNS)),
      in: v.optional(spot),
      turns: v.optional(
        v.pipe(
          words,
          v.check((given) => tryTurnRanges(given) !== undefined),
        ),
      ),
      command: v.optional(words),
      path: v.optional(words),
    }),
  ),
  only: v.optional(v.array(spot)),
  leaveOut: listOf(spot),
  notes: listOf(v.strictObject({ in: spot, text: words })),
  seen: listOf(words),
};

const EDITS = v.strictObject(ENTRIES);
/** A site also remembers which exceptions a page was made with. */
const SITE_CHOICES = v.strictObject({ ...ENTRIES, allow: listOf(v.strictObject(textOrPattern)) });

export type SiteChoices = Edits & { allow: { text?: string; pattern?: string }[] };

/** No message quotes the file, which holds the very words to be hidden. */
function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  source: string,
  file: string,
  remedy: string,
): v.InferOutput<Schema> {
  let place = '';
  try {
    return v.parse(schema, JSON.parse(source));
  } catch (error) {
    if (v.isValiError(error)) place = ` at "${v.getDotPath(error.issues[0]) ?? 'the top'}"`;
  }
  throw new ThreadreelError(`${file} is damaged${place}, or is from a newer threadreel. ${remedy}`);
}

export const parseEdits = (source: string, file: string): Edits =>
  parse(EDITS, source, file, 'Mend it, or delete it to start over. --no-edits exports without these saved edits.');

export const parseSiteChoices = (source: string, file: string): SiteChoices =>
  parse(SITE_CHOICES, source, file, 'It says what a page of this site leaves out. Restore it, or pass --reset.');
