// `export` is the default command, so commander takes a mistyped command for a thread and suggests nothing.

import { diffArrays } from 'diff/lib/diff/array.js';

/** A letter that is wrong, or two that are swapped, count as a removal and an addition. */
const MOST_EDITS = 2;

export function commandMeantBy(word: string, commands: string[]): string | undefined {
  if (commands.includes(word) || !/^[a-z]{3,}$/i.test(word)) return undefined;
  return commands.find((name) => diffArrays([...word.toLowerCase()], [...name], { maxEditLength: MOST_EDITS }));
}
