import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync, watch } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUGFIX, CLI, DEMO, expectRefusal, exported, json, ok, read, run, scratch, write } from '../support/cli.js';
import { filler } from '../support/fakes.js';
import { catalog, command, home, ID, idOf, reply, rollout, thread, turn } from '../support/rollouts.js';

const IN_DEMO = ['--codex-home', DEMO];

test('writes a file with a stable name, prints its path, and gives a receipt', () => {
  const { lines, cwd, stderr } = ok([BUGFIX, ...IN_DEMO]);
  expect(lines).toEqual([path.join(cwd, `2026-12-25-fix-the-one-cent-coupon-bug-${BUGFIX}.html`)]);
  expect(stderr).toMatch(/\d+ KB · 3 turns\n.*paths rewritten/);
});

test.each([['01a2ae1e'], [BUGFIX.toUpperCase()], ['fix the one-cent coupon bug']])('%s names a thread', (name) => {
  expect(json([name, ...IN_DEMO]).shortId).toBe(BUGFIX);
});

test('a name that looks like part of an id is found in the catalog', () => {
  const folder = home({ [ID]: rollout([turn('Go')]) });
  catalog(folder, [{ id: ID, title: '2026-03-14' }])
    .exec('ALTER TABLE threads ADD name; UPDATE threads SET name = title')
    .close();
  expect(json(['2026-03-14', '--codex-home', folder]).shortId).toBe(ID.slice(-8));
});

test('a rollout comes by standard input, and inside Codex the running thread is meant', () => {
  expect(json(['-'], { input: rollout([turn('Piped')]) }).thread.title).toBe('Piped');
  expect(json(IN_DEMO, { env: { CODEX_THREAD_ID: '01a2ae1e-f946-74c2-99a2-d6e44a9a6153' } }).shortId).toBe(BUGFIX);
});

test('the format follows the extension of -o', () => {
  expect(read(ok([BUGFIX, ...IN_DEMO, '-o', 'deep/er/a.md']).lines[0])).toMatch(/^# Fix/);
});

test('--title and --annotate are shown, and redacted too', () => {
  const page = exported(
    [thread(turn('Go')), '--title', 'In /home/odile/work/shop', '--annotate', '1=Ask kim@acme.com'],
    'html',
  );
  expect(page).toContain('<title>In /project</title>');
  expect(page.match(/Ask (?:<span class="label">)?\[email-1\]/g)).toHaveLength(2);
});

test('a title of characters that Windows forbids gives a plain name', () => {
  expect(path.basename(ok([thread(turn('../CON: a<b>|"c"?* 日本語'))]).lines[0])).toBe(
    '2026-01-01-con-a-b-c-日本語-00000001.html',
  );
});

test('of several threads, one failure does not stop the rest', () => {
  const { status, lines, stderr } = run(['nothing', BUGFIX, ...IN_DEMO, '-o', 'out']);
  expect(status).toBe(1);
  expect(lines).toEqual([expect.stringMatching(`out.*${BUGFIX}`)]);
  expect(stderr).toContain('"nothing"');
});

test('many threads come out in order, and the same as one by one', () => {
  const ids = Array.from({ length: 30 }, (_, index) => idOf(index + 1));
  const codexHome = home(
    Object.fromEntries(ids.map((id) => [id, rollout([turn(`Prompt ${id}`, reply('`Done`'))], { id })])),
  );
  const { lines } = ok([...ids, '--codex-home', codexHome]);
  expect(lines.map((file) => file.slice(-13, -5))).toEqual(ids.map((id) => id.slice(-8)));
  expect(read(lines[29])).toBe(exported([ids[29], '--codex-home', codexHome], 'html'));
});

describe('bad input', () => {
  test.each([
    ['no home', ['--last'], 1, /No Codex home at .*--codex-home/],
    ['no threads', ['--last', '--codex-home', scratch()], 1, /No threads in/],
    ['no thread and no terminal', IN_DEMO, 2, /Pass --last/],
    ['an unknown thread', ['ffff', ...IN_DEMO], 1, /threadreel list/],
    ['an ambiguous thread', ['01a2', ...IN_DEMO], 1, /matches 4 threads[\s\S]*Fix the one-cent/],
    ['a missing file', ['gone.jsonl'], 1, /no such file/],
    ['a folder', [DEMO], 1, /is a folder/],
    ['a file that is no rollout', [write(path.join(scratch(), 'a.txt'), 'hello\n')], 1, /not a Codex rollout/],
    [
      'an unwritable output',
      [BUGFIX, ...IN_DEMO, '-o', path.join(CLI, 'a.html')],
      1,
      /Cannot write .*part of the path is a file/,
    ],
    ['an output in the home', [BUGFIX, ...IN_DEMO, '-o', path.join(DEMO, 'a.html')], 1, /only reads/],
    ['an unknown option', ['--lats'], 2, /Did you mean --last/],
    ['an unknown kind', ['--last', '--strip', 'secrets'], 2, /Use prompts, replies/],
    ['a size without a unit', ['--last', '--max-size', '25'], 2, /with its unit/],
    ['a day that does not exist', ['--last', '--since', '2026-02-31'], 2, /Write a date/],
    ['turns that do not exist', [BUGFIX, ...IN_DEMO, '--turns', '9'], 2, /has 3 turns/],
    ['a remark on such a turn', [BUGFIX, ...IN_DEMO, '--annotate', '9=x'], 2, /has 3 turns/],
    ['a list with a space in it', [BUGFIX, ...IN_DEMO, '--turns', '1', '2'], 2, /stands apart/],
    ['a kind with a space before it', [BUGFIX, ...IN_DEMO, '--strip', 'outputs', 'reasoning'], 2, /stands apart/],
    ['a command after an option', [...IN_DEMO, 'list'], 2, /Put the command first/],
    ['a mistyped command', ['lsit', ...IN_DEMO], 1, /No thread.*\nDid you mean "threadreel list"/],
    ['a mistyped command with its thread', ['reveiw', BUGFIX, ...IN_DEMO], 1, /Did you mean "threadreel review"/],
    ['a mistyped command with its options', ['reprot', '--last', '--zip'], 2, /Did you mean "threadreel report"/],
    ['too short a part of an id', ['3', ...IN_DEMO], 1, /No thread/],
    ['several threads to standard output', ['--all', '-o', '-'], 2, /one thread/],
  ])('%s', (_, args, status, message) => expectRefusal(run(args), status, message));

  test('an input is never replaced, even through a link', () => {
    const [input, link] = [
      write(path.join(scratch(), 'saved.txt'), rollout([turn('Go')])),
      path.join(scratch(), 'a.html'),
    ];
    symlinkSync(input, link);
    expectRefusal(run([input, '-o', link]), 1, /is an input/);
    expect(read(input)).toContain(ID);
  });
});

describe('an export that cannot finish', () => {
  const large = () => thread(turn('Go', command('make', filler(200_000))));

  test('is quiet when the pipe closes', () => {
    const { stdout, stderr } = spawnSync(
      'sh',
      ['-c', '"$0" "$@" | head -c 15', process.execPath, CLI, large(), '-o', '-'],
      { encoding: 'utf8' },
    );
    expect([stdout, stderr]).toEqual(['<!doctype html>', '']);
  });

  test('leaves nothing when the disk takes no more', () => {
    const cwd = scratch();
    const result = spawnSync('sh', ['-c', 'ulimit -f 20; exec "$0" "$@"', process.execPath, CLI, large()], {
      cwd,
      encoding: 'utf8',
    });
    expectRefusal({ ...result, cwd }, 1, /Cannot write/);
  });

  test('leaves no temporary file after Ctrl-C', async () => {
    const cwd = scratch();
    const child = spawn(process.execPath, [CLI, large(), large(), large()], { cwd });
    const watcher = watch(cwd, () => child.kill('SIGINT') && watcher.close());
    const [, signal] = await once(child, 'exit');
    expect(signal).toBe('SIGINT');
    for (const name of readdirSync(cwd)) expect(read(cwd, name)).toMatch(/<\/html>\s*$/);
    expect(readdirSync(cwd).join()).not.toContain('.tmp');
  });
});

test('--open hands the file to the browser', async () => {
  const folder = scratch();
  const browser = path.join(folder, 'browser');
  spawnSync('sh', [
    '-c',
    `printf '#!/bin/sh\\necho "$1" > ${folder}/opened\\n' > ${browser}; chmod +x ${browser}; ln -s browser ${folder}/open`,
  ]);
  const env = {
    BROWSER: browser,
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    XDG_CURRENT_DESKTOP: 'X-Generic',
    PATH: `${folder}:${process.env.PATH}`,
  };
  const [file] = ok([BUGFIX, ...IN_DEMO, '--open'], { env }).lines;
  await expect.poll(() => read(folder, 'opened').trim()).toBe(file);
});

test('a file of another kind is refused, with the extensions that choose a format', () => {
  expectRefusal(run([BUGFIX, ...IN_DEMO, '-o', 'x.pdf']), 2, /one of \.html, \.md, \.json, \.summary\.md, .*\.svg.*;/);
});
