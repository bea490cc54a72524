// From what a user types, or from the branch that they are on, to the two ends of a change.

import { ThreadreelError, UsageError } from '../common/errors.js';
import { present } from '../common/lists.js';
import type { Repository } from './repository.js';

export interface Range {
  /** Such as `main...gift-cards`. */
  name: string;
  /** A commit, or the empty tree before a first commit. */
  base: string;
  /** Undefined for the working tree. */
  head?: string;
  /** The branch that the change is on, unless that is the default one. */
  branch?: string;
  /** Oldest first. */
  commits: { id: string; subject: string }[];
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];
const USUAL_REMOTES = ['upstream', 'origin'];
const WHAT_TO_PASS = 'Pass a range, such as HEAD~3..HEAD, or one commit.';

/** A remote's comes first, since a pull request also holds what was committed to the local one and never pushed. */
function defaultBranch(repository: Repository): string | undefined {
  const heads = USUAL_REMOTES.map((remote) => repository.ask('symbolic-ref', '--short', `refs/remotes/${remote}/HEAD`));
  const guesses = [...USUAL_REMOTES.map((remote) => `${remote}/`), ''].flatMap((remote) =>
    USUAL_DEFAULTS.map((name) => remote + name),
  );
  return [...present(heads), ...guesses].find((name) => repository.maybeCommit(name));
}

const isDefault = (branch: string | undefined, base: string | undefined): boolean =>
  [branch, ...USUAL_REMOTES.map((remote) => `${remote}/${branch}`)].includes(base);

function impliedRange(repository: Repository, withUncommitted: boolean): string {
  const branch = repository.ask('symbolic-ref', '--quiet', '--short', 'HEAD');
  const base = defaultBranch(repository);
  if (!base) throw new ThreadreelError(`This repository has no default branch to compare with. ${WHAT_TO_PASS}`);
  if (!isDefault(branch, base)) return `${base}...${branch ?? 'HEAD'}`;
  const pushed = repository.ask('rev-parse', '--abbrev-ref', '@{upstream}') ?? base;
  if (pushed === branch && !withUncommitted)
    throw new ThreadreelError(`You are on ${branch}, which has no upstream to compare with. ${WHAT_TO_PASS}`);
  return `${pushed}...${branch}`;
}

function commitsIn(repository: Repository, base: string | undefined, head: string): Range['commits'] {
  const rows = repository.git(['rev-list', '--reverse', '--format=%x00%s', head, ...(base ? [`^${base}`] : []), '--']);
  return Array.from(rows.matchAll(/^commit (\w+)\n\0(.*)/gm), ([, id = '', subject = '']) => ({ id, subject }));
}

function ownBranch(repository: Repository, revision: string): string | undefined {
  const full = repository.ask('rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', revision);
  const branch = /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(full ?? '')?.[1];
  return isDefault(branch, defaultBranch(repository)) ? undefined : branch;
}

/** With two dots or three, the change starts where the two ends parted, as a pull request does. */
export function rangeOf(repository: Repository, given: string | undefined, withUncommitted = false): Range {
  const name = given ?? impliedRange(repository, withUncommitted);
  const [, from, to = name] = /^(.*?)\.{2,3}(.*)$/s.exec(name) ?? [];
  const head = repository.commit(to || 'HEAD');
  const base =
    from === undefined
      ? repository.maybeCommit(`${head}^`)
      : repository.ask('merge-base', repository.commit(from || 'HEAD'), head);
  if (from !== undefined && !base)
    throw new ThreadreelError(`The two ends of ${name} share no history. In a shallow clone, fetch more of it.`);
  if (withUncommitted && head !== repository.maybeCommit('HEAD'))
    throw new UsageError(`--uncommitted adds to the commit that is checked out, and ${name} ends in another.`);
  return {
    name: withUncommitted ? `${name} and uncommitted work` : name,
    base: base ?? repository.git(['hash-object', '-t', 'tree', '--stdin'], '').trim(),
    head: withUncommitted ? undefined : head,
    branch: from === undefined ? undefined : ownBranch(repository, to || 'HEAD'),
    commits: commitsIn(repository, base, head),
  };
}
