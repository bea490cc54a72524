// The `blame` command, and the filters that go by files, branches and commits.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { blame, listThreads } from '../../dist/index.js';
import { read, scratch } from '../support/cli.js';
import { added, code, marked, Project } from '../support/repository.js';
import { command, patch, reply, turn } from '../support/rollouts.js';

const project = new Project();
const onBranch = (branch) => ({ git: { branch } });
const TAX = project.thread(
  [
    turn(
      'Add the sales tax\n\nAsk kim@fernpost.net',
      added('src/cart.js', code('tax')),
      added('-v.js', code('dash')),
      reply('It is added.'),
    ),
  ],
  onBranch('main'),
);
project.commit({ 'src/cart.js': code('tax'), '-v.js': code('dash') });
const FEE = project.thread(
  [
    turn('Should orders have a fee too?'),
    turn('yes', patch('src/cart.js', marked('+', code('fee'))), added('fee.md', code('doc'))),
  ],
  onBranch('fees'),
);
project.commit({ 'src/cart.js': [...code('tax'), ...code('typed', 1), ...code('fee')], 'fee.md': code('doc') });
const READER = project.thread([turn('Read it', command('cat src/cart.js', code('tax').join('\n')))], onBranch('fees'));

const NO_DISPLAY = { DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: '', WSL_DISTRO_NAME: '' };

test('a file is a row for each run', () => {
  expect(project.ok(['blame', 'cart.js'], { cwd: path.join(project.root, 'src') }).lines).toEqual([
    expect.stringMatching(/^1-2 {2}00000001 {2}turn 1 +Add the sales tax/),
    '  3  no thread found',
    expect.stringMatching(/^4-5 {2}00000002 {2}turn 2 +“yes”, after: Should orders have a fee too\?$/),
  ]);
});

test('a line has its whole prompt, its answer and the command that opens it', () => {
  const { stdout, stderr } = project.ok(['blame', '--', '-v.js:2']);
  expect(stdout).toMatch(/dash2[\s\S]*turn 1[\s\S]*Ask kim@fernpost\.net[\s\S]*It is added\./);
  expect(stderr).toContain('threadreel blame --open -- -v.js:2');
});

test('the runs cover the lines that were asked for, in the command and the library', async () => {
  const runs = [
    { from: 2, to: 2, thread: TAX, turn: 1, match: 'exact' },
    { from: 3, to: 3, thread: null },
    { from: 4, to: 5, thread: FEE, turn: 2, match: 'exact' },
  ];
  expect(JSON.parse(project.ok(['blame', 'src/cart.js:2-99', '--json']).stdout)).toEqual(runs);
  expect(await blame('src/cart.js', { ...project.options, lines: [2, 99] })).toEqual(runs);
});

test.each([[[0, 2]], [[3, 2]], [[1]], [['1', '2']], [[1.5, 2]]])('the library refuses the lines %j', async (lines) => {
  await expect(blame('src/cart.js', { ...project.options, lines })).rejects.toThrow('Lines count from 1');
});

test.runIf(process.platform === 'linux')('--open writes the thread’s page outside the repository', () => {
  const options = { env: { ...NO_DISPLAY, TMPDIR: scratch() } };
  const [, file] = /Wrote (.+)/.exec(project.ok(['blame', 'src/cart.js:4', '--open'], options).stderr);
  expect(read(file)).toMatch(/data-[\w-]+="step-2-\d"/);
  expect(project.git('status', '--short')).toBe('');
  const { status, stderr } = project.run(['blame', 'src/cart.js:3', '--open'], options);
  expect([status, stderr]).toEqual([1, expect.stringContaining('nothing to open')]);
});

test.each([
  [{ file: 'src/cart.js' }, [FEE, TAX]],
  [{ file: 'src' }, [FEE, TAX]],
  [{ file: 'fee.md' }, [FEE]],
  [{ file: 'src/cart' }, []],
  [{ branch: 'fees' }, [READER, FEE]],
  [{ commit: 'HEAD~1' }, [TAX]],
  [{ commit: 'HEAD~2..HEAD' }, [FEE, TAX]],
  [{ commit: 'HEAD~1', file: 'fee.md' }, []],
  [{ branch: 'fees', file: 'src/cart.js' }, [FEE]],
])('the filter %j', async (filters, ids) => {
  expect((await listThreads({ ...project.options, ...filters })).map(({ id }) => id).sort()).toEqual(ids.sort());
});

test('list, export and site take the filters', () => {
  const listed = project.ok(['list', '--file', 'fee.md', '--json']).stdout;
  expect(JSON.parse(listed).map(({ id }) => id)).toEqual([FEE]);
  expect(project.ok(['export', '--all', '--commit', 'HEAD~1', '-o', scratch()]).lines).toEqual([
    expect.stringContaining('sales-tax'),
  ]);
  const site = scratch();
  project.ok(['site', '--all', '--branch', 'main', '-o', site]);
  expect(readdirSync(site).filter((name) => name.startsWith('thread-'))).toHaveLength(1);
  expect(read(site, 'index.html')).toContain('Add the sales tax');
});
