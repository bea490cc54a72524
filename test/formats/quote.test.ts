import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BLOG } from '../support/blog.js';
import { DEMO, expectRefusal, exported, ok, ROOT, read, run, scratch } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { filler, githubToken } from '../support/fakes.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

const jobs = [1, 2, 3, 4].map((number) => command(`node job-${number}.js`, `result ${number}`));
const THREAD = thread(turn('zzfirst', reply('One.')), turn('zzsecond', ...jobs, reply('zzanswer')));
const quote = (...flags) => exported([THREAD, '--turns', '2', ...flags], 'quote');

test('a quote is one line with one turn, and has no script, frame or link', () => {
  const [file] = ok([THREAD, '--turns', '2', '--format', 'quote']).lines;
  expect(file).toMatch(/\.quote\.html$/);
  expect(read(file)).toMatch(/^<figure .*zzsecond.*result 4.*zzanswer.*Turn 2 of 2, with Codex<.*<\/figure>\n$/);
  expect(read(file)).not.toMatch(/zzfirst|<script|<iframe|<link| (?:src|href|id|on\w+)=|url\(/);
});

test('long outputs are cut to keep it under 10 KB, and it says so, unless a size is asked', () => {
  const file = thread(turn('Go', ...jobs.map(() => command('make', filler(300))), reply('Done.')));
  const usual = exported([file], 'quote');
  expect(Buffer.byteLength(usual)).toBeLessThan(10_000);
  expect(usual).toMatch(/<figcaption>.*cut from 4 long outputs/);
  expect(exported([file, '--max-size', 'none'], 'quote')).not.toContain('cut to fit');
});

test('--steps keeps the steps that the page’s links number so, and counts the others', () => {
  const some = quote('--steps', '2-3');
  expect(some.match(/job-\d/g)).toEqual(['job-2', 'job-3']);
  expect(some).toMatch(/zzsecond.*<details class="work" open>.*zzanswer.*2 other steps left out/);
  expect(
    exported([THREAD], 'html')
      .split('id="step-2-2"')[1]
      .match(/job-\d/)[0],
  ).toBe('job-2');
});

test.each([
  [['--format', 'quote', '--steps', '2'], /goes with one turn/],
  [['--format', 'quote', '--turns', '2', '--steps', '9'], /selects nothing.*1.4/],
  [['--format', 'quote', '--turns', '2', '--steps', 'two'], /not a list of steps/],
  [['--format', 'quote', '--base-url', 'javascript:alert(1)'], /base-url/],
  [['--steps', '2'], /go with --format quote/],
])('%j is refused', (flags, message) => expectRefusal(run([THREAD, ...flags]), 2, message));

test('--base-url links to the turn in the page that a site has', () => {
  const [page] = ok(['site', THREAD, '-o', scratch()]).lines;
  expect(quote('--base-url', 'https://example.com/replays')).toContain(
    `href="https://example.com/replays/${path.basename(page)}#turn-2"`,
  );
});

test('it is redacted as for a site, with the saved edits, and counts only the masks that it shows', () => {
  const [token, user] = [githubToken(), newUser()];
  const file = thread(turn(`Send ${token} to Quillmere`, reply('Sent.')), turn('Thanks', reply('Welcome.')));
  ok([file, '--mask', 'Quillmere', '--save'], user);
  const [first, second] = ['1', '2'].map((number) =>
    ok([file, '--turns', number, '--format', 'quote', '-o', '-'], user),
  );
  expect(first.stderr).toContain('Preset publish, with saved edits');
  expect(first.stdout).toMatch(/\[github-token-1\].*2 values masked/);
  expect(first.stdout).not.toMatch(new RegExp(`${token}|Quillmere`));
  expect(second.stdout).not.toContain('masked');
});

test('each quote in the example post is what the command above it gives (vitest -u renews them)', async () => {
  const file = path.join(BLOG, 'content/gift-cards.md');
  const post = read(file).replace(
    /^(<!-- threadreel (.*) -->\n).*\n/gm,
    (_, comment, args) => comment + ok([...args.split(' '), '--codex-home', DEMO, '-o', '-']).stdout,
  );
  expect(post.match(/^<figure/gm)).toHaveLength(3);
  await expect(post).toMatchFileSnapshot(file);
});

test('the check in the Pages workflow passes a site, and stops one that holds a secret', () => {
  const [, args] = /run: threadreel (check .*)/.exec(read(ROOT, 'examples/github-pages.yml'));
  function statusOf(...flags) {
    const folder = scratch();
    ok(['site', thread(turn(`Use ${githubToken()}`)), '-o', folder, ...flags]);
    const pages = readdirSync(folder).filter((name) => name.endsWith('.html'));
    return run(
      args.split(' ').flatMap((arg) => (arg === 'replays/*.html' ? pages : arg)),
      { cwd: folder },
    ).status;
  }
  expect([statusOf(), statusOf('--preset', 'none')]).toEqual([0, 1]);
});
