import { describe, expect, test } from 'vitest';
import { CLUE_ROWS, type ClueRow, wordsOf } from '../../src/review/suspects/clues.js';
import { exported, ok } from '../support/cli.js';
import { command, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const foundBy = (row: ClueRow, text: string): string[] => [...wordsOf(row, text)].filter(row.accepts);
const suspectsOf = (file, ...flags) => JSON.parse(ok(['review', file, '--json', ...flags]).stdout).suspects;
const namesIn = (file, ...flags) => suspectsOf(file, ...flags).map(({ text }) => text);

describe.each(CLUE_ROWS)('the clue "$why"', (row) => {
  test('finds what its example marks', () => {
    expect(foundBy(row, row.example.replace(/[«»]/g, ''))).toEqual([/«(.+)»/.exec(row.example)?.[1]]);
  });

  test('leaves its counter-example', () => {
    expect(foundBy(row, row.counterExample)).toEqual([]);
  });
});

test.each([
  ['今日は 鈴木 様に返信して', '鈴木'],
  ['Okafor さんに確認して', 'Okafor'],
  ['問い合わせ元：ハーバーライン 鈴木 様', 'ハーバーライン'],
  ['请把报表发给王经理', '王经理'],
  ['김민준님께 보내 주세요', '김민준'],
  ['fix https://desk.harbourline.co.uk/issues/41', 'harbourline.co.uk'],
  ['```json\n{"title": "Chat", "text": "09:12\\nOkafor,\\n\\nDana\\nIt fails"}\n```', 'Okafor, Dana'],
])('the prompt %j makes %s a suspect', (prompt, name) => {
  expect(namesIn(thread(turn(prompt)))).toContain(name);
});

describe('in a thread about a client, full of public products', () => {
  const products = ['Zorvex', 'Quillax', 'Brantor', 'Velmira', 'Tosquin', 'Ombrix', 'Kelvara', 'Drunmor'];
  const talk = `It works with ${products.join(' and ')}. `.repeat(40);
  const turns = [
    turn(`Ask Dana Okafor why the invoice for Brindlewick Ltd is wrong. ${talk}`, reply(talk)),
    turn('Go on', command('cat rates.ts', 'class HarbourlineRates {}\n'), reply('I fixed harbourline-rates.')),
  ];
  const file = () => saved(rollout(turns, { git: { repository_url: 'git@github.com:harbourline/harbourline.git' } }));

  test('the company, the client and the colleague come first, and few guesses follow', () => {
    const names = namesIn(file());
    expect(names.slice(0, 3).sort()).toEqual(['Brindlewick', 'Dana Okafor', 'harbourline']);
    expect(names.slice(3)).toHaveLength(5);
  });

  test('one suspect counts all its spellings, and gives its reason', () => {
    const company = suspectsOf(file()).find(({ text }) => text === 'harbourline');
    expect(company).toMatchObject({ count: 2, turns: [2] });
  });

  test('the flag that review prints removes the suspect', () => {
    const [, name] = /--mask '(harbour.+)'/.exec(ok(['review', file()]).stdout);
    expect(exported([file()], 'json')).toMatch(/harbourline/i);
    expect(exported([file(), '--mask', name], 'json')).not.toMatch(/harbourline/i);
    expect(namesIn(file(), '--mask', name)).not.toContain(name);
  });

  test('the receipt counts them', () => {
    expect(ok([file()]).stderr).toMatch(/8 suspects may be private.*threadreel edit/);
  });

  test('a name that is not exported is no suspect', () => {
    expect(namesIn(file(), '--turns', '2')).toEqual(['harbourline']);
  });
});

test('a part of a name is listed only if it also stands alone', () => {
  expect(namesIn(thread(turn('Please ask Dana Okafor')))).toEqual(['Dana Okafor']);
  expect(namesIn(thread(turn('Please ask Dana Okafor, and then ask Dana Okafor again. Dr. Okafor knows.')))).toEqual([
    'Dana Okafor',
    'Okafor',
  ]);
});

test('a surname in the login is masked, and so is no suspect', () => {
  const file = saved(rollout([turn('Is okafor in the list?')], { cwd: '/home/d-okafor/shop' }));
  expect(exported([file], 'json')).not.toContain('okafor');
  expect(suspectsOf(file)).toEqual([]);
});

test.each([
  ['words of another language', 'Varje modell skriver loggar, och Loggar visas. Flera loggar finns. '],
  ['well-known hosts', 'See https://teams.cloud.microsoft/ and https://developer.chrome.com/docs today. '],
  ['a folder that nobody named', 'Make a new project here. '],
])('%s give no suspect', (_, sentence) => {
  const turns = [turn(sentence.repeat(20), reply(sentence.repeat(20)))];
  expect(namesIn(saved(rollout(turns, { cwd: '/home/odile/New project' })))).toEqual([]);
});
