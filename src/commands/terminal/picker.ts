import { autocomplete, isCancel } from '@clack/prompts';
import { folded, termsOf } from '../../common/fold.js';
import { isInside } from '../../common/paths.js';
import type { Home, StoredThread } from '../../library/library.js';
import { bestOf, Search } from '../../library/search.js';
import type { ThreadSummary } from '../../model/material.js';
import { cell, clipped, padded } from './columns.js';
import { clearProgress, progress, warn } from './print.js';
import { threadRow } from './thread-row.js';

interface Choice {
  thread: StoredThread;
  summary: ThreadSummary;
  /** The words that a search found in it. */
  found?: string;
}

const PROJECT_WIDTH = 14;
/** The prompt's frame, a date and the gaps. */
const OTHER_COLUMNS = 20;
const INTERRUPTED = 130;
const LOOK_INSIDE = 'Search inside the threads for these words';

function labelOf({ summary, found }: Choice): string {
  const { time, project, title, status } = threadRow(summary);
  const width = Math.max(12, (process.stderr.columns || 80) - PROJECT_WIDTH - OTHER_COLUMNS);
  const name = status.includes('edited') ? `(edited) ${title}` : title;
  const words = found ? `${clipped(name, Math.floor(width / 3))} · ${cell(found)}` : name;
  return `${time.slice(0, 10)}  ${padded(project, PROJECT_WIDTH)} ${clipped(words, width)}`;
}

/** A thread, or the words to look for inside the threads. */
async function ask(message: string, choices: Choice[], canLookInside: boolean): Promise<Choice | string> {
  const textOf = ({ thread, summary, found }: Choice): string =>
    folded([summary.title, summary.cwd, summary.branch, summary.id, thread.preview, found].join(' '));
  const texts = new Map(choices.map((choice) => [choice, textOf(choice)]));
  const threads = choices.map((value) => ({ value, label: labelOf(value) }));
  let typed = '';
  const chosen = await autocomplete<Choice | string>({
    message,
    output: process.stderr,
    maxItems: 12,
    // Filtered here, because the prompt's own filter would count the offer to look inside as a match.
    options() {
      typed = this.userInput;
      const terms = termsOf(typed);
      const matching = threads.filter(({ value }) => terms.every((term) => texts.get(value)?.includes(term)));
      const offer = canLookInside && terms.length ? [{ value: LOOK_INSIDE, label: LOOK_INSIDE }] : [];
      return [...matching, ...offer] as { value: string }[];
    },
    filter: () => true,
    validate: (value) => (value ? undefined : 'No thread matches. Change the words, or press Esc.'),
  });
  if (isCancel(chosen)) return process.exit(INTERRUPTED);
  return chosen === LOOK_INSIDE ? typed : (chosen as Choice);
}

async function holding(words: string, choices: Choice[], homes: Home[]): Promise<Choice[]> {
  const search = new Search(words, homes);
  const found: Choice[] = [];
  for (const [index, choice] of choices.entries()) {
    progress(() => `Searched ${index} of ${choices.length} threads…`);
    const [before = '', ...rest] = bestOf(await search.matchesIn(choice.thread), 1)[0]?.excerpt() ?? [];
    if (rest.length) found.push({ ...choice, found: [...before].slice(-10).concat(rest).join('') });
  }
  clearProgress();
  for (const warning of search.warnings) warn(warning);
  return found;
}

/** Lets the user choose, with this directory's threads first. Cancelling ends the program. */
export async function pick(threads: StoredThread[], homes: Home[]): Promise<StoredThread> {
  const isHere = ({ summary }: Choice): number => Number(isInside(summary.cwd, process.cwd()));
  const all = threads
    .map((thread) => ({ thread, summary: thread.summary(true) }))
    .sort((a, b) => isHere(b) - isHere(a));
  const canLookInside = homes.every(({ sieve }) => sieve);
  let answer = await ask('Which thread? Type to search.', all, canLookInside);
  while (typeof answer === 'string') {
    const found = await holding(answer, all, homes);
    if (found.length) answer = await ask('These threads hold the words. Which one?', found, canLookInside);
    else answer = await ask('No thread holds the words. Try others.', all, canLookInside);
  }
  return answer.thread;
}
