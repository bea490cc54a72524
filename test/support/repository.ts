// A real git repository and a Codex home that share one clock: each commit or thread comes after the one before.

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { blame, loadPullRequest } from '../../dist/index.js';
import { ok, run, scratch, write } from './cli.js';
import { home, idOf, rollout } from './rollouts.js';
import { applied } from './steps.js';

const START = Date.UTC(2026, 0, 1);
const TICK = 600_000;

export const marked = (mark, lines) => lines.map((line) => mark + line).join('\n');
export const addition = (file, lines) => `*** Add File: ${file}\n${marked('+', lines)}`;
export const added = (file, lines) => applied(addition(file, lines));

/** Lines that say enough to be told apart. */
export const code = (name, count = 2) =>
  Array.from({ length: count }, (_, index) => `const ${name}${index + 1} = lookUp('${name}', ${index + 1});`);

export class Project {
  home = scratch();
  now = START;
  ids = [];

  /** It starts with one commit on `main`, unless `files` is null. */
  constructor(files = {}) {
    this.root = path.join(scratch(), 'shop');
    execFileSync('git', ['init', '--quiet', '--initial-branch=main', this.root]);
    if (files) this.commit({ 'README.md': ['# Shop'], ...files }, 'Start');
  }

  git(...args) {
    const date = `${this.now / 1000} +0000`;
    return execFileSync('git', ['-c', 'user.name=Odile', '-c', 'user.email=odile@shop.example', ...args], {
      cwd: this.root,
      env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** `files` maps a name to its lines, to its bytes, or to null for a file that goes. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.root, name);
      if (content === null) rmSync(file);
      else write(file, Array.isArray(content) ? `${content.join('\n')}\n` : content);
    }
  }

  commit(files, subject = 'Work', ...flags) {
    this.write(files);
    this.now += TICK;
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '-m', subject, ...flags);
    return this.git('rev-parse', 'HEAD');
  }

  branch(name = 'gift-cards') {
    this.git('checkout', '--quiet', '-b', name);
    return this;
  }

  /** Returns its id. */
  thread(turns, header = {}) {
    this.now += TICK;
    const { id = idOf(this.ids.length + 1) } = header;
    const later = (_, time) => `"timestamp":"${new Date(Date.parse(time) + this.now - START).toISOString()}"`;
    const records = rollout(turns, { id, cwd: this.root, ...header }).replace(/"timestamp":"([^"]+)"/g, later);
    home({ [id]: records }, this.home);
    this.ids.push(id);
    return id;
  }

  get options() {
    return { repository: this.root, codexHome: this.home };
  }

  /** A word for each line: `B2` is the second thread's turn 2, `~` means reformatted, and `-` is no credit. */
  async credits(file, options = {}) {
    const runs = await blame(file, { ...this.options, ...options });
    const wordOf = ({ thread, turn, match }) =>
      thread ? `${'ABCDEFGH'[this.ids.indexOf(thread)]}${turn}${match === 'exact' ? '' : '~'}` : '-';
    return runs.flatMap((each) => Array(each.to - each.from + 1).fill(wordOf(each))).join(' ');
  }

  pullRequest(options = {}) {
    return loadPullRequest({ ...this.options, ...options });
  }

  run([command, ...args], options = {}) {
    return run([command, '--codex-home', this.home, ...args], { cwd: this.root, ...options });
  }

  ok([command, ...args], options = {}) {
    return ok([command, '--codex-home', this.home, ...args], { cwd: this.root, ...options });
  }
}
