import { ThreadreelError } from '../common/errors.js';
import { plural, shortLine } from '../common/wording.js';
import type { Directory, ThreadRef } from '../sources/codex/merge/directory.js';
import { summarize } from '../sources/codex/merge/listing.js';

const LISTED_CANDIDATES = 10;
/** A shorter part would match some thread by chance. */
const SHORTEST_PART = 4;

const comparable = (name: string | undefined): string | undefined => name?.trim().normalize().toLowerCase();

/** What was wanted may be in a store that could not be read. */
export const notFound = (message: string, { stores }: Directory): ThreadreelError =>
  new ThreadreelError([message, ...stores.notes.map((note) => note.message)].join('\n'));

/** By id, then by name, then by the start or end of an id. */
export function findThread(given: string, directory: Directory): ThreadRef {
  const wanted = comparable(given) ?? '';
  const exact = directory.threads.get(wanted) ?? directory.threads.get(given);
  if (exact) return exact;
  const all = wanted ? [...directory.threads.values()] : [];
  const named = all.filter(({ name, row }) => comparable(name ?? row?.name) === wanted);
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
      directory,
    );
  const lines = found
    .slice(0, LISTED_CANDIDATES)
    .map((ref) => `  ${ref.id}  ${shortLine(summarize(ref, directory).title, 60)}`);
  if (found.length > LISTED_CANDIDATES) lines.push(`  and ${found.length - LISTED_CANDIDATES} more`);
  throw new ThreadreelError(
    `${quoted} matches ${plural(found.length, 'thread')}. ` +
      `Pass one of these ids, or its last 8 characters:\n${lines.join('\n')}`,
  );
}
