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
import type { BlameRun, PullRequest, PullRequestFormat } from './model/pull-request.js';
import { PULL_REQUEST_FORMATS } from './model/pull-request.js';
import type { Replay } from './model/replay.js';
import type { BlameQuery } from './pipeline/blame.js';
import type { ChangeOptions } from './pipeline/change.js';
import type { GitFilters } from './pipeline/filters.js';
import { narrowed } from './pipeline/narrow.js';
import { open } from './pipeline/open.js';
import type { Publishable } from './pipeline/publish.js';
import { DEFAULT_MAX_BYTES, publish } from './pipeline/publish.js';
import type { PullRequestProof } from './pipeline/pull-request.js';
import { redact } from './pipeline/redact.js';
import type { Where } from './pipeline/trace.js';
import { loadPolicy, type RedactOptions } from './policy/rules/load.js';

export type { BlameRun, Format, PullRequest, PullRequestFormat, Replay, ThreadSummary };
export { ThreadreelError };

type Homes = Omit<LibraryOptions, 'appServer'>;

export interface ListOptions extends Homes, Filters, GitFilters {}

export interface LoadOptions extends Homes, RedactOptions {}

export interface RenderOptions {
  /** Default: `html`. */
  format?: Format;
  /** In bytes, and `Infinity` for no limit. A size that cannot be met is an error. The default, 25 MB, gives way. */
  maxSize?: number;
}

export interface BlameOptions extends Homes, Omit<BlameQuery, 'file'> {
  /** A folder in the repository, from which `file` is given. Default: the current one. */
  repository?: string;
}

export interface PullRequestOptions extends Homes, ChangeOptions, Omit<RedactOptions, 'turns'> {
  /** A folder in the repository. Default: the current one. */
  repository?: string;
  title?: string;
}

const loadedPullRequests = new WeakMap<PullRequest, PullRequestProof>();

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

function libraryOf(homes: Homes): Library {
  checkTypes(homes, { agent: 'list', cursorHome: 'list' });
  return new Library({ ...homes, appServer: undefined });
}

async function whereFor({ repository = '.', ...homes }: Homes & { repository?: string }): Promise<Where> {
  return (await import('./pipeline/trace.js')).whereOf(repository, await libraryOf(homes).homes());
}

/** Newest first. Not redacted. */
export async function listThreads(options: ListOptions = {}): Promise<ThreadSummary[]> {
  checkTypes(options, {
    search: 'string',
    grep: 'string',
    cwd: 'string',
    file: 'string',
    branch: 'string',
    commit: 'string',
    since: 'number',
    limit: 'number',
  });
  const { homes } = await libraryOf(options).homesUnseen();
  const cwd = options.cwd && path.resolve(options.cwd);
  return summarizeAll((await selectThreads(homes, await narrowed({ ...options, cwd }, homes))).threads);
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
  const { pieces, oversize } = await publish(proof, format, {
    maxBytes: maxSize ?? DEFAULT_MAX_BYTES,
    isSizeAsked: maxSize !== undefined,
  });
  if (oversize && maxSize !== undefined) throw new ThreadreelError(oversize);
  return pieces.join('');
}

/** Which thread and turn wrote the lines of a file. Not redacted. */
export async function blame(file: string, options: BlameOptions = {}): Promise<BlameRun[]> {
  checkTypes({ file, ...options }, { file: 'string', rev: 'string', lines: 'list', repository: 'string' });
  const { blameFile } = await import('./pipeline/blame.js');
  const { runs } = await blameFile(await whereFor(options), { ...options, file });
  return runs.map(({ run }) => run);
}

/** A range of commits with the threads that wrote it, redacted. */
export async function loadPullRequest(options: PullRequestOptions = {}): Promise<PullRequest> {
  checkTypes(options, {
    range: 'string',
    repository: 'string',
    strip: 'list',
    include: 'list',
    mask: 'list',
    rules: 'list',
  });
  const { title, edits } = options;
  const policy = await loadPolicy({ ...options, turns: undefined }, 'publish');
  const change = await (await import('./pipeline/change.js')).changeOf(await whereFor(options), options);
  const loaded = await (await import('./pipeline/pull-request.js')).redactChange(change, { policy, title, edits });
  loadedPullRequests.set(loaded.pullRequest, loaded);
  return loaded.pullRequest;
}

/** The whole file. `pullRequest` comes from `loadPullRequest`. */
export async function renderPullRequest(
  pullRequest: PullRequest,
  { format = 'html', maxSize }: { format?: PullRequestFormat; maxSize?: number } = {},
): Promise<string> {
  checkTypes({ maxSize }, { maxSize: 'number' });
  const loaded = loadedPullRequests.get(pullRequest);
  if (!loaded) throw new UsageError('Pass what loadPullRequest returned.');
  if (!PULL_REQUEST_FORMATS.includes(format))
    throw new UsageError(`"${format}" is not a format of a pull request. Use ${PULL_REQUEST_FORMATS.join(', ')}.`);
  const { publishPullRequest } = await import('./pipeline/pull-request.js');
  return (await publishPullRequest(loaded, format, maxSize)).pieces.join('');
}
