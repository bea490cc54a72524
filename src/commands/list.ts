import { grouped } from '../common/wording.js';
import { notesOf, selectThreads, summarizeAll } from '../library/listing.js';
import { filtersOf, noThreadsMessage, withLibrary } from './choose.js';
import type { ChoiceFlags } from './options.js';
import { padded, widthOf } from './terminal/columns.js';
import { print, printJson, styled, tell, warn } from './terminal/print.js';
import { type ThreadRow, threadRow } from './terminal/thread-row.js';

export interface ListFlags extends ChoiceFlags {
  json?: boolean;
}

type Column = keyof ThreadRow;

const HEADINGS: ThreadRow = { id: 'ID', time: 'UPDATED', project: 'PROJECT', title: 'TITLE', status: 'STATUS' };
const GAP = '  ';
const WIDEST_PROJECT = 18;
const NARROWEST_TITLE = 20;
/** The heading, the line that counts the rest, and the next prompt. */
const OTHER_LINES = 4;

/** The title takes what is left. In a narrow terminal other columns make way for it. */
function columnWidths(rows: ThreadRow[], available: number): Map<Column, number> {
  const widest = (column: Column): number => rows.reduce((most, row) => Math.max(most, widthOf(row[column])), 0);
  const widths = new Map((Object.keys(HEADINGS) as Column[]).map((column) => [column, widest(column)]));
  widths.set('project', Math.min(WIDEST_PROJECT, widest('project')));
  const forTitle = (): number =>
    [...widths].reduce((left, [column, width]) => (column === 'title' ? left : left - width - GAP.length), available);
  for (const column of ['project', 'time', 'status'] as const)
    if (forTitle() < Math.min(NARROWEST_TITLE, widest('title'))) widths.delete(column);
  return widths.set('title', Math.max(1, Math.min(widest('title'), forTitle())));
}

function printTable(rows: ThreadRow[]): void {
  const { stdout } = process;
  const widths = [...columnWidths([HEADINGS, ...rows], stdout.columns || Number.POSITIVE_INFINITY)];
  const lines = [HEADINGS, ...rows].map((row) => {
    const cells = widths.map(([column, width], index) => {
      const text = index === widths.length - 1 ? padded(row[column], width).trimEnd() : padded(row[column], width);
      if (row === HEADINGS || column === 'title') return row === HEADINGS ? styled(stdout, 'bold', text) : text;
      return styled(
        stdout,
        column === 'id'
          ? 'cyan'
          : column === 'status' && /^(?:incomplete|metadata|ended)/.test(text)
            ? 'yellow'
            : 'dim',
        text,
      );
    });
    return cells.join(GAP);
  });
  print(lines.join('\n'));
}

export function listCommand(flags: ListFlags): Promise<void> {
  return withLibrary(flags, async (library) => {
    const homes = await library.homes();
    const screenful = Math.max(5, (process.stdout.rows || 24) - OTHER_LINES);
    const { more, exact, warnings, ...listing } = await selectThreads(homes, {
      ...(await filtersOf(flags, homes)),
      limit: flags.limit ?? (flags.json ? undefined : screenful),
    });
    const threads = summarizeAll(listing.threads);
    for (const warning of [...notesOf(homes), ...warnings]) warn(warning);
    if (flags.json) return printJson(threads);
    if (threads.length === 0) return tell(noThreadsMessage(flags, homes));
    printTable(threads.map(threadRow));
    if (more)
      tell(
        `${exact ? '' : 'Up to '}${grouped(more)} more. ` +
          `See them with --limit ${threads.length + more}, or narrow with --search.`,
        'dim',
      );
  });
}
