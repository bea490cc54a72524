// What release 0.2.0 stored must keep its meaning. The samples are its own output, so never write them anew.

import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderThread } from '../dist/index.js';
import { Library } from '../src/library/library.js';
import { open } from '../src/pipeline/open.js';
import { publish } from '../src/pipeline/publish.js';
import { redact } from '../src/pipeline/redact.js';
import { loadPolicy } from '../src/policy/rules/load.js';
import { BUGFIX, DEMO, json, ok, ROOT, read, scratch } from './support/cli.js';
import { pageText } from './support/model.js';

const SAMPLES = path.join(ROOT, 'fixtures/0.2.0');
const sample = (name) => JSON.parse(read(SAMPLES, name));

function copyOf(name) {
  const folder = scratch();
  cpSync(path.join(SAMPLES, name), folder, { recursive: true });
  return folder;
}

const asItsUser = () => ({ env: { XDG_CONFIG_HOME: copyOf('config') } });

/** A line that repeats a removed output now goes with it. */
function sameOrStripped(diff) {
  const literal = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = diff.split('\n').map((line) => `(?:${literal(line)}|[-+ ] *\\[lines stripped\\])`);
  return new RegExp(`^${lines.join('\n')}$`);
}

test('saved edits remove what they removed', () => {
  const replay = json([BUGFIX, '--codex-home', DEMO], asItsUser());
  const { redaction, ...old } = JSON.parse(read(SAMPLES, 'exports/edited.json'), (key, value) =>
    key === 'diff' ? expect.stringMatching(sameOrStripped(value)) : value,
  );
  expect(replay).toMatchObject(old);
  expect(replay.redaction).toMatchObject({ stripped: redaction.stripped, leftOut: redaction.leftOut });
  expect(JSON.stringify(replay)).not.toMatch(/coupon|How many past orders/i);
});

test('a site keeps its choices when it is run again without flags', () => {
  const folder = copyOf('site');
  const { stderr } = ok(['site', 'Add gift cards to checkout', '--codex-home', DEMO, '-o', folder], asItsUser());
  expect(stderr).toContain('turns 4-7 left out; 2 masks; reasoning stripped');
  expect(readdirSync(folder)).toEqual(readdirSync(path.join(SAMPLES, 'site')));
  for (const name of readdirSync(folder)) expect(read(folder, name), name).not.toMatch(/voucher|balance/i);
  const page = pageText(read(folder, 'thread-814c0e00.html'));
  for (const words of ['Start here', 'Turns 4 to 7 are left out', '[reasoning stripped]'])
    expect(page).toContain(words);
  expect(read(folder, 'index.html')).toContain('<title>Shop</title>');
});

describe.each([
  ['bugfix', 'Checkout is a cent short', ['`src/cart.js` +2 −7', '✓ `node scripts/test.js` passed']],
  ['edited', 'The fix holds.', ['### A rounding fault', '2 of 3 turns', '✓ `node scripts/test.js` passed']],
  ['outline', '[prompt stripped]', ['### Codex thread', '3 turns']],
])('the export %s.json', (name, words, facts) => {
  const old = () => sample(`exports/${name}.json`);

  test('opens as a page, as Markdown and as a summary', async () => {
    expect(pageText(await renderThread(old()))).toContain(words);
    expect((await renderThread(old(), { format: 'markdown' })).replaceAll('\\', '')).toContain(words);
    const summary = await renderThread(old(), { format: 'summary' });
    for (const fact of facts) expect(summary).toContain(fact);
  });

  test('keeps every value when it is written again', async () => {
    expect(JSON.parse(await renderThread(old(), { format: 'json' }))).toMatchObject(old());
  });
});

/** The key of each step that has an id on the page, and null for an id that stands for a group. */
async function keysById(home, id) {
  const stored = await new Library({ codexHome: path.join(ROOT, home) }).find(id, true);
  const options = { maxBytes: Number.POSITIVE_INFINITY };
  const proof = await redact(open([stored], options), { policy: await loadPolicy({}), forEditor: true });
  const { pieces } = await publish(proof, 'html', options);
  const tags = pieces.join('').match(/<[^<>]* id="step-[^<>]*>/g);
  return Object.fromEntries(
    tags.map((tag) => [/ id="([^"]*)"/.exec(tag)[1], / data-key="([^"]*)"/.exec(tag)?.[1] ?? null]),
  );
}

const THREADS = Object.entries(sample('steps.json')).flatMap(([home, threads]) =>
  Object.entries(threads).map(([id, steps]) => [home, id, steps]),
);

test.each(THREADS)('in %s, every step of %s keeps its id and its key', async (home, id, steps) => {
  expect(await keysById(home, id)).toMatchObject(steps);
});
