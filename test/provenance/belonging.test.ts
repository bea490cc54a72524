// Which threads belong to a repository.

import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { added, code, Project } from '../support/repository.js';
import { rolloutName, turn } from '../support/rollouts.js';

const TAX = code('tax');
const REMOTE = 'https://git.example/acme/shop.git';
const GONE = '/home/odile/old/shop';
const elsewhere = (git?, cwd = GONE) => ({ cwd, git });
const remote = (repository_url) => elsewhere({ repository_url });
const head = (project) => ({ commit_hash: project.git('rev-parse', 'HEAD') });

/** `headerOf` gives the place of the thread that adds `file`. */
function projectWith(headerOf, file = 'src/tax.js') {
  const project = new Project();
  project.git('remote', 'add', 'origin', REMOTE);
  const header = headerOf(project);
  project.thread([turn('Add the tax', added(file, TAX))], header);
  project.commit({ 'src/tax.js': TAX });
  return project;
}

function worktree(project) {
  const cwd = path.join(scratch(), 'side');
  project.git('worktree', 'add', cwd);
  return { cwd };
}

const beside = (known, own) => (project) => {
  project.thread([turn('Hello')], elsewhere({ ...head(project), repository_url: known }));
  return remote(own);
};

test.each([
  ['in its folder', () => ({})],
  ['in a folder of it', ({ root }) => ({ cwd: path.join(root, 'src') }), 'tax.js'],
  ['in a worktree', worktree],
  ['at one of its commits', (project) => elsewhere(head(project))],
  ['in a folder of another clone', (project) => elsewhere(head(project), `${GONE}/src`), 'tax.js'],
  ['in a clone on Windows', (project) => elsewhere(head(project), 'C:\\work\\shop'), 'SRC\\Tax.js'],
  ['with its remote', () => remote(REMOTE)],
  ['with its remote for scp', () => remote('git@git.example:acme/shop')],
  ['with its remote on a port', () => remote('ssh://git@git.example:2222/acme/shop.git')],
  ['with its remote, a user and capitals', () => remote('https://odile@Git.Example/Acme/Shop/')],
  ['without a remote, where one that belongs ran', beside(REMOTE, undefined)],
  ['with a remote, where one without ran', beside(undefined, 'https://git.example/odile/shop')],
])('a thread belongs that ran %s', async (_, headerOf, file?) => {
  expect(await projectWith(headerOf, file).credits('src/tax.js')).toMatch(/^[AB]1 [AB]1$/);
});

test.each([
  ['somewhere else', () => elsewhere()],
  ['in a folder whose name starts the same', ({ root }) => ({ cwd: `${root}-two` })],
  ['at an unknown commit', () => elsewhere({ commit_hash: 'a'.repeat(40) })],
  ['at a commit that is only a name', () => elsewhere({ commit_hash: 'main' })],
  ['with another remote', () => remote('https://git.example/acme/shop-two.git')],
  ['with another remote, where one that belongs ran', beside(REMOTE, 'https://git.example/acme/blog')],
])('a thread does not belong that ran %s', async (_, headerOf) => {
  expect(await projectWith(headerOf).credits('src/tax.js')).toBe('- -');
});

test('an archived thread counts', async () => {
  const project = projectWith(() => ({}));
  const [name, archive] = [rolloutName(project.ids[0]), path.join(project.home, 'archived_sessions')];
  mkdirSync(archive);
  renameSync(path.join(project.home, 'sessions/2026/01/01', name), path.join(archive, name));
  expect(await project.credits('src/tax.js')).toBe('A1 A1');
});

test('a fresh clone finds the threads of the first', async () => {
  const project = projectWith((each) => ({ git: head(each) }));
  const repository = path.join(scratch(), 'copy');
  project.git('clone', '.', repository);
  expect(await project.credits('src/tax.js', { repository })).toBe('A1 A1');
});
