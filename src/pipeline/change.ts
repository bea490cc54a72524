// What a pull request's page is made from: git's side as one thread, and the threads with credit.

import { ThreadreelError } from '../common/errors.js';
import { ensured } from '../common/lists.js';
import { plural } from '../common/wording.js';
import { GIT } from '../model/agent.js';
import { noEdits } from '../model/edits.js';
import type { Layer } from '../policy/edits/apply.js';
import { changeId, changeThread } from '../provenance/change-thread.js';
import { rangeOf } from '../provenance/range.js';
import { turnsThatMatter } from '../provenance/turns.js';
import type { Found } from '../sources/plain-home.js';
import { PlainHome } from '../sources/plain-home.js';
import type { StoredThread } from '../sources/source.js';
import type { CreditedRange } from './range.js';
import { creditRange } from './range.js';
import type { TracedThread, Where } from './trace.js';

export interface ChangeOptions {
  /** `A..B`, `A...B` or one commit. Default: this branch since it left the default one. */
  range?: string;
  uncommitted?: boolean;
  wholeThreads?: boolean;
}

export interface Change extends Pick<CreditedRange, 'range' | 'files' | 'warnings'> {
  /** git's side comes first. */
  threads: StoredThread[];
  /** By a thread's id: what keeps its other work out. */
  scopes: Map<string, Layer>;
}

function storedChange({ repository }: Where, { range, files }: CreditedRange): StoredThread {
  const { root } = repository;
  const [remote] = repository.remotes();
  const found: Found = {
    id: changeId(root),
    files: () => [],
    glance: () => ({ status: 'complete', cwd: root }),
    read: () => ({ thread: changeThread(root, range, files), unshown: [], lostIds: [], remote, ownFolders: [] }),
  };
  return new PlainHome(GIT, [found]).get(found.id) as StoredThread;
}

function scopeOf({ stored, turns }: TracedThread, credited: Set<string>): Layer {
  const only = turnsThatMatter(turns, credited).map(({ key, number, isUndone }) => ({
    key,
    turn: number,
    undone: isUndone || undefined,
  }));
  return { from: 'range', id: stored.id, edits: { ...noEdits(), only } };
}

function refuseEmpty({ range, files, authors, looked, belonging, warnings }: CreditedRange): void {
  if (files.length === 0)
    throw new ThreadreelError(
      `${range.name} changes nothing. Commit your work, or pass --uncommitted or another range, such as HEAD~3..HEAD.`,
    );
  if (authors.size > 0) return;
  const message =
    `No thread was found for any line of ${range.name}. Of ${plural(looked, 'thread')} looked ` +
    `at, ${belonging} ran in ` +
    'this repository. If the threads are elsewhere, name their home; "threadreel pr --help" says how.';
  throw new ThreadreelError([message, ...warnings].join('\n'));
}

export async function changeOf(where: Where, options: ChangeOptions): Promise<Change> {
  const credited = await creditRange(where, rangeOf(where.repository, options.range, options.uncommitted));
  refuseEmpty(credited);
  const turns = new Map<string, Set<string>>();
  for (const { threadId, turnKey } of credited.authors) ensured(turns, threadId, () => new Set()).add(turnKey);
  const threads = [...credited.threads.values()].filter(({ stored }) => turns.has(stored.id));
  const scopes = threads.map((thread) => scopeOf(thread, turns.get(thread.stored.id) ?? new Set()));
  return {
    range: credited.range,
    files: credited.files,
    warnings: credited.warnings,
    threads: [storedChange(where, credited), ...threads.map(({ stored }) => stored)],
    scopes: new Map(options.wholeThreads ? [] : scopes.map((scope) => [scope.id, scope])),
  };
}
