// What a pull request ships.

import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { renderPullRequest } from '../../dist/index.js';
import { read, scratch, write } from '../support/cli.js';
import { editsFile, newUser, startEditor } from '../support/editor.js';
import { githubToken } from '../support/fakes.js';
import { added, code, Project } from '../support/repository.js';
import { command, reply, turn } from '../support/rollouts.js';

const FORMATS = ['html', 'summary', 'json'];
const writes = (name) => added(`${name}.js`, code(name));
const tested = () => command('npm test', '3 passed');
const files = (...names) => Object.fromEntries(names.map((name) => [`${name}.js`, code(name)]));
const allFormats = async (pullRequest) =>
  (await Promise.all(FORMATS.map((format) => renderPullRequest(pullRequest, { format })))).join('\n');
const summaryOf = async (project) => renderPullRequest(await project.pullRequest(), { format: 'summary' });

function projectOf(threads, committed, subject?) {
  const project = new Project().branch();
  for (const turns of threads) project.thread(turns);
  project.commit(committed, subject);
  return project;
}

afterEach(() => vi.unstubAllEnvs());

const TURNS = {
  talk: () => reply('I would.'),
  tax: () => writes('tax'),
  fee: () => writes('fee'),
  other: () => writes('other'),
  check: tested,
  commit: () => command('git commit -am Tax', '[gift-cards 1a2b3c4] Tax'),
};

test.each([
  ['talk talk tax talk', [1, 2, 3]],
  ['talk other talk tax', [3, 4]],
  ['tax other fee', [1, 3]],
  ['tax talk check commit', [1, 3, 4]],
  ['tax other check commit', [1]],
  ['tax commit check', [1, 2]],
  ['talk talk talk talk talk talk tax', [2, 3, 4, 5, 6, 7]],
])('of the turns "%s", these ship: %j', async (kinds, numbers) => {
  const turns = kinds.split(' ').map((kind, index) => turn(`This is wish number ${index + 1}`, TURNS[kind]()));
  const project = projectOf([turns], files('tax', 'fee'));
  const wishes = async (options?) =>
    [...new Set((await allFormats(await project.pullRequest(options))).match(/(?<=wish number )\d/g))]
      .map(Number)
      .sort();
  expect(await wishes()).toEqual(numbers);
  expect(await wishes({ wholeThreads: true })).toHaveLength(turns.length);
});

test('requests stand in the order that they ran, and a short one has the request before it', async () => {
  const project = projectOf(
    [
      [turn('Should the cart add the sales tax?', reply('Yes.')), turn('yes, do it', writes('tax'))],
      [turn('Add a fee for each order', writes('fee'))],
    ],
    files('tax', 'fee', 'typed'),
  );
  const summary = await summaryOf(project);
  expect(summary).toMatch(/“yes, do it”, after: Should the cart add the sales tax\?.*\n.*Add a fee for each order/);
  expect(summary).toContain('no thread found for 2');
  expect(summary).toContain('ran no test, build or linter');
});

test.each([
  ['nothing', [[turn('Go', writes('tax'), writes('fee'), tested())]], [0], /no thread changed these files after it/],
  ['its own thread', [[turn('Go', writes('tax'), tested(), writes('fee'))]], [1], /1 file changed since/],
  ['another thread', [[turn('Go', writes('tax'), tested())], [turn('Go', writes('fee'))]], [1], /1 file changed since/],
  [
    'a later run',
    [[turn('Go', writes('tax'), tested())], [turn('Go', writes('fee'), tested())]],
    [1, 0],
    /no thread changed/,
  ],
])('a check that is followed by %s says so', async (_, threads, changed, words) => {
  const project = projectOf(threads, files('tax', 'fee'));
  expect((await project.pullRequest()).checks.map(({ changedSince }) => changedSince)).toEqual(changed);
  expect((await summaryOf(project)).match(/.*npm test.*/g)).toEqual([expect.stringMatching(words)]);
});

test('one value has one label in two threads, the diff and a subject', async () => {
  const [first, shared, typed] = [githubToken(), githubToken(), githubToken()];
  const project = projectOf(
    [[turn(`Use ${first} and then ${shared} here`, writes('tax'))], [turn(`Use ${shared} there`, writes('fee'))]],
    { ...files('tax', 'fee'), 'typed.js': [`own('${typed}');`, `both('${shared}');`] },
    `Use ${shared} everywhere`,
  );
  const pullRequest = await project.pullRequest();
  const text = JSON.stringify(pullRequest);
  const label = (pattern) => pattern.exec(text)[1];
  const same = [/then (\S+) here/, /Use (\S+) there/, /both\('(.+?)'/, /Use (\S+) everywhere/].map(label);
  expect(new Set(same).size).toBe(1);
  expect(new Set([same[0], label(/Use (\S+) and/), label(/own\('(.+?)'/)]).size).toBe(3);
  expect(await allFormats(pullRequest)).not.toMatch(new RegExp([first, shared, typed, project.root].join('|')));
});

test('a secret of many lines does not shift the credit below it', async () => {
  const key = [
    '-----BEGIN PRIVATE KEY-----'.replace('PRIVATE', 'RSA PRIVATE'),
    ...[1, 2, 3].map(() => githubToken().slice(4).repeat(2).slice(0, 64)),
  ];
  const lines = [...key, key[0].replace('BEGIN', 'END'), ...code('tax')];
  const [file] = (await projectOf([[turn('Go', writes('tax'))]], { 'tax.js': lines }).pullRequest()).files;
  const { from, to } = file.runs.at(-1);
  expect(file.diff.split('\n').slice(from - 1, to)).toEqual(code('tax').map((line) => `+${line}`));
  expect(file.diff).not.toContain(key[1]);
});

const SHOP = projectOf(
  [
    [
      turn('Add the tax for Harbourline', writes('tax'), command('node try.js', 'a printed remark')),
      turn('A private wish', writes('fee')),
    ],
    [turn('Add a tip for Harbourline', writes('tip'), reply('The tip is in.'))],
  ],
  { ...files('tax', 'fee', 'tip'), 'typed.js': ['// Typed for Harbourline'] },
);

/** The pull request after a change in the editor of the first thread. */
async function edited(change) {
  const user = newUser();
  await change(await startEditor([SHOP.ids[0], '--codex-home', SHOP.home], user));
  vi.stubEnv('XDG_CONFIG_HOME', user.env.XDG_CONFIG_HOME);
  return SHOP.pullRequest();
}

test('a line from a turn that its author left out says so, and shows nothing of the turn', async () => {
  const pullRequest = await edited(async ({ leaveOut, turnKey }) => leaveOut(await turnKey(2)));
  expect(pullRequest.files[0]).toMatchObject({
    path: 'fee.js',
    credited: 2,
    runs: [{ leftOut: true, turn: undefined }],
  });
  const text = await allFormats(pullRequest);
  expect(text).toContain('From a turn that is left out');
  expect(text).not.toContain('private wish');
  expect(await allFormats(await SHOP.pullRequest({ edits: false }))).toContain('private wish');
});

test.each([
  ['a stripped patch', { strip: [{ what: 'patch', path: 'tax.js' }] }, /tax1/, /fee1/],
  ['a mask', { mask: [{ text: 'Harbourline' }] }, /Harbourline/i, /Typed for \[masked-1\]/],
])('%s in one thread’s saved edits holds for the whole page', async (_, edits, gone, kept) => {
  const user = newUser();
  write(editsFile(user, SHOP.ids[0]), JSON.stringify({ format: 1, ...edits }));
  vi.stubEnv('XDG_CONFIG_HOME', user.env.XDG_CONFIG_HOME);
  const text = await allFormats(await SHOP.pullRequest());
  expect(text).not.toMatch(gone);
  expect(text).toMatch(kept);
});

test('a step that is left out takes git’s copy of its lines along', async () => {
  const text = await allFormats(await edited(async ({ leaveOut, stepKey }) => leaveOut(await stepKey(1, 'tax.js'))));
  expect(text).not.toContain('tax1');
  expect(text).toContain('fee1');
});

test('an agent’s records that were committed fold to a line', async () => {
  const name = `notes/rollout-2026-01-01T00-00-00-${SHOP.ids[0]}.jsonl`;
  const project = projectOf([[turn('Go', writes('tax'))]], {
    ...files('tax'),
    [name]: ['{"message":"A private wish"}'],
  });
  const pullRequest = await project.pullRequest();
  expect(pullRequest.files[0]).toMatchObject({ added: 1, folded: 'agent’s records' });
  expect(await allFormats(pullRequest)).not.toContain('private wish');
});

test.each([
  [{}, /tax1[\s\S]*a printed remark/, undefined],
  [{ strip: ['patches'] }, /typed\.js[\s\S]*a printed remark/, /tax1|Typed for/],
  [{ strip: ['prompts'] }, /tax1/, /private wish|Add the tax/],
  [{ mask: ['Harbourline'] }, /Typed for/, /Harbourline/],
  [{ preset: 'publish' }, /Add the tax/, /threadreel-test-/],
  [{ preset: 'conversation' }, /The tip is in/, /a printed remark|tax1|Typed for|typed\.js/],
  [{ preset: 'outline' }, /no thread found for 1/, /a printed remark|tax1|Typed for|typed\.js|Harbourline/],
  [{ preset: 'none' }, /\[!WARNING\]/, undefined],
])('with %j the figures stay, and the links lead somewhere', async (options, kept, gone) => {
  const pullRequest = await SHOP.pullRequest(options);
  expect(pullRequest.files.map((file) => `${file.credited}/${file.added}`).join()).toBe('2/2,2/2,2/2,0/1');
  const text = await allFormats(pullRequest);
  expect(text).toMatch(kept);
  if (gone) expect(text).not.toMatch(gone);
  for (const [, id] of text.matchAll(/href="#(t\d[^"]*)"/g)) expect(text.includes(`id="${id}"`), id).toBe(true);
});

test('the summary of a large change stays under 4,000 characters', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `part${index}${'_deep'.repeat(20)}`);
  const turns = names.map((name) =>
    turn(`Write *${name}* ${'with care '.repeat(50)}`, writes(name), command(`npm test -- ${name}`)),
  );
  const summary = await summaryOf(projectOf([turns], files(...names)));
  expect(summary.length).toBeLessThan(4000);
  expect(summary).toMatch(/more requests[\s\S]*more files[\s\S]*more checks/);
});

test('the command writes one file, names the range, and agrees with the library', async () => {
  const folder = scratch();
  const { lines, stderr } = SHOP.ok(['pr', '-o', folder]);
  expect(lines).toEqual([expect.stringMatching(/pr-work-\w+\.html$/)]);
  expect(stderr).toContain('main...gift-cards: 1 commit, 4 files; a thread was found for 6 of 7 added lines');
  const pullRequest = await SHOP.pullRequest();
  expect(read(lines[0])).toBe(await renderPullRequest(pullRequest));
  for (const [name, format] of [
    ['a.md', 'summary'],
    ['a.json', 'json'],
  ])
    expect(read(SHOP.ok(['pr', '-o', path.join(folder, name)]).lines[0])).toBe(
      await renderPullRequest(pullRequest, { format }),
    );
  expect(JSON.parse(read(folder, 'a.json'))).toMatchObject({
    format: 1,
    threads: SHOP.ids.map(() => ({ turns: expect.any(Array) })),
  });
});

test('the library refuses what it cannot render', async () => {
  const pullRequest = await SHOP.pullRequest({ title: 'My own title' });
  expect(pullRequest.title).toBe('My own title');
  await expect(renderPullRequest({ ...pullRequest })).rejects.toThrow('Pass what loadPullRequest returned');
  await expect(renderPullRequest(pullRequest, { format: 'pdf' })).rejects.toThrow('"pdf" is not a format');
  await expect(renderPullRequest(pullRequest, { maxSize: 100 })).rejects.toThrow('Nothing was written');
  await expect(SHOP.pullRequest({ range: 3 })).rejects.toThrow('range must be a string');
});
