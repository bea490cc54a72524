// Git repositories whose files were written by synthetic threads.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { addFile } from './patches.js';
import { reseed, uuid7 } from './random.js';
import { Rollout } from './rollout.js';
import { applyPatch } from './tool-calls.js';
import { prompt } from './turn.js';
import { sentence } from './words.js';

export type Files = [name: string, content: string][];

/** The threads belong to the repository through it. */
export const REMOTE = 'https://git.acme.example/shop/services.git';

/** After every thread. */
const COMMITTED = '2030-01-01T00:00:00Z';
const START = Date.UTC(2026, 9, 5, 9);
const HOUR = 3_600_000;
const FILES_OF_TURN = 5;
const FILES_OF_THREAD = 25;

/** An empty commit, and then one for each entry of `commits`. */
export function writeRepository(folder: string, commits: Files[]): void {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: COMMITTED,
    GIT_COMMITTER_DATE: COMMITTED,
  };
  const identity = ['-c', 'user.name=Mira', '-c', 'user.email=mira@acme.example'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'ignore' });
  mkdirSync(folder, { recursive: true });
  git('init', '--initial-branch=main');
  git('remote', 'add', 'origin', REMOTE);
  for (const files of [[], ...commits]) {
    for (const [name, content] of files) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), content);
    }
    git('add', '--all');
    git('commit', '--allow-empty', '-m', 'Add files');
  }
}

function* groupsOf(files: Files, size: number): Generator<Files> {
  for (let from = 0; from < files.length; from += size) yield files.slice(from, from + size);
}

/** A home whose threads do nothing but add these files. */
export function writeAuthors(home: string, files: Files): void {
  for (const [index, ofThread] of [...groupsOf(files, FILES_OF_THREAD)].entries()) {
    reseed(index);
    const rollout = new Rollout(home, 'paginated', START + index * HOUR, 0, REMOTE);
    for (const ofTurn of groupsOf(ofThread, FILES_OF_TURN)) {
      rollout.turnId = uuid7(rollout.now);
      rollout.event('task_started', { turn_id: rollout.turnId });
      prompt(rollout, sentence());
      for (const [name, content] of ofTurn) applyPatch(rollout, addFile(name, content));
      rollout.event('task_complete', { turn_id: rollout.turnId });
    }
    rollout.close();
  }
}
