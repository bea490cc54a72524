// Decides which threads a command is about: named, filtered, the running one, or picked.

import { buffer } from 'node:stream/consumers';
import { ThreadreelError, UsageError } from '../common/errors.js';
import { STOP_SIGNALS } from '../common/interrupts.js';
import { plural } from '../common/wording.js';
import type { Home, LibraryOptions, StoredThread } from '../library/library.js';
import { Library } from '../library/library.js';
import { selectThreads } from '../library/listing.js';
import { notFound } from '../library/lookup.js';
import { INCLUDE_KINDS, STRIP_KINDS } from '../model/replay.js';
import { narrowed } from '../pipeline/narrow.js';
import type { ChoiceFlags, ReplayFlags } from './options.js';
import { fail, progress, tell, warn } from './terminal/print.js';

const MOST_TO_PICK_FROM = 5000;
const COMMANDS = ['export', 'edit', 'list', 'search', 'pr', 'blame', 'review', 'check', 'report', 'site', 'doctor'];

export async function withLibrary(flags: LibraryOptions, work: (library: Library) => Promise<void>): Promise<void> {
  const library = new Library(flags);
  // Leaving through `exit` is what ends the server.
  if (flags.appServer) for (const signal of STOP_SIGNALS) process.once(signal, () => process.exit(130));
  try {
    await work(library);
  } finally {
    await library.close();
  }
}

export const isFiltered = ({ search, grep, cwd, since, file, branch, commit }: ChoiceFlags): boolean =>
  [search, grep, cwd, since, file, branch, commit].some((filter) => filter !== undefined);

export const filtersOf = (flags: ChoiceFlags, homes: Home[]): Promise<ChoiceFlags> =>
  narrowed(flags, homes, (words) => progress(() => words));

export function noThreadsMessage(filters: ChoiceFlags, homes: Home[]): string {
  if (isFiltered(filters)) return 'No thread matches these filters. Loosen them, or add --archived or --children.';
  return homes.map(({ whenEmpty }) => whenEmpty).join('\n');
}

async function named(given: string, library: Library, isOnly: boolean): Promise<StoredThread> {
  if (given !== '-') return library.find(given, isOnly);
  if (process.stdin.isTTY)
    throw new UsageError('"-" reads a thread from standard input, but nothing is piped in. Pass the file’s path.');
  return library.piped(await buffer(process.stdin));
}

/** One of several that cannot be found is reported, and the rest go on. */
async function allNamed(given: string[], library: Library): Promise<StoredThread[]> {
  const targets: StoredThread[] = [];
  const reported = new Set<string>();
  for (const each of given) {
    try {
      targets.push(await named(each, library, given.length === 1));
    } catch (error) {
      if (given.length === 1 || !(error instanceof ThreadreelError)) throw error;
      // After a mistyped "review", nothing should be exported.
      if (each === given[0] && (await import('./mistyped.js')).commandMeantBy(each, COMMANDS)) throw error;
      if (!reported.has(error.message)) fail(error.message);
      reported.add(error.message);
    }
  }
  return targets;
}

/** A word that strayed from an option would be taken for a thread, and the export would hide less than was meant. */
function refuseStrays(given: string[], { turns, strip, include }: ReplayFlags): void {
  const kinds: string[] = [...(strip ? STRIP_KINDS : []), ...(include ? INCLUDE_KINDS : [])];
  for (const word of given) {
    if (COMMANDS.includes(word)) throw new UsageError(`Put the command first: threadreel ${word} …`);
    if (kinds.includes(word.replace(/,$/, '')) || (turns && /^\d{1,3}(?:[-,][\d,-]*)?$/.test(word))) {
      throw new UsageError(
        `"${word}" stands apart from its option. Join a list with commas and no spaces, as in --turns 1,2.`,
      );
    }
  }
}

async function tellPassedOver(home: Home, { since, cwd, search, branch }: ChoiceFlags): Promise<void> {
  const { length } = (await selectThreads([home], { since, cwd, search, branch })).threads;
  const { name, id } = home.agent;
  if (length) tell(`Passed over ${plural(length, 'thread')} of ${name}. --agent ${id} chooses those.`, 'dim');
}

export async function chooseThreads(given: string[], flags: ReplayFlags, library: Library): Promise<StoredThread[]> {
  const { last, all } = flags;
  refuseStrays(given, flags);
  if (given.length && (last || all || isFiltered(flags)))
    throw new UsageError('Name threads, or choose them with --last, --all and the filters, but not both.');
  if (given.length) return allNamed(given, library);
  const running = library.runningThread();
  if (running && !last && !all && !isFiltered(flags)) return [await library.find(running, true)];
  if (!last && !all && !(process.stdin.isTTY && process.stderr.isTTY)) {
    throw new UsageError(
      'Which thread? Pass --last for the newest, an id from "threadreel list", or the path of a thread’s file.',
    );
  }
  const { homes, passedOver } =
    last || all ? await library.homesUnseen() : { homes: await library.homes(), passedOver: undefined };
  const { threads, warnings } = await selectThreads(homes, {
    ...(await filtersOf(flags, homes)),
    limit: last ? 1 : (flags.limit ?? (all ? undefined : MOST_TO_PICK_FROM)),
  });
  for (const warning of warnings) warn(warning);
  for (const home of (await passedOver?.()) ?? []) await tellPassedOver(home, flags);
  if (threads.length === 0) throw notFound(noThreadsMessage(flags, homes), homes);
  return last || all ? threads : [await (await import('./terminal/picker.js')).pick(threads, homes)];
}

export async function chooseThread(
  given: string | undefined,
  flags: ReplayFlags,
  library: Library,
): Promise<StoredThread> {
  const [target] = await chooseThreads(given === undefined ? [] : [given], flags, library);
  return target as StoredThread;
}
