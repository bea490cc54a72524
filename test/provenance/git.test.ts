// Ranges, names, settings and refusals: all that depends on git.

import { appendFileSync, chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fingerprint, scratch, write } from '../support/cli.js';
import { added, code, marked, Project } from '../support/repository.js';
import { command, patch, turn } from '../support/rollouts.js';
import { applied } from '../support/steps.js';

const pathsOf = ({ files }) => files.map((file) => file.path);

function work(project, name) {
  project.thread([turn(`Write the ${name} module`, added(`${name}.js`, code(name)))]);
  project.commit({ [`${name}.js`]: code(name) }, `Add ${name}`);
}

/** `main` has moved on since `gift-cards` left it. */
function branched() {
  const project = new Project(null);
  work(project, 'first');
  project.git('branch', 'gift-cards');
  work(project, 'later');
  project.git('checkout', 'gift-cards');
  work(project, 'tax');
  work(project, 'fee');
  return project;
}

const BRANCHED = branched();

test.each([
  [undefined, 2, ['fee.js', 'tax.js']],
  ['main..gift-cards', 2, ['fee.js', 'tax.js']],
  ['main...', 2, ['fee.js', 'tax.js']],
  ['..main', 1, ['later.js']],
  ['HEAD~1..HEAD', 1, ['fee.js']],
  ['HEAD~1', 1, ['tax.js']],
  ['HEAD~2', 1, ['first.js']],
  [':/Add tax', 1, ['tax.js']],
])('the range %s', async (range, commits, paths) => {
  const pullRequest = await BRANCHED.pullRequest({ range });
  expect([pullRequest.range, pullRequest.commits.count]).toEqual([range ?? 'main...gift-cards', commits]);
  expect(pullRequest.files).toMatchObject(paths.map((name) => ({ path: name, added: 2, removed: 0, credited: 2 })));
  expect(pullRequest.threads).toHaveLength(paths.length);
});

test('on the default branch, the change is what is not pushed', async () => {
  const project = new Project();
  work(project, 'tax');
  project.git('remote', 'add', 'origin', scratch());
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  work(project, 'fee');
  expect(await project.pullRequest()).toMatchObject({ range: 'origin/main...main', files: [{ path: 'fee.js' }] });
  project.git('switch', '-c', 'gift-cards');
  expect(await project.pullRequest({ range: 'origin/main...gift-cards' })).toHaveProperty(
    'range',
    'origin/main...gift-cards',
  );
});

test('lines that a range only moves do not bring in the thread that first wrote them', async () => {
  const project = new Project();
  const [first, second] = [code('tax', 4), code('fee', 4)];
  project.thread([turn('Old work', added('cart.js', [...first, ...second]))]);
  project.commit({ 'cart.js': [...first, ...second] });
  project.branch();
  project.commit({ 'cart.js': [...second, ...first] });
  work(project, 'gift');
  expect(JSON.stringify(await project.pullRequest())).not.toContain('Old work');
});

test('uncommitted work stays out unless it is asked for, and an untracked file needs a thread', async () => {
  const project = branched();
  project.thread([turn('More', patch('tax.js', marked('+', code('more'))), added('new.js', code('fresh')))]);
  project.write({ 'tax.js': [...code('tax'), ...code('more')], 'new.js': code('fresh'), 'diary.txt': code('diary') });
  expect(JSON.stringify(await project.pullRequest())).not.toMatch(/more1|fresh|diary/);
  const { files } = await project.pullRequest({ uncommitted: true });
  expect(files.map((file) => `${file.path} ${file.credited}`)).toEqual(['fee.js 2', 'tax.js 4', 'new.js 2']);
});

test('a file that was only touched is no uncommitted work', async () => {
  const project = branched();
  project.write({ 'first.js': null });
  project.write({ 'first.js': code('first') });
  expect(pathsOf(await project.pullRequest({ uncommitted: true }))).toEqual(['fee.js', 'tax.js']);
});

test('a removal has the step that made it, and one by hand has none', async () => {
  const [one, two, kept] = [code('first'), code('second'), code('kept', 8)];
  const project = new Project({
    'a.js': [...one, ...kept, ...two],
    'b.js': code('bee'),
    'c.js': code('sea'),
    'd.js': code('dee'),
  }).branch();
  project.thread([
    turn('Trim it', patch('a.js', marked('-', one))),
    turn('Drop b', applied('*** Delete File: b.js')),
    turn('Drop c', command('rm c.js')),
  ]);
  project.commit({ 'a.js': kept, 'b.js': null, 'c.js': null, 'd.js': null });
  const { files, requests } = await project.pullRequest();
  expect(files.map(({ runs }) => runs.map((run) => run.turn))).toEqual([[1, undefined], [2], [3], [undefined]]);
  expect(requests.map(({ removed }) => removed)).toEqual([2, 2, 2]);
});

test('the figures are git’s, and what nobody reads is folded', async () => {
  const project = new Project({
    'old.js': code('older', 9),
    'run.sh': ['exit'],
    'n.sql': ['-- note', 'select 1'],
  }).branch();
  work(project, 'tax');
  chmodSync(path.join(project.root, 'run.sh'), 0o755);
  project.commit({
    '.gitattributes': ['made.js linguist-generated'],
    'old.js': null,
    'new.js': code('older', 10),
    'n.sql': '++ more\nselect 1',
    'logo.png': Buffer.from([0, 1, 2]),
    'made.js': code('hidden'),
    'package-lock.json': code('hidden', 3),
  });
  const { files } = await project.pullRequest();
  const counted = project.git('diff', '--numstat', 'main').replaceAll('-\t', '0\t').replace('old.js => ', '');
  expect(files.map((file) => `${file.added}\t${file.removed}\t${file.path}`).join('\n')).toBe(counted);
  expect(files.flatMap(({ folded, renamedFrom }) => folded ?? renamedFrom ?? [])).toEqual([
    'binary',
    'generated',
    'old.js',
    'generated',
  ]);
  expect(JSON.stringify(files)).not.toContain('hidden');
});

test.each(['-rf.js', '--output=x.js', 'two words.js', 'it\'s "so".js', 'größe/価格.js', '[id]*.js', ':colon.js'])(
  'a file may be named %s',
  async (name) => {
    const project = new Project().branch();
    project.thread([turn('Add the tax', added(name, code('tax')))]);
    project.commit({ [name]: code('tax') });
    expect(await project.credits(name)).toBe('A1 A1');
    expect((await project.pullRequest()).files).toMatchObject([{ path: name, credited: 2 }]);
  },
);

test.each([
  ['an unknown revision', ['pr', 'nowhere..HEAD'], 2, /"nowhere" is no branch or commit.*git branch --all/],
  ['a range like an option', ['pr', '--', '--output=made'], 2, /"--output=made" is no branch or commit/],
  ['a revision like an option', ['blame', 'tax.js', '--rev=--all'], 2, /"--all" is no branch or commit/],
  ['an empty range', ['pr', 'HEAD..HEAD'], 1, /HEAD\.\.HEAD changes nothing.*--uncommitted/],
  ['uncommitted work on another commit', ['pr', 'main', '--uncommitted'], 2, /main ends in another/],
  ['another ending', ['pr', '-o', 'x.pdf'], 2, /not as \.pdf/],
  ['nothing to open', ['pr', '-o', '-', '--open'], 2, /pass a file or a folder/],
  ['an editor without edits', ['pr', '--edit', '--no-edits'], 2, /Pass one of the two/],
  ['a missing file', ['blame', 'none.js'], 1, /none\.js is no text file here.*--rev/],
  ['a file that came later', ['blame', 'tax.js', '--rev', 'main'], 1, /no text file at main/],
  ['a file outside', ['blame', '../tax.js'], 2, /outside this repository/],
  ['a line past the end', ['blame', 'tax.js:3'], 2, /has only 2 lines/],
  ['line 0', ['blame', 'tax.js:0'], 2, /Lines count from 1/],
  ['no repository', ['pr'], 1, /is not in a git repository\. Run this in/, { cwd: scratch() }],
  ['no git', ['blame', 'tax.js'], 1, /needs git, which was not found\. Install/, { env: { PATH: scratch() } }],
])('%s is refused in words', (_, args, status, message, options?) => {
  const result = BRANCHED.run(args, options);
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/^\s+at |unexpected went wrong/m);
  expect([result.status, result.stdout, BRANCHED.git('status', '--short')]).toEqual([status, '', '']);
});

test.each([
  [/You are on main, which has no upstream/, () => {}],
  [/no default branch to compare with/, (project) => project.git('branch', '-m', 'odd')],
  [
    /share no history/,
    (project) => {
      project.git('checkout', '--orphan', 'apart');
      project.commit({}, 'Apart');
    },
  ],
  [
    /No thread was found for any line of main\.\.\.gift-cards\. Of 2 threads looked at, 1 ran in this repository/,
    (project) => project.branch().commit({ 'typed.js': code('typed') }),
  ],
  [/git cannot read this repository: bad config/, ({ root }) => write(path.join(root, '.git/config'), '[[')],
])('a repository can give %s', async (message, prepare) => {
  const project = new Project();
  project.thread([turn('Here')]);
  project.thread([turn('There')], { cwd: '/srv/blog' });
  prepare(project);
  await expect(project.pullRequest()).rejects.toThrow(message);
});

test('no setting of git changes the result, and the repository stays as it was', () => {
  const project = new Project({
    'größe.js': [...code('older', 6), '', ...code('oldest', 6)],
    'was.js': code('moved'),
  }).branch();
  project.thread([turn('Add the tax', patch('größe.js', marked('+', code('tax'))))]);
  const commit = project.commit(
    {
      'größe.js': [...code('older', 6), '', ...code('tax'), ...code('oldest', 6)],
      'was.js': null,
      'a/is.js': code('moved'),
    },
    'Größe',
  );
  project.write({ 'README.md': ['# Shop'] });
  const results = () =>
    [
      ['pr', '--format', 'json', '-o', '-'],
      ['pr', '--format', 'json', '-o', '-', '--uncommitted'],
      ['blame', '../größe.js', '--json'],
    ].map((args) => project.ok(args, { cwd: path.join(project.root, 'a') }).stdout);
  const plain = results();
  const program = write(path.join(scratch(), 'program'), `#!/bin/sh\ntouch "${project.root}/ran"\n`);
  chmodSync(program, 0o755);
  write(path.join(project.root, '.git/info/attributes'), '*.js diff=odd\n');
  appendFileSync(
    path.join(project.root, '.git/config'),
    `[color]\nui = always
[core]\npager = ${program}\nfsmonitor = ${program}\nquotePath = true\nabbrev = 4
[diff]\nexternal = ${program}\nnoprefix = true\nmnemonicPrefix = true\nsrcPrefix = x/\ncontext = 0\ninterHunkContext = 9
renames = false\nrelative = true\nsuppressBlankEmpty = true\nalgorithm = patience
orderFile = ${write(path.join(scratch(), 'order'), 'gr*\n')}
[diff "odd"]\ntextconv = ${program}\ncommand = ${program}
[blame]\nshowRoot = false\nshowEmail = true\nignoreRevsFile = ${write(path.join(scratch(), 'revs'), `${commit}\n`)}
[log]\nshowSignature = true\ndecorate = full
[format]\npretty = oneline
[i18n]\nlogOutputEncoding = ISO-8859-1\n`,
  );
  const before = fingerprint(project.root);
  expect(results()).toEqual(plain);
  expect(fingerprint(project.root)).toEqual(before);
});

test('a list of revisions to ignore that is missing changes nothing', async () => {
  const project = new Project({ 'a.js': code('older') }).branch();
  project.thread([turn('Add the tax', patch('a.js', marked('+', [...code('older'), ...code('tax')])))]);
  project.commit({ 'a.js': [...code('older'), ...code('tax')] });
  project.git('config', 'blame.ignoreRevsFile', '.git-blame-ignore-revs');
  expect(await project.credits('a.js')).toBe('- - A1 A1');
  expect((await project.pullRequest()).files).toMatchObject([{ credited: 2 }]);
});
