// What is removed does not come back through a title, a summary, a quotation or a related thread.

import { renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { everything, expectRefusal, exported, ok, run, scratch, write } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { CHILD, deleteRollout, withForks, withSubAgent } from '../support/relatives.js';
import { command, event, home, ID, idOf, reply, rollout, thread, tool, turn } from '../support/rollouts.js';
import { rolledBack } from '../support/steps.js';

const REFUND = 'Work out what we owe Quillon';
const LEDGER = 'Quillon is owed 4,210 for the late March delivery';
const NAME = /quillon/i;

function wholeHome(folder, user = newUser()) {
  const output = scratch();
  ok(['export', '--all', '--children', '--codex-home', folder, '-o', `${output}/`], user);
  return everything(output);
}

test.each([
  ['an undone prompt', [turn(REFUND), rolledBack(), turn('Work out what we owe')], [], ['--include', 'undone']],
  ['a later turn that is left out', [turn('Hello'), turn(REFUND), turn('Thanks')], ['--turns', '1,3'], []],
])('a stored name goes with %s, from the page and its file’s name', (_, turns, removing, keeping) => {
  const folder = home({ [ID]: rollout(turns) });
  const named = { id: ID, thread_name: 'Quillon refund plan', updated_at: '2026-01-01T00:00:00Z' };
  write(path.join(folder, 'session_index.jsonl'), `${JSON.stringify(named)}\n`);
  const written = (flags) => everything(ok([ID, '--codex-home', folder, ...flags]).cwd);
  expect(written(keeping)).toContain('Quillon refund plan');
  expect(written(removing)).not.toMatch(NAME);
});

test('publish drops an MCP result from a compaction summary too', () => {
  const found = tool('mcp__crm__find', {}, JSON.stringify([{ type: 'text', text: LEDGER }]));
  const summary = [{ type: 'compacted', payload: { message: `The CRM says: ${LEDGER}.` } }, event('context_compacted')];
  const args = [thread(turn('Go', found, summary)), '--include', 'context'];
  expect(exported(args, 'json')).toContain('The CRM says');
  expect(exported([...args, '--preset', 'publish'], 'json')).not.toMatch(NAME);
});

test.each([
  ['publish', tool('mcp__crm__find', {}, JSON.stringify([{ type: 'text', text: LEDGER }]))],
  ['conversation', command('./ledger', LEDGER)],
])('what %s drops also leaves the prompt of an approval reviewer, though nothing was saved', (preset, step) => {
  const request = `>>> TRANSCRIPT START\n[2] tool result: ${LEDGER}\n>>> TRANSCRIPT END\nReviewed Codex session id: ${ID}\n`;
  const folder = home({
    [ID]: rollout([turn('Go', step)]),
    [CHILD]: rollout([turn(request, reply('Allowed.'))], { id: CHILD, source: { subagent: { other: 'guardian' } } }),
  });
  const args = [CHILD, '--codex-home', folder];
  expect(exported(args, 'json')).toMatch(NAME);
  expect(exported([...args, '--preset', preset], 'json')).not.toMatch(NAME);
});

test.each([
  'cat ~/.codex/memories/MEMORY.md',
  'tail -n 5 ~/.codex/history.jsonl',
  'rg refund /home/odile/.codex/sessions',
  'threadreel search refund',
])('what `%s` prints is about other threads, and ships only as context', (line) => {
  const file = thread(turn('Go', command(line, LEDGER), command('make', 'zzkept')));
  const text = exported([file], 'json');
  expect(text).not.toMatch(NAME);
  expect(text).toContain('zzkept');
  expect(exported([file, '--include', 'context'], 'json')).toContain(LEDGER);
});

test('an answer’s quotation of a removed output goes, and the rest of it stays', () => {
  const file = thread(turn('Go', command('./ledger', `${LEDGER}\n`), reply(`It printed:\n\n> ${LEDGER}`)));
  const rules = write(path.join(scratch(), 'rules.json'), '{"strip":[{"what":"output","command":"./ledger"}]}');
  const text = exported([file, '--rules', rules], 'json');
  expect(text).not.toMatch(NAME);
  expect(text).toContain('It printed');
});

test('a saved mask reaches the helper that names the thread for the IDE', () => {
  const request =
    'You are a helpful assistant. You will be presented with a user prompt, and your job is to provide a short ' +
    `title for a task that will be created from that prompt.\n\nUser prompt:\n${REFUND}`;
  const [user, originator] = [newUser(), 'codex_vscode'];
  const folder = home({
    [ID]: rollout([turn(REFUND)], { originator, source: 'vscode' }),
    [idOf(2)]: rollout([turn(request, reply('Quillon refund'))], { id: idOf(2), originator, source: 'exec' }),
  });
  ok([ID, '--codex-home', folder, '--save', '--mask', 'Quillon'], user);
  const text = exported([idOf(2), '--codex-home', folder], 'json', user);
  expect(text).toContain('refund');
  expect(text).not.toMatch(NAME);
});

test('a password that is found in a parent is masked in its sub-agent’s replay and in that file’s name', () => {
  const steps = [command('cat .env', 'DB_PASSWORD=pear-tree47\n')];
  const text = wholeHome(withSubAgent({ steps, task: 'Open it with pear-tree47 and count', answer: 'Twelve rows.' }));
  expect(text).toMatch(/^[\w-]*open-it-with.*\.html$/m);
  expect(text).not.toContain('tree47');
});

describe('what was removed in a sub-agent', () => {
  test.each([
    ['its answer', ['--strip', 'replies'], { task: 'Find the largest refund', answer: LEDGER }],
    ['its task', ['--strip', 'prompts'], { task: REFUND, answer: 'Twelve rows.' }],
    ['a word', ['--mask', 'Quillon'], { task: 'Find the largest refund', answer: LEDGER }],
  ])('leaves its parent, also once its rollout is deleted: %s', (_, flags, family) => {
    const [user, folder] = [newUser(), withSubAgent(family)];
    const parent = () => exported([ID, '--codex-home', folder], 'json', user);
    expect(parent()).toMatch(NAME);
    ok([CHILD, '--codex-home', folder, '--save', ...flags], user);
    expect(parent()).not.toMatch(NAME);
    deleteRollout(folder, CHILD);
    expect(parent()).not.toMatch(NAME);
  });
});

test('a mask holds in the fork of a fork after the fork between is deleted', () => {
  const [user, { ids, folder }] = [newUser(), withForks([REFUND], 'Go on', 'Finish')];
  ok([ids[0], '--codex-home', folder, '--save', '--mask', 'Quillon'], user);
  deleteRollout(folder, ids[1]);
  expect(exported([ids[2], '--codex-home', folder], 'json', user)).toContain('what we owe [masked-1]');
});

test('a dangling link to the configuration stops the export', () => {
  const [user, file] = [newUser(), thread(turn(REFUND))];
  const config = path.join(user.env.XDG_CONFIG_HOME, 'threadreel');
  ok([file, '--save', '--mask', 'Quillon'], user);
  renameSync(config, `${config}-moved`);
  symlinkSync(`${config}-gone`, config);
  expectRefusal(run([file], user), 1, /link/);
});
