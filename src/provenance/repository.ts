// What provenance asks of a repository.

import path from 'node:path';
import { ThreadreelError, UsageError } from '../common/errors.js';
import { present } from '../common/lists.js';
import { realPath } from '../common/paths.js';
import { runGit } from './git.js';

const OBJECT_NAME = /^[0-9a-f]{7,64}$/i;

export class Repository {
  readonly root: string;

  /** `folder` is anywhere inside it. Paths that a user gives start there. */
  constructor(private readonly folder: string) {
    const { isOk, output, complaint } = runGit(folder, ['rev-parse', '--show-toplevel']);
    if (!isOk && !/not a git repository|work tree/.test(complaint))
      throw new ThreadreelError(`git cannot read this repository: ${complaint}`);
    if (!isOk) throw new ThreadreelError(`${folder} is not in a git repository. Run this in the project’s folder.`);
    this.root = realPath(output.replace(/\r?\n$/, ''));
  }

  git(args: string[], input?: string): string {
    const { isOk, output, complaint } = runGit(this.root, args, input);
    if (!isOk) throw new ThreadreelError(`git ${args[0]} failed: ${complaint}`);
    return output;
  }

  /** Undefined when git has no answer. */
  ask(...args: string[]): string | undefined {
    const { isOk, output } = runGit(this.root, args);
    return isOk ? output.trim() : undefined;
  }

  maybeCommit(revision: string): string | undefined {
    // All that follows `:/` is words to look for, and what it finds is a commit.
    const peeled = revision.startsWith(':/') ? revision : `${revision}^{commit}`;
    return this.ask('rev-parse', '--quiet', '--verify', '--end-of-options', peeled);
  }

  commit(revision: string): string {
    const commit = this.maybeCommit(revision);
    if (commit && OBJECT_NAME.test(commit)) return commit;
    throw new UsageError(
      `"${revision}" is no branch or commit of this repository. "git branch --all" and "git log" show them.`,
    );
  }

  timeOf(commit: string): number {
    return 1000 * Number.parseInt(this.git(['rev-list', '--timestamp', '--max-count=1', commit, '--']), 10);
  }

  /** From the root, with forward slashes. A link keeps its own name. */
  pathOf(given: string): string {
    const absolute = path.resolve(this.folder, given);
    const real = path.join(realPath(path.dirname(absolute)), path.basename(absolute));
    const relative = path.relative(this.root, real);
    if (relative.split(path.sep)[0] === '..' || path.isAbsolute(relative))
      throw new UsageError(`${given} is outside this repository. Run the command in the repository that holds it.`);
    return relative.replaceAll(path.sep, '/');
  }

  /** With the root. */
  worktrees(): string[] {
    return [this.root, ...(this.git(['worktree', 'list', '--porcelain']).match(/(?<=^worktree ).+/gm) ?? [])];
  }

  remotes(): string[] {
    return this.ask('config', '--get-regexp', '^remote\\..*\\.url$')?.match(/(?<=\.url ).+/g) ?? [];
  }

  /** Those of the commits that it holds, also if a rebase has left them behind. */
  knownCommits(commits: string[]): Set<string> {
    const names = [...new Set(commits)].filter((commit) => OBJECT_NAME.test(commit));
    const answers = runGit(this.root, ['cat-file', '--batch-check=%(objecttype)'], names.join('\n')).output.split('\n');
    return new Set(names.filter((_, index) => answers[index] === 'commit'));
  }

  filesAt(commit: string | undefined): string[] {
    return commit ? present(this.git(['ls-tree', '-rz', '--name-only', commit]).split('\0')) : [];
  }
}
