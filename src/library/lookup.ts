import { ThreadreelError } from '../common/errors.js';
import { plural, shortLine } from '../common/wording.js';
import type { Home, StoredThread } from '../sources/source.js';
import { notesOf } from './listing.js';

const LISTED_CANDIDATES = 10;
/** A shorter part would match some thread by chance. */
const SHORTEST_PART = 4;

const comparable = (name: string | undefined): string | undefined => name?.trim().normalize().toLowerCase();

/** What was wanted may be in a store that could not be read. */
export const notFound = (message: string, homes: Home[]): ThreadreelError =>
  new ThreadreelError([message, ...notesOf(homes)].join('\n'));

/** By id, then by name, then by the start or end of an id. */
export function findThread(given: string, homes: Home[]): StoredThread {
  const wanted = comparable(given) ?? '';
  const exact = homes.map((home) => home.get(wanted) ?? home.get(given)).find(Boolean);
  if (exact) return exact;
  const all = wanted ? homes.flatMap((home) => home.threads()) : [];
  const named = all.filter(({ name }) => comparable(name) === wanted);
  const found = named.length
    ? named
    : all.filter(({ id }) => wanted.length >= SHORTEST_PART && (id.startsWith(wanted) || id.endsWith(wanted)));
  const [only] = found;
  if (only && found.length === 1) return only;
  const quoted = `"${shortLine(given, 80)}"`;
  if (!only)
    throw notFound(
      `No thread or file matches ${quoted}. ` +
        'Run "threadreel list" to see the threads, or "threadreel list --search WORDS".',
      homes,
    );
  const lines = found
    .slice(0, LISTED_CANDIDATES)
    .map((thread) => `  ${thread.id}  ${shortLine(thread.summary().title, 60)}`);
  if (found.length > LISTED_CANDIDATES) lines.push(`  and ${found.length - LISTED_CANDIDATES} more`);
  throw new ThreadreelError(
    `${quoted} matches ${plural(found.length, 'thread')}. ` +
      `Pass one of these ids, or its last 8 characters:\n${lines.join('\n')}`,
  );
}
