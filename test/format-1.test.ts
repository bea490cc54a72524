// What release 0.1.0 wrote or accepted must keep working. The samples are its own output, so never write them anew.

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderThread } from '../dist/index.js';
import { BUGFIX, exported, json, ROOT, read } from './support/cli.js';
import { callsIn, ownItems, pageText, squeezed, textsOf } from './support/model.js';

const SAMPLES = path.join(ROOT, 'fixtures/format-1');
const HOME = ['--codex-home', path.join(ROOT, 'fixtures/recorded/0.177.3/home')];
const sample = (name) => JSON.parse(read(SAMPLES, name));

/** Every path to a value, without the positions in lists or the depth of a call, and with the value's type. */
const shapeOf = (value, at = '') =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, each]) =>
        shapeOf(each, Array.isArray(value) || key === 'calls' ? at : `${at}.${key}`),
      )
    : [`${at}: ${typeof value}`];

function labelAt(html, id) {
  const line = new RegExp(String.raw`id="${id}"[^>]*>([\s\S]*?)(?:<small|</summary>|</p>)`).exec(html)?.[1];
  return line?.replace(/<[^>]*>/g, '').trim();
}

describe.each(['code-mode.json', 'sub-agents.json', 'review.json'])('the export %s', (name) => {
  const old = sample(name);

  test('opens as a page and as Markdown', async () => {
    const [prompt = old.thread.title] = textsOf(ownItems(old), 'prompt');
    const words = squeezed(prompt).slice(0, 20);
    expect(squeezed(pageText(await renderThread(old)))).toContain(words);
    expect(squeezed(await renderThread(old, { format: 'markdown' }))).toContain(words);
  });

  test('keeps every field when it is written again, and so does a new export of its thread', async () => {
    const rewritten = JSON.parse(await renderThread(old, { format: 'json' }));
    for (const replay of [rewritten, json([old.shortId, ...HOME])])
      expect(shapeOf(replay)).toEqual(expect.arrayContaining([...new Set(shapeOf(old))]));
  });

  test('has its links, in a page drawn from it and in one drawn from its thread', async () => {
    const anchors = Object.entries(sample('anchors.json')[old.shortId]);
    expect(anchors.length).toBeGreaterThan(2);
    for (const html of [await renderThread(old), exported([old.shortId, ...HOME], 'html')])
      for (const [id, label] of anchors) {
        expect(html).toContain(`id="${id}"`);
        if (label) expect(labelAt(html, id), id).toBe(label);
      }
  });
});

test('a rule file with every key still masks and strips the same texts', () => {
  const rules = ['--rules', path.join(SAMPLES, 'rules.json')];
  const [old, replay] = [sample('ruled.json'), json([BUGFIX, ...HOME, ...rules], { env: { SAMPLE_WORD: 'invoice' } })];
  const said = (each) => ['prompt', 'reply', 'reasoning'].map((kind) => textsOf(ownItems(each), kind));
  const done = (each) => callsIn(ownItems(each)).map(({ input, files }) => ({ input, files }));
  expect(replay.thread.cwd).toBe('/code');
  expect(said(replay)).toEqual(said(old));
  expect(done(replay)).toMatchObject(done(old));
  expect(replay.redaction.stripped).toEqual(old.redaction.stripped);
});
