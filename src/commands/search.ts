import { setImmediate } from 'node:timers/promises';
import { plural } from '../common/wording.js';
import { candidates, notesOf } from '../library/listing.js';
import { bestOf, type Match, Search } from '../library/search.js';
import type { ThreadSummary } from '../model/material.js';
import { filtersOf, withLibrary } from './choose.js';
import type { ChoiceFlags } from './options.js';
import { cell, clipped, widthOf } from './terminal/columns.js';
import { print, printJson, progress, styled, tell, warn } from './terminal/print.js';
import { threadRow } from './terminal/thread-row.js';

export interface SearchFlags extends ChoiceFlags {
  outputs?: boolean;
  json?: boolean;
}

const SHOWN_MATCHES = 3;
const PLACE_WIDTH = 18;

/** The shell has taken the quotes off a phrase, and left its spaces. */
const queryOf = (words: string[]): string =>
  words.map((word) => (/\S\s+\S/.test(word) && !/["“”]/.test(word) ? `"${word}"` : word)).join(' ');

function matchLine({ turn, kind, excerpt }: Match, width: number): string {
  const { stdout } = process;
  const [before = '', term = '', after = ''] = excerpt().map(cell);
  const room = Math.max(20, width - PLACE_WIDTH - 2);
  let lead = [...before];
  while (lead.length > 1 && widthOf(lead.join('')) > room / 3) lead = ['…', ...lead.slice(2)];
  const rest = clipped(after, Math.max(1, room - widthOf(lead.join('') + term)));
  const place = styled(stdout, 'dim', `turn ${turn} ${kind}`.padEnd(PLACE_WIDTH));
  return `  ${place}${lead.join('')}${styled(stdout, ['bold', 'yellow'], term)}${rest}`;
}

function printThread(thread: ThreadSummary, matches: Match[]): void {
  const { stdout } = process;
  const width = stdout.columns || Number.POSITIVE_INFINITY;
  const { id, time, project, title } = threadRow(thread);
  const facts = `${time.slice(0, 10)}  ${clipped(project, PLACE_WIDTH)}`;
  const name = clipped(title, Math.max(12, width - widthOf(`${id}  ${facts}  `)));
  print(`${styled(stdout, 'cyan', id)}  ${styled(stdout, 'dim', facts)}  ${styled(stdout, 'bold', name)}`);
  const shown = bestOf(matches, SHOWN_MATCHES);
  for (const match of shown) print(matchLine(match, width));
  if (matches.length > shown.length) print(styled(stdout, 'dim', `  and ${matches.length - shown.length} more`));
  print('');
}

export function searchCommand(words: string[], flags: SearchFlags): Promise<void> {
  return withLibrary(flags, async (library) => {
    const homes = await library.homes();
    const search = new Search(queryOf([...words, ...(flags.grep ? [flags.grep] : [])]), homes, flags.outputs);
    const rows: object[] = [];
    let searched = 0;
    let found = 0;
    for (const candidate of candidates(homes, await filtersOf(flags, homes))) {
      const matches = await search.matchesIn(candidate);
      searched++;
      progress(() => `Searched ${plural(searched, 'thread')}…`);
      if (matches.length === 0) continue;
      const thread = candidate.summary();
      if (flags.json)
        rows.push({
          thread,
          matches: matches.map(({ turn, kind, excerpt }) => ({ turn, kind, text: excerpt().join('') })),
        });
      else printThread(thread, matches);
      // A pipe is written to, and found closed, only between turns of the event loop.
      await setImmediate();
      found++;
      if (found === flags.limit || process.stdout.errored) break;
    }
    for (const warning of [...notesOf(homes), ...search.warnings]) warn(warning);
    const wider = ['outputs', 'archived', 'children'] as const;
    const hint = wider.flatMap((flag) => (flags[flag] ? [] : `--${flag}`)).join(', ');
    if (flags.json) printJson(rows);
    else if (found) tell(`Found in ${found} of ${plural(searched, 'thread')} searched.`, 'dim');
    else
      tell(`Not found in ${plural(searched, 'thread')}. Try fewer words${hint && `, or look further with ${hint}`}.`);
    if (found === 0) process.exitCode = 1;
  });
}
