// A site that several runs, machines and related threads share loses no page and no removal.

import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CLI, everything, expectRefusal, ok, read, run, scratch, write } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { deleteRollout, withForks } from '../support/relatives.js';
import { home, ID, idOf, rollout, thread, turn } from '../support/rollouts.js';

const OWED = 'What do we owe Quillon now?';
const MASK = ['--mask', 'Quillon'];
const NAME = /quillon/i;

/** `here` runs as one user throughout, and `elsewhere` as one who has none of the choices. */
function siteOf(...source) {
  const [user, folder] = [newUser(), scratch()];
  const args = (more) => ['site', ...source, '-o', folder, ...more];
  return {
    user,
    folder,
    args,
    here: (...more) => ok(args(more), user),
    elsewhere: (...more) => run(args(more), newUser()),
  };
}

const invoices = (ids) =>
  home(Object.fromEntries(ids.map((id, index) => [id, rollout([turn(`Invoice ${index} is for Quillon`)], { id })])));

test('two runs at once lose no page', async () => {
  const ids = Array.from({ length: 16 }, (_, index) => idOf(index + 1));
  const { user, folder, args, here } = siteOf('--codex-home', invoices(ids));
  const start = (some) =>
    promisify(execFile)(process.execPath, [CLI, ...args(some)], { env: { ...process.env, ...user.env } });
  const results = await Promise.all([ids.slice(0, 8), ids.slice(8)].map(start));
  const pages = results.flatMap(({ stdout }) => stdout.match(/thread-\w+\.html/g));
  expect(pages).toHaveLength(16);
  for (const name of pages) expect(read(folder, 'index.html')).toContain(name);
  here('--all', ...MASK);
  expect(everything(folder)).not.toMatch(NAME);
});

describe('a new mask', () => {
  test('reaches the pages that the run does not name, and the index', () => {
    const { folder, here } = siteOf('--codex-home', invoices([ID, idOf(2)]));
    here('--all');
    here(ID, ...MASK);
    expect(everything(folder)).toContain('Invoice 1');
    expect(everything(folder)).not.toMatch(NAME);
  });

  test('fails the run, and names the page, when that cannot be made again', () => {
    const threads = invoices([ID, idOf(2)]);
    const { user, args, here } = siteOf('--codex-home', threads);
    const page = path.basename(here(idOf(2)).lines[0]);
    deleteRollout(threads, idOf(2));
    expect(run(args([ID, ...MASK]), user)).toMatchObject({ status: 1, stderr: expect.stringContaining(page) });
  });
});

test.each([
  ['after', false],
  ['before', true],
])('a turn that a page leaves out is not on the page of a fork that was published %s it', (_, isForkFirst) => {
  const { ids, folder: threads } = withForks([OWED, 'Thanks'], 'Go on');
  const { folder, here } = siteOf('--codex-home', threads);
  const runs = [[ids[0], '--turns', '2'], [ids[1]]];
  for (const more of isForkFirst ? runs.toReversed() : runs) here(...more);
  expect(everything(folder)).toContain('Go on');
  expect(everything(folder)).not.toMatch(NAME);
});

describe('on a machine without the choices', () => {
  test('a masked word at the start of its line does not come back because another is masked now', () => {
    const { folder, here, elsewhere } = siteOf(
      thread(turn('Hello'), turn('Quillon wants a refund from Fernway today.')),
    );
    here(...MASK);
    expect(elsewhere('--mask', 'Fernway').stderr).toContain('would bring back');
    expect(everything(folder)).not.toMatch(NAME);
  });

  test('a page that had masks and is gone is not written bare', () => {
    const { folder, here, elsewhere } = siteOf(thread(turn(OWED)));
    rmSync(here(...MASK).lines[0]);
    expect(elsewhere().stderr).toContain('would bring back');
    expect(everything(folder)).not.toMatch(NAME);
  });

  test('a page that was published with --turns takes no new turn', () => {
    const file = thread(turn('Hello'));
    const { folder, here, elsewhere } = siteOf(file);
    here('--turns', '1');
    write(file, rollout([turn('Hello'), turn(OWED)]));
    expect(elsewhere().stderr).toContain('would bring back turn 2');
    expect(everything(folder)).not.toMatch(NAME);
  });

  test('a run does not make the first machine forget a mask', () => {
    const file = thread(turn(OWED));
    const { folder, here, elsewhere } = siteOf(file);
    here(...MASK, '--mask', 'Fernway');
    expect(elsewhere(...MASK).status).toBe(0);
    write(file, rollout([turn(OWED), turn('And what do we owe Fernway?')]));
    here(...MASK);
    expect(everything(folder)).toContain('And what do we owe');
    expect(everything(folder)).not.toMatch(/fernway/i);
  });
});

test('a place under a file is refused plainly', () => {
  const file = write(path.join(scratch(), 'public'), '');
  expectRefusal(run(['site', thread(turn('Go')), '-o', path.join(file, 'replays')]), 1, /Pass another/);
});

test('a control character of a title does not reach the terminal with --embed', () => {
  const { stdout } = siteOf(thread(turn('The \x9b2J log'))).here('--embed');
  expect(stdout).toContain('<iframe');
  expect(stdout).not.toContain('\x9b');
});
