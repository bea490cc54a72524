// The library. Everything exported here is kept working in later releases, so it is little on purpose.

import path from 'node:path';
import { ThreadreelError, UsageError } from './common/errors.js';
import type { Replay } from './model/replay.js';
import { DEFAULT_MAX_BYTES } from './pipeline/job.js';
import { type Loaded, load } from './pipeline/load.js';
import { finish, oversizeMessage } from './pipeline/output.js';
import { Sources } from './pipeline/sources.js';
import { loadPolicy, type RedactOptions } from './policy/rules/load.js';
import { FORMATS, type Format } from './render/formats.js';
import type { HomeOptions } from './sources/codex/ingest/home.js';
import { type Filters, selectThreads, summarizeAll, type ThreadSummary } from './sources/codex/merge/listing.js';

export type { Format, Replay, ThreadSummary };
export { ThreadreelError };

export interface ListOptions extends HomeOptions, Filters {}

export interface LoadOptions extends HomeOptions, RedactOptions {}

export interface RenderOptions {
  /** Default: `html`. */
  format?: Format;
  /** In bytes, and `Infinity` for no limit. A size that cannot be met is an error. The default, 25 MB, gives way. */
  maxSize?: number;
}

/** Lets the final check run on a replay that was loaded here, without putting the masked values into the replay. */
const loadedReplays = new WeakMap<Replay, Pick<Loaded, 'replay' | 'check'>>();

/** JavaScript callers get no help from the types. */
function checkTypes(options: object, types: Record<string, 'string' | 'number' | 'list'>): void {
  for (const [name, value] of Object.entries(options)) {
    const type = Array.isArray(value) ? 'list' : Number.isNaN(value) ? 'NaN' : typeof value;
    if (types[name] && value !== undefined && type !== types[name])
      throw new UsageError(`The option ${name} must be a ${types[name]}.`);
  }
}

/** Newest first. Not redacted. */
export async function listThreads(options: ListOptions = {}): Promise<ThreadSummary[]> {
  checkTypes(options, { search: 'string', grep: 'string', cwd: 'string', since: 'number', limit: 'number' });
  const { directory } = await new Sources({ codexHome: options.codexHome, sqliteHome: options.sqliteHome }).chosen();
  const cwd = options.cwd && path.resolve(options.cwd);
  return summarizeAll(selectThreads(directory, { ...options, cwd }).refs, directory);
}

/** `thread` is an id, a unique start or end of one, a thread's name, or the path of a rollout. */
export async function loadThread(thread: string, options: LoadOptions = {}): Promise<Replay> {
  checkTypes(options, { strip: 'list', include: 'list', mask: 'list', rules: 'list', turns: 'string' });
  const policy = await loadPolicy(options);
  const sources = new Sources({ codexHome: options.codexHome, sqliteHome: options.sqliteHome });
  const target = await sources.find(thread, true);
  const { replay, check } = await load(target, { policy, edits: options.edits, maxBytes: Number.POSITIVE_INFINITY });
  loadedReplays.set(replay, { replay, check });
  return replay;
}

/** The whole file. `replay` comes from `loadThread`, or from parsing a JSON export. */
export async function renderThread(replay: Replay, { format = 'html', maxSize }: RenderOptions = {}): Promise<string> {
  checkTypes({ maxSize }, { maxSize: 'number' });
  if (!FORMATS.includes(format)) throw new UsageError(`"${format}" is not a format. Use ${FORMATS.join(', ')}.`);
  const loaded = loadedReplays.get(replay) ?? { replay: (await import('./redact/reopen.js')).reopen(replay) };
  const { draft } = await finish(loaded, format, { maxBytes: maxSize ?? DEFAULT_MAX_BYTES });
  if (maxSize !== undefined && draft.bytes > maxSize) throw new ThreadreelError(oversizeMessage(draft, maxSize));
  return draft.pieces.join('');
}
