// What every source must do. A new one adds a row to SOURCES.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { listThreads, loadThread, renderThread } from '../../dist/index.js';
import { FORMATS } from '../../src/model/formats.js';
import {
  everything,
  expectRefusal,
  exported,
  fingerprint,
  json,
  ok,
  read,
  run,
  scratch,
  write,
} from '../support/cli.js';
import { newUser, startEditor } from '../support/editor.js';
import { githubToken } from '../support/fakes.js';
import { callsIn, ownItems, pageText } from '../support/model.js';
import { idOf } from '../support/rollouts.js';
import { SOURCES } from '../support/sources.js';

const TOKEN = githubToken();
const SCRIPT = [
  [
    'Mend the cart zzprompts',
    ['reasoning', 'zzreasoning'],
    ['read', 'src/cart.js', 'zzreads'],
    ['command', 'make zzcommands', 'zzoutputs', 2],
    ['edit', 'src/cart.js', 'old line', 'zzpatches'],
    ['unknown', 'zzstrangein', 'zzstrangeout'],
    ['reply', 'zzreplies'],
  ],
  [`Now deploy with ${TOKEN}`, ['command', 'make deploy', 'done'], ['reply', 'zzsecond']],
];

const STRANGE = ['strangein', 'strangeout'];
const REMOVES = {
  prompts: ['prompts'],
  replies: ['replies'],
  reasoning: ['reasoning'],
  commands: ['commands', ...STRANGE],
  outputs: ['outputs', 'reads', ...STRANGE],
  patches: ['patches', ...STRANGE],
  reads: ['reads', ...STRANGE],
};
const MARKS = [...Object.keys(REMOVES), ...STRANGE];
const RESULTS = ['reasoning', 'outputs', 'reads', 'strangeout'];
const marksIn = (text) => MARKS.filter((mark) => text.includes(`zz${mark}`));

const OLD = 'export const total = 0;';
const codeFor = (name) =>
  `export function ${name}Total(lines) {\n  return lines.reduce(${name}Sum, startingBalance);\n}`;

/** Its last commit puts `codeFor(name)` into each `name.js`. */
function repository(names) {
  const cwd = scratch();
  const git = (date, ...args) =>
    execFileSync('git', ['-c', 'user.name=Odile', '-c', 'user.email=odile@example.com', ...args], {
      cwd,
      env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    });
  function commit(date, contentOf) {
    for (const name of names) write(path.join(cwd, `${name}.js`), `${contentOf(name)}\n`);
    git(date, 'add', '.');
    git(date, 'commit', '-m', 'Work');
  }
  git('', 'init', '-b', 'main');
  commit('2025-12-31T00:00:00Z', () => OLD);
  commit('2026-01-01T01:00:00Z', codeFor);
  return cwd;
}

const writing = (name) => [[`Write the ${name} total`, ['edit', `${name}.js`, OLD, codeFor(name)], ['reply', 'Done']]];

describe.each(Object.entries(SOURCES))('%s', (_, { agent, name, hasResults, save }) => {
  const { id, home, file, flags, options } = save(SCRIPT);
  const untouched = fingerprint(home);
  const stored = MARKS.filter((mark) => hasResults || !RESULTS.includes(mark));

  test('it gives the script back, and claims no result that is not stored', async () => {
    const replay = await loadThread(id, options);
    expect(replay.thread).toMatchObject({ agent, status: 'complete', turnCount: 2 });
    expect(replay.notes.map(({ code }) => code)).toEqual(hasResults ? [] : ['no-results']);
    const commands = callsIn(ownItems(replay)).filter(({ input }) => input?.startsWith('make'));
    expect(commands.map(({ status, exitCode }) => `${status} ${exitCode}`)).toEqual(
      hasResults ? ['failed 2', 'ok 0'] : ['unknown undefined', 'unknown undefined'],
    );
    expect(marksIn(JSON.stringify(replay))).toEqual(stored);
  });

  test.each(Object.entries(REMOVES))('--strip %s removes %j and nothing else', async (kind, removed) => {
    const replay = await loadThread(id, { ...options, strip: [kind] });
    const left = stored.filter((mark) => !removed.includes(mark));
    for (const format of FORMATS) {
      const marks = marksIn(await renderThread(replay, { format }));
      const isWhole = ['html', 'markdown', 'json'].includes(format);
      expect(marks, format).toEqual(left.filter((mark) => isWhole || marks.includes(mark)));
    }
  });

  test.each(FORMATS)('%s shows the thread, and neither the token nor the login', async (format) => {
    const text = await renderThread(await loadThread(id, options), { format });
    expect(text).toContain('Mend the cart');
    expect(text).not.toContain(TOKEN.slice(4, 16));
    expect(text).not.toContain('odile');
  });

  test('its page names the agent, and no other', () => {
    const text = pageText(exported([id.slice(-8), ...flags], 'html'));
    expect([...new Set(text.match(/Codex|Claude Code|Cursor/g))]).toEqual([name]);
  });

  test.runIf(file)('a path needs no flag', () => {
    expect(json([file]).turns).toEqual(json([id, ...flags]).turns);
  });

  test('list and search find it', async () => {
    const listed = JSON.parse(ok(['list', '--json', ...flags]).stdout);
    expect(listed).toMatchObject([{ id, agent, title: 'Mend the cart zzprompts', cwd: '/home/odile/work/shop' }]);
    expect(ok(['search', 'zzcommands', 'zzsecond', ...flags]).stdout).toContain(id.slice(-8));
    expect(await listThreads({ ...options, grep: 'zzabsent' })).toEqual([]);
  });

  test('what the editor leaves out stays out of later exports', async () => {
    const user = newUser();
    const { leaveOut, stepKey, change } = await startEditor([id, ...flags], user);
    await leaveOut(await stepKey(1, 'zzcommands'));
    await change({ type: 'mask', text: 'zzreplies' });
    expect(marksIn(exported([id, ...flags], 'markdown', user))).toEqual(
      stored.filter((mark) => !['commands', 'outputs', 'replies'].includes(mark)),
    );
  });

  test('a site has its page', () => {
    const site = scratch();
    ok(['site', '--all', '-o', site, ...flags]);
    expect(read(site, 'index.html')).toContain('Mend the cart');
    expect(everything(site)).toContain('zzsecond');
  });

  test('a report follows Codex’s form only for Codex', () => {
    const { lines, stderr } = ok(['report', id, ...flags]);
    expect(read(lines[1])).toContain('Mend the cart');
    expect(/codex/i.test(stderr + read(lines[1]))).toBe(agent === 'codex');
  });

  test('doctor counts it, and prints no text, id or path', () => {
    const { stdout } = ok(['doctor', ...flags]);
    expect(stdout).toContain(name);
    for (const hidden of ['zz', 'odile', home, id]) expect(stdout).not.toContain(hidden);
  });

  test('blame finds the turn that wrote a line', () => {
    const cwd = repository(['cart']);
    const { stdout } = ok(['blame', 'cart.js:2', '--json', ...save(writing('cart'), { cwd }).flags], { cwd });
    expect(stdout).toContain(id);
    expect(stdout).toMatch(/"turn": ?1/);
  });

  test('damage gives a note, and the rest is shown', async () => {
    const damaged = save(SCRIPT);
    damaged.damage();
    const replay = await loadThread(id, damaged.options);
    expect(replay.notes.map(({ code }) => code)).toContain('damaged-lines');
    expect(JSON.stringify(replay)).toContain('zzsecond');
  });

  test('its home is refused as an output, and nothing has changed it', () => {
    for (const command of [
      ['export', '-o', path.join(home, 'page.html')],
      ['site', '-o', path.join(home, 'site')],
      ['report', '-o', home],
    ]) {
      const result = run([...command, id, ...flags]);
      expectRefusal(result, result.status || 1, /only reads/);
    }
    expect(fingerprint(home)).toEqual(untouched);
  });
});

test('one pull request’s page joins the work of several agents', () => {
  const work = { cart: SOURCES.Codex, tax: SOURCES['Claude Code'], fee: SOURCES['Cursor’s database'] };
  const cwd = repository(Object.keys(work));
  const flags = Object.entries(work).flatMap(
    ([name, { save }], index) => save(writing(name), { cwd, id: idOf(index + 1) }).flags,
  );
  const text = pageText(exported(['pr', 'HEAD', ...flags], 'html', { cwd }));
  for (const [file, { name }] of Object.entries(work)) {
    expect(text).toContain(`Write the ${file} total`);
    expect(text).toContain(name);
  }
});
