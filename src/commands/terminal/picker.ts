import { autocomplete, isCancel } from '@clack/prompts';
import type { Directory, ThreadRef } from '../../merge/directory.js';
import { isInside, summarize, type ThreadSummary } from '../../merge/listing.js';
import { clipped, padded } from './columns.js';
import { threadRow } from './thread-row.js';

const PROJECT_WIDTH = 14;
/** The prompt's frame, a date and the gaps. */
const OTHER_COLUMNS = 20;
const INTERRUPTED = 130;

const folded = (text: string): string => text.normalize().toLowerCase();

/** Lets the user choose, with this directory's threads first. Cancelling ends the program. */
export async function pick(refs: ThreadRef[], directory: Directory): Promise<ThreadRef> {
  const isHere = ({ cwd }: ThreadSummary): number => Number(isInside(cwd, process.cwd()));
  const threads = refs
    .map((ref) => ({ ref, summary: summarize(ref, directory, true) }))
    .sort((a, b) => isHere(b.summary) - isHere(a.summary));
  const titleWidth = Math.max(12, (process.stderr.columns || 80) - PROJECT_WIDTH - OTHER_COLUMNS);
  const searched = new Map(
    threads.map(({ ref, summary }) => [
      ref,
      folded([summary.title, summary.cwd, summary.branch, summary.id, ref.row?.preview].join(' ')),
    ]),
  );
  const chosen = await autocomplete({
    message: 'Which thread? Type to search.',
    output: process.stderr,
    maxItems: 12,
    options: threads.map(({ ref, summary }) => {
      const { time, project, title } = threadRow(summary);
      return {
        value: ref,
        label: `${time.slice(0, 10)}  ${padded(project, PROJECT_WIDTH)} ${clipped(title, titleWidth)}`,
      };
    }),
    filter: (words, { value }) =>
      folded(words)
        .split(/\s+/)
        .every((word) => searched.get(value)?.includes(word)),
    validate: (value) => (value ? undefined : 'No thread matches. Change the words, or press Esc.'),
  });
  return isCancel(chosen) ? process.exit(INTERRUPTED) : (chosen as ThreadRef);
}
