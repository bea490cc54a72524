// The final check, `check` and `review`.

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRefusal, exported, ok, ROOT, read, run, scratch, write } from '../support/cli.js';
import { filler, githubToken, password } from '../support/fakes.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

const [token, secret] = [githubToken(), password()];
const FILE = thread(
  turn(
    'Deploy to shop.marchand.io',
    command('cat settings', `TOKEN=${token}\nDB_PASSWORD=${secret}\n/home/odile/notes /srv/clients/acme`),
    reply('Done, with logo@2x.png.'),
  ),
);

describe('the final check', () => {
  test('refuses a file in which formatting has joined a masked value', () => {
    expectRefusal(
      run([thread(turn('Go', reply('It is Blue[bird](https://example.com).'))), '--mask', 'Bluebird']),
      1,
      /final check found a masked value/,
    );
  });

  test.each(['html', 'markdown', 'json'])('knows the own wording of %s from a leak', (format) => {
    expect(
      exported([thread(turn('Your turn', reply('The project'))), '--mask', 'turn', '--mask', 'project'], format),
    ).toContain('[masked-1]');
  });
});

describe('check', () => {
  const exportTo = (name, ...flags) => ok([FILE, '-o', path.join(scratch(), name), ...flags]).lines[0];

  test.each(['a.html', 'a.md', 'a.json'])(
    'passes a redacted %s and fails a raw one, without printing the values',
    (name) => {
      expect(run(['check', exportTo(name)]).status).toBe(0);
      const { status, stdout, stderr } = run(['check', '--json', exportTo(name, '--preset', 'none')]);
      expect(status).toBe(1);
      expect(JSON.parse(stdout).map(({ kind }) => kind)).toEqual(
        expect.arrayContaining(['github-token', 'password', 'home']),
      );
      for (const value of [token, secret, 'odile']) expect(stdout + stderr).not.toContain(value);
    },
  );

  test.each(['html', 'markdown', 'json'])('passes every recorded thread as %s', (format) => {
    const files = ok([
      '--all',
      '--children',
      '--codex-home',
      path.join(ROOT, 'fixtures/recorded/0.177.3/home'),
      '--format',
      format,
    ]).lines;
    expect(run(['check', ...files])).toMatchObject({ stdout: '', status: 0 });
  });

  test('takes no label of publish for a finding', () => {
    const flags = ['--preset', 'publish'];
    const [page] = ok([thread(turn('See https://example.com/a?b=c')), ...flags]).lines;
    expect(read(page)).toContain('[query-1]');
    expect(run(['check', page, ...flags]).status).toBe(0);
  });

  test('sees packed text', () => {
    const file = thread(turn('Go', command('make', `${filler(2000)}\n${token}\n${filler(2000)}`)));
    const [page] = ok([file, '--preset', 'none', '--max-size', '150KB']).lines;
    expect(read(page)).not.toContain(token);
    expect(run(['check', page]).stdout).toContain('github-token');
  });

  test('refuses what it cannot read, in place of passing it', () => {
    expectRefusal(run(['check', write(path.join(scratch(), 'a.md'), Buffer.from(token, 'utf16le'))]), 1, /not UTF-8/);
    expectRefusal(run(['check', 'missing.html']), 1, /no such file/);
  });
});

describe('review', () => {
  test('gives each finding’s rule, turn and words, then what is doubtful and its remedy', () => {
    const { removed, doubtful } = JSON.parse(ok(['review', FILE, '--json']).stdout);
    expect(removed).toContainEqual({
      label: '[password-1]',
      kind: 'password',
      rule: 'named-value',
      turns: [1],
      where: 'output',
      count: 1,
      context: 'DB_PASSWORD=[password-1]',
    });
    expect(doubtful).toMatchObject([
      { value: 'shop.marchand.io', remedy: "--mask 'shop.marchand.io'" },
      { value: '~/notes' },
      { value: '/srv/clients/acme' },
    ]);
  });

  test('shows values only with --reveal', () => {
    expect(ok(['review', FILE]).stdout).not.toContain(secret);
    expect(ok(['review', FILE, '--reveal']).stdout).toContain(secret);
  });
});

test('a file’s name does not spell a masked value by joining the title’s words', () => {
  const nameWith = (value) =>
    path.basename(ok([thread(turn('Blue Heron 42', command(`DB_PASSWORD=${value} make`)))]).lines[0]);
  expect(nameWith('grey-heron-17')).toContain('blue-heron-42');
  expect(nameWith('blue-heron-42')).toBe('2026-01-01-thread-00000001.html');
});
