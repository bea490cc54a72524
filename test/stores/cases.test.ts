// Homes in the shapes of IDEs, Windows and damage.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadThread, renderThread } from '../../dist/index.js';
import { fingerprint, ROOT, read } from '../support/cli.js';
import { callsIn, ownItems, pageText, squeezed, textsOf } from '../support/model.js';

const CASES = path.join(ROOT, 'fixtures/cases');

test.each(readdirSync(CASES))('%s', async (name) => {
  const { about, shows = [], hides = [], ...wanted } = JSON.parse(read(CASES, name, 'expect.json'));
  const codexHome = path.join(CASES, name, 'home');
  const before = fingerprint(codexHome);
  const replay = await loadThread(wanted.thread, { codexHome, preset: 'none' });
  const items = ownItems(replay);
  const got = {
    thread: replay.thread.id,
    title: replay.thread.title,
    status: replay.thread.status,
    prompts: textsOf(items, 'prompt'),
    answers: textsOf(items, 'reply'),
    toolCalls: callsIn(items).filter(({ calls }) => !calls?.length).length,
    totalTokens: replay.usage?.total ?? null,
    note: replay.notes.length > 0,
  };
  expect(got, about).toMatchObject(wanted);
  const page = squeezed(pageText(await renderThread(replay)));
  for (const text of shows) expect(page).toContain(squeezed(text));
  for (const text of hides) expect(page).not.toContain(squeezed(text));
  expect(fingerprint(codexHome)).toEqual(before);
});
