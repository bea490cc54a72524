import { chmodSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, ok, read, run, scratch, write } from '../support/cli.js';
import { filler, githubToken } from '../support/fakes.js';
import { command, reply, thread, turn } from '../support/rollouts.js';
import { inTerminal } from '../support/terminal.js';

const ADDRESS = 'https://gist.github.com/0123456789abcdef';
const TOKEN = githubToken();
const THREAD = thread(
  turn(`--public $(touch x) with ${TOKEN}`, reply('Done.')),
  turn('Our client Quillmere Ltd wants it. Ask Quillmere Ltd for the date.'),
);

/** As gh's manual has it: progress on standard error, the address on standard output, and 4 when it needs a login. */
const ENDINGS = {
  working: `console.error('- Creating gist with multiple files'); console.log('${ADDRESS}');`,
  loggedOut: `console.error('To get started with GitHub CLI, please run:  gh auth login'); process.exitCode = 4;`,
  expired: `console.error('HTTP 401: Bad credentials'); process.exitCode = 1;`,
  failing: `console.error('HTTP 502: \\x1b[31mBad Gateway'); process.exitCode = 1;`,
};

/** The path holds nothing else, so that no real gh can be reached. */
function standIn(ending?) {
  const [folder, temporary] = [scratch(), scratch()];
  const log = path.join(folder, 'call.json');
  const program = `#!${process.execPath}
    const fs = process.getBuiltinModule('fs');
    const args = process.argv.slice(2);
    const files = args.slice(2).filter((arg) => !arg.startsWith('-')).map((file) => fs.readFileSync(file, 'utf8'));
    fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify({ args, files }));
    ${ENDINGS[ending]}`;
  if (ending) chmodSync(write(path.join(folder, 'gh'), program), 0o755);
  return {
    folder,
    env: { PATH: folder, TMPDIR: temporary },
    call: () => (existsSync(log) ? JSON.parse(read(log)) : undefined),
    leftovers: () => readdirSync(temporary),
  };
}

test('it uploads the Markdown and the page, redacted and secret, and prints the address', () => {
  const gh = standIn('working');
  const { stdout, stderr, cwd } = ok([THREAD, '--gist', '--yes'], gh);
  const { args, files } = gh.call();
  expect(stdout).toBe(`${ADDRESS}\n`);
  expect(stderr).toMatch(/Ready to upload[\s\S]*2 values masked[\s\S]*Quillmere/);
  expect(args).toEqual([
    'gist',
    'create',
    '--desc=--public $(touch x) with [github-token-1]',
    expect.stringMatching(/\.md$/),
    expect.stringMatching(/\.html$/),
  ]);
  expect(files).toEqual([expect.stringMatching(/^# /), expect.stringMatching(/^<!doctype html>/i)]);
  expect(files.join()).not.toContain(TOKEN);
  expect([gh.leftovers(), readdirSync(cwd)]).toEqual([[], []]);
});

test.each([
  [undefined, /needs GitHub’s "gh" command/],
  ['loggedOut', /not logged in.*gh auth login/],
  ['expired', /not logged in.*gh auth login/],
  ['failing', /HTTP 502: Bad Gateway/],
])('a gh that is %s gives a clear error', (ending, message) => {
  const gh = standIn(ending);
  const result = run([THREAD, '--gist', '--yes'], gh);
  expectRefusal(result, 1, message);
  expect([result.stdout, gh.leftovers()]).toEqual(['', []]);
});

test.each([
  [[], /Add --yes/],
  [['--yes', '-o', 'x.md'], /Leave out -o/],
  [['--yes', '--all'], /one thread/],
])('with %j and no terminal, nothing is uploaded', (flags, message) => {
  const gh = standIn('working');
  expectRefusal(run([THREAD, '--gist', ...flags], gh), 2, message);
  expect(gh.call()).toBeUndefined();
});

test.each([
  ['\r', 1],
  ['\x03', 1],
  ['y', 0],
])('in a terminal it asks, and the key %j exits with %i', async (key, status) => {
  const gh = standIn('working');
  const terminal = inTerminal([THREAD, '--gist'], {
    env: { PATH: `${gh.folder}${path.delimiter}${process.env.PATH}` },
  });
  await expect.poll(terminal.screen, { timeout: 20_000 }).toMatch(/Quillmere[\s\S]*Upload both/);
  expect(gh.call()).toBeUndefined();
  terminal.type(key);
  expect(await terminal.exit).toBe(status);
  expect(Boolean(gh.call())).toBe(status === 0);
});

test('the Markdown stays under 1 MB and the page under 10 MB, and it says what was cut', () => {
  const gh = standIn('working');
  const output = filler(7000);
  const file = thread(turn('Go', ...Array.from({ length: 42 }, (_, at) => command(`make ${at}`, output))));
  const { stderr } = ok([file, '--gist', '--yes', '--preset', 'none'], gh);
  const [text, page] = gh.call().files.map((content) => Buffer.byteLength(content));
  expect(text).toBeLessThan(1e6);
  expect(page).toBeLessThan(10e6);
  expect(stderr).toMatch(/In the Markdown: .* cut from 42 long outputs/);
});

test('a summary takes the place of Markdown that no cut makes small enough', () => {
  const gh = standIn('working');
  const file = thread(
    turn('Go', ...Array.from({ length: 30 }, () => reply(filler(1000), 'commentary')), reply('Done.')),
  );
  const { stderr } = ok([file, '--gist', '--yes', '--preset', 'none'], gh);
  expect(stderr).toContain('A summary takes its place');
  expect(Buffer.byteLength(gh.call().files[0])).toBeLessThan(1e6);
});
