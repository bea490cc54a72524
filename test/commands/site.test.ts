import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BUGFIX, DEMO, fingerprint, ok, ROOT, read, run, scratch, write } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { githubToken } from '../support/fakes.js';
import { home, idOf, rollout, thread, turn } from '../support/rollouts.js';

const site = (folder, ...args) => run(['site', ...args, '--codex-home', DEMO, '-o', folder]);

test('writes a page for each thread and an index, under publish, and a second run changes nothing', () => {
  const folder = scratch();
  const { lines } = site(folder, '--all');
  expect(lines).toHaveLength(5);
  for (const page of lines.slice(0, -1)) {
    expect(read(folder, 'index.html')).toContain(`href="${path.basename(page)}"`);
    expect(read(page)).toMatch(
      /<meta property="og:description" content="(?:Checkout is a cent short|[^"]*gift card)[\s\S]*preset <code>publish/,
    );
  }
  const before = fingerprint(folder);
  expect(site(folder, '--all').stderr).toContain('0 files changed');
  expect(site(folder, BUGFIX).stderr).toContain('3 pages from earlier runs stayed');
  expect(fingerprint(folder)).toEqual(before);
});

test('--prune removes only its own pages', () => {
  const folder = scratch();
  write(path.join(folder, 'thread-cafe.html'), 'mine');
  site(folder, '--all');
  const [kept] = site(folder, BUGFIX, '--prune').lines;
  expect(readdirSync(folder).sort()).toEqual(
    ['.threadreel-site.json', 'index.html', path.basename(kept), 'thread-cafe.html'].sort(),
  );
});

test('a file that it did not write, or that was edited, is never replaced', () => {
  const [foreign, edited] = [scratch(), scratch()];
  write(path.join(foreign, 'index.html'), 'mine');
  expect(site(foreign, '--all')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not written by threadreel'),
  });
  expect(readdirSync(foreign)).toEqual(['index.html']);
  const [page] = site(edited, BUGFIX).lines;
  appendFileSync(page, 'mine');
  expect(site(edited, BUGFIX, '--title', 'New').status).toBe(1);
  expect(read(page)).toMatch(/mine$/);
});

test('a fork and its parent link to each other, only when both are there', () => {
  const recorded = path.join(ROOT, 'fixtures/recorded/0.177.3');
  const ids = ['fork', 'fork-child'].map(
    (name) => JSON.parse(read(recorded, 'truth.json')).threads.find(({ scenario }) => scenario === name).id,
  );
  const pages = (...chosen) =>
    ok(['site', ...chosen, '--codex-home', path.join(recorded, 'home'), '-o', scratch()]).lines;
  const [parent, fork] = pages(...ids);
  expect(read(parent)).toContain(`href="${path.basename(fork)}"`);
  expect(read(fork)).toContain(`href="${path.basename(parent)}"`);
  expect(read(pages(ids[1])[0])).not.toContain(path.basename(parent));
});

test('no file of a site holds a secret', () => {
  const [token, folder] = [githubToken(), scratch()];
  const { stdout } = site(folder, thread(turn(`Use ${token} "now"`)), '--embed');
  const [, name] =
    /^<iframe src="(.*)#embed" title="Use \[github-token-1\] &quot;now&quot;" sandbox="allow-scripts /.exec(stdout);
  expect(existsSync(path.join(folder, name))).toBe(true);
  for (const file of readdirSync(folder)) expect(read(folder, file)).not.toContain(token);
});

test('the index is a website to Open Graph, and a replay an article', () => {
  const types = site(scratch(), BUGFIX).lines.map((file) => /og:type" content="(\w+)"/.exec(read(file))[1]);
  expect(types).toEqual(['article', 'website']);
});

test.each([
  ['its pages have dates', 'share', [2]],
  ['they have the other threads too', 'publish', [1, 2, 3]],
])('after a second person adds an older thread, the index is newest first where %s', (_, preset, theirs) => {
  const folder = scratch();
  const threadOf = (day) =>
    rollout([turn(`zzday${day}`)], { id: idOf(day) }).replaceAll('2026-01-01', `2026-01-0${day}`);
  function add(chosen, days) {
    const own = home(Object.fromEntries(days.map((day) => [idOf(day), threadOf(day)])));
    ok(['site', ...chosen.map(idOf), '--codex-home', own, '--preset', preset, '-o', folder], newUser());
  }
  add([1, 3], [1, 3]);
  add([2], theirs);
  expect([...new Set(read(folder, 'index.html').match(/zzday\d/g))]).toEqual(['zzday3', 'zzday2', 'zzday1']);
});
