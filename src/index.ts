// The library. Everything exported here is kept working in later releases, so it is little on purpose.

import path from 'node:path';
import { ThreadreelError, UsageError } from './common/errors.js';
import type { LibraryOptions } from './library/library.js';
import { Library } from './library/library.js';
import type { Filters } from './library/listing.js';
import { selectThreads, summarizeAll } from './library/listing.js';
import type { Format } from './model/formats.js';
import { FORMATS } from './model/formats.js';
import type { ThreadSummary } from './model/material.js';
import type { Replay } from './model/replay.js';
import { open } from './pipeline/open.js';
import type { Publishable } from './pipeline/publish.js';
import { DEFAULT_MAX_BYTES, publish } from './pipeline/publish.js';
import { redact } from './pipeline/redact.js';
import { loadPolicy, type RedactOptions } from './policy/rules/load.js';

export type { Format, Replay, ThreadSummary };
export { ThreadreelError };

type Homes = Pick<LibraryOptions, 'codexHome' | 'sqliteHome'>;

export interface ListOptions extends Homes, Filters {}

export interface LoadOptions extends Homes, RedactOptions {}

export interface RenderOptions {
  /** Default: `html`. */
  format?: Format;
  /** In bytes, and `Infinity` for no limit. A size that cannot be met is an error. The default, 25 MB, gives way. */
  maxSize?: number;
}

/** Lets the final check run on a replay that was loaded here, without putting the masked values into the replay. */
const loadedReplays = new WeakMap<Replay, Publishable>();

/** JavaScript callers get no help from the types. */
function checkTypes(options: object, types: Record<string, 'string' | 'number' | 'list'>): void {
  for (const [name, value] of Object.entries(options)) {
    const type = Array.isArray(value) ? 'list' : Number.isNaN(value) ? 'NaN' : typeof value;
    if (types[name] && value !== undefined && type !== types[name])
      throw new UsageError(`The option ${name} must be a ${types[name]}.`);
  }
}

const libraryOf = ({ codexHome, sqliteHome }: Homes): Library => new Library({ codexHome, sqliteHome });

/** Newest first. Not redacted. */
export async function listThreads(options: ListOptions = {}): Promise<ThreadSummary[]> {
  checkTypes(options, { search: 'string', grep: 'string', cwd: 'string', since: 'number', limit: 'number' });
  const homes = await libraryOf(options).homes();
  const cwd = options.cwd && path.resolve(options.cwd);
  return summarizeAll((await selectThreads(homes, { ...options, cwd })).threads);
}

/** `thread` is an id, a unique start or end of one, a thread's name, or the path of its file. */
export async function loadThread(thread: string, options: LoadOptions = {}): Promise<Replay> {
  checkTypes(options, { strip: 'list', include: 'list', mask: 'list', rules: 'list', turns: 'string' });
  const policy = await loadPolicy(options);
  const reading = open([await libraryOf(options).find(thread, true)], { maxBytes: Number.POSITIVE_INFINITY });
  const { replay, check } = await redact(reading, { policy, edits: options.edits });
  loadedReplays.set(replay, { replay, check });
  return replay;
}

/** The whole file. `replay` comes from `loadThread`, or from parsing a JSON export. */
export async function renderThread(replay: Replay, { format = 'html', maxSize }: RenderOptions = {}): Promise<string> {
  checkTypes({ maxSize }, { maxSize: 'number' });
  if (!FORMATS.includes(format)) throw new UsageError(`"${format}" is not a format. Use ${FORMATS.join(', ')}.`);
  const proof = loadedReplays.get(replay) ?? (await import('./pipeline/stored.js')).fromExport(replay);
  const { pieces, oversize } = await publish(proof, format, { maxBytes: maxSize ?? DEFAULT_MAX_BYTES });
  if (oversize && maxSize !== undefined) throw new ThreadreelError(oversize);
  return pieces.join('');
}
