// Homes in the shapes of IDEs, Desktop, Windows and damage.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listThreads, loadThread, renderThread } from '../../dist/index.js';
import { fingerprint, ROOT, read } from '../support/cli.js';
import { callsIn, ownItems, pageText, squeezed, textsOf } from '../support/model.js';

const CASES = path.join(ROOT, 'fixtures/cases');

async function checkRedacted(thread, codexHome, { gone = [], kept = [], args = [] }) {
  const replay = await loadThread(thread, {
    codexHome,
    ...(args[0] === '--preset' ? { preset: args[1] } : { strip: args.slice(1) }),
  });
  for (const format of ['html', 'markdown', 'json']) {
    const file = await renderThread(replay, { format });
    const said = squeezed(format === 'html' ? pageText(file) : file.replaceAll('\\_', '_'));
    for (const text of gone) expect(said).not.toContain(squeezed(text));
    for (const text of kept) expect(said).toContain(squeezed(text));
  }
}

test.each(readdirSync(CASES))('%s', async (name) => {
  const expected = JSON.parse(read(CASES, name, 'expect.json'));
  const { about, shows = [], hides = [], lines = [], statuses, gone, kept, args, ...wanted } = expected;
  const codexHome = path.join(CASES, name, 'home');
  const before = fingerprint(codexHome);
  const replay = await loadThread(wanted.thread, { codexHome, preset: 'none' });
  const items = ownItems(replay);
  const calls = callsIn(items);
  const leaves = calls.filter((call) => !call.calls?.length);
  const changed = calls.flatMap(({ status, files = [] }) => (status === 'ok' ? files : []));
  const got = {
    thread: replay.thread.id,
    title: replay.thread.title,
    status: replay.thread.status,
    prompts: textsOf(items, 'prompt'),
    senders: items.filter(({ kind }) => kind === 'prompt').map(({ sender }) => Boolean(sender)),
    answers: textsOf(items, 'reply'),
    toolCalls: leaves.length,
    exitCodes: leaves.map(({ exitCode = null }) => exitCode),
    files: changed.map((file) => file.path.replace(`${replay.thread.cwd}/`, '')).sort(),
    totalTokens: replay.usage?.total ?? null,
    note: replay.notes.length > 0,
    listed: (await listThreads({ codexHome })).some(({ id }) => id === wanted.thread),
  };
  expect(got, about).toMatchObject(wanted);
  if (statuses)
    expect(leaves.map(({ status }) => status)).toEqual(statuses.map((each) => expect.toBeOneOf([each].flat())));
  const printed = calls.flatMap(({ output = '' }) => output.split('\n').map((line) => line.trim()));
  expect(printed).toEqual(expect.arrayContaining(lines));
  const page = squeezed(pageText(await renderThread(replay)));
  for (const text of shows) expect(page).toContain(squeezed(text));
  for (const text of hides) expect(page).not.toContain(squeezed(text));
  if (gone || kept) await checkRedacted(wanted.thread, codexHome, expected);
  expect(fingerprint(codexHome)).toEqual(before);
});
