// A preset, a flag or a rule does all that its name says.

import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { everything, exported, ok, read, scratch, write } from '../support/cli.js';
import { newUser } from '../support/editor.js';
import { CHILD, spawned } from '../support/relatives.js';
import { command, rollout, saved, thread, tool, turn } from '../support/rollouts.js';
import { commandIn, script } from '../support/steps.js';

const SOURCE = 'const rate = zzhidden;\n';
const ruleFile = (rules) => write(path.join(scratch(), 'rules.json'), JSON.stringify(rules));

function expectGone(word, steps, flags, header?) {
  const file = saved(rollout([turn('Go', ...steps, command('make', 'zzkept'))], header));
  expect(exported([file], 'json')).toContain(word);
  const text = exported([file, ...flags], 'json');
  expect(text).not.toContain(word);
  expect(text).toContain('zzkept');
}

test.each([
  ['a new branch', 'quillon', [command('git checkout -b fix/quillon', "Switched to a new branch 'fix/quillon'\n")]],
  ['a branch of one word', 'quillon', [command('git status', 'On branch quillon\n')], { git: { branch: 'quillon' } }],
  ['a query in a log', 'quillon', [command('tail -n 1 access.log', 'GET /find?customer=quillon HTTP/1.1\n')]],
  ['the id of a lost sub-agent', CHILD, [spawned('Count'), tool('wait_agent', { ids: [CHILD] }, '{"timed_out":true}')]],
  [
    'an MCP result that one script stores and the next prints',
    'zzhidden',
    [script('store("found", await tools.mcp__crm__find({}));', []), script('text(load("found"));', ['zzhidden'])],
  ],
])('publish hides %s', (_, word, steps, header) => expectGone(word, steps, ['--preset', 'publish'], header));

test.each([
  ['reads', 'a read in a container', command('docker exec web cat src/rates.ts', SOURCE)],
  ['reads', 'a read over SSH', command('ssh build cat src/rates.ts', SOURCE)],
  ['reads,patches', 'a file that a here-document writes', command(`cat > src/rates.ts <<'EOF'\n${SOURCE}EOF`)],
])('--strip %s covers %s', (kinds, _, step) => expectGone('zzhidden', [step], ['--strip', kinds]));

test('a path rule covers a file that is read from within its folder', () => {
  const rules = ruleFile({ strip: [{ what: 'read', path: 'billing/**' }] });
  expectGone('zzhidden', [commandIn('/home/odile/work/shop/billing', 'cat rates.ts', SOURCE)], ['--rules', rules]);
});

test('the rule that review offers covers the whole of a folder whose name has an escaped space', () => {
  const file = thread(turn('Go', command('ls ~/Documents/Quillon\\ Bakery/2026')));
  const { doubtful } = JSON.parse(ok(['review', file, '--json']).stdout);
  const paths = doubtful.filter(({ kind }) => kind === 'path').flatMap(({ remedy }) => JSON.parse(`{${remedy}}`).paths);
  expect(exported([file, '--rules', ruleFile({ paths })], 'json')).not.toMatch(/Quillon|Bakery/);
});

test('--save keeps the rules of a file that is named with it', () => {
  const [user, file] = [newUser(), thread(turn('Call Quillon'))];
  ok([file, '--save', '--rules', ruleFile({ mask: [{ text: 'Quillon' }] })], user);
  expect(exported([file], 'json', user)).toContain('Call [masked-1]');
});

test('--preset publish does not loosen the user’s stricter rule file', () => {
  const user = newUser();
  write(path.join(user.env.XDG_CONFIG_HOME, 'threadreel/rules.json'), '{"extends":"conversation"}');
  const file = thread(turn('Go', command('./ledger', 'zzhidden')));
  expect(exported([file, '--preset', 'publish'], 'json', user)).not.toContain('zzhidden');
});

test('a file that is named like a summary is one', () => {
  const file = thread(turn('Go', command('./ledger', 'zzhidden')));
  expect(read(ok([file, '-o', 'pr.summary.md']).lines[0])).toBe(exported([file], 'summary'));
});

test('a failure that was resolved stays so without its commands', () => {
  const file = thread(turn('Go', command('npm test', '1 failing\n', 1), command('npm test', 'ok\n')));
  expect(exported([file, '--strip', 'commands'], 'summary')).not.toMatch(/[1-9] unresolved/);
});

test('a report has what failed, and no source code, MCP result, branch or private address', () => {
  const steps = [
    command('cat src/rates.ts', SOURCE),
    tool('mcp__crm__find', {}, 'zzcustomer'),
    command('git status', 'On branch fix/quillon\n'),
    command('make deploy', 'zzstuck: no answer from 10.4.17.23', 2),
  ];
  const text = everything(ok(['report', thread(turn('Go', ...steps))]).cwd);
  expect(text).toContain('zzstuck');
  expect(text).not.toMatch(/zzhidden|zzcustomer|quillon|10\.4\.17/);
});

describe('the default preset', () => {
  const remote = (repository_url) => ({ git: { repository_url } });
  const ran = (line, output = '') => turn('Go', command(line, output));

  test.each([
    {
      what: 'a password of letters alone, wherever it recurs',
      said: turn('Go', command('cat .env', 'DB_PASSWORD=vorimatuke\n'), command('./unlock vorimatuke')),
      gone: /vorimatuke/,
    },
    {
      what: 'what PowerShell pipes into a store of secrets',
      said: ran('"7a2e1d0c8b6f5e4d3c2b1a09f8e7d6c5" | npx wrangler secret put CRON_SECRET'),
      gone: /7a2e1d0c/,
    },
    {
      what: 'a key in capitals that code falls back on',
      said: ran('cat config.ts', "apiKey: process.env.HOOK_API_KEY || 'PEARTREE_OPEN_SESAME',\n"),
      gone: /PEARTREE/,
      kept: 'HOOK_API_KEY',
    },
    {
      what: 'the surname that the login spells',
      said: turn('The export shows "Marchand, Odile (you)" twice.'),
      header: { cwd: '/home/o-marchand/shop' },
      gone: /Marchand/,
    },
    {
      what: 'the remote’s account in a sentence',
      said: turn('I want to log into GitHub as TernQ6 from here.'),
      header: remote('https://github.com/TernQ6/shop.git'),
      gone: /TernQ6/,
    },
    {
      what: 'that account in the addresses of other services',
      said: ran(
        'cat links',
        'https://raw.githubusercontent.com/ternqueen/dots/main/a.sh\nhttps://a.ternqueen.workers.dev',
      ),
      header: remote('git@github.com:ternqueen/shop.git'),
      gone: /ternqueen/,
    },
    {
      what: 'the other hosts of a private git server’s company',
      said: ran('curl -s https://api-dev.ternworks.site/health'),
      header: remote('git@gitlab.ternworks.site:web/shop.git'),
      gone: /ternworks/,
    },
    {
      what: 'the customer’s part of a service’s host',
      said: ran('cat links', 'https://ternworks.atlassian.net/browse/A-12\nhttps://wzmxkqplrtnvbdsaehcj.supabase.co'),
      gone: /ternworks|wzmxkq/,
    },
    {
      what: 'the authors in any format of git log',
      said: ran(
        'git log --format="%h %an %s"',
        '4be71d0 Irene Valloren Round each line\n9c01e22 Kenji Darumo Add rates',
      ),
      gone: /Valloren|Darumo/,
      kept: 'each line',
    },
    {
      what: 'a login by its field',
      said: ran('curl -s localhost:3000/me', '{"id":7,"username":"ivalloren82","role":"baker"}'),
      gone: /ivalloren/,
      kept: 'baker',
    },
    {
      what: 'a name in the row of an email address',
      said: ran(
        'psql',
        ' id |      name      |    email\n----+----------------+------\n 17 | Irene Valloren | iv82@fernpost.net',
      ),
      gone: /Valloren/,
    },
    {
      what: 'a bank account and its holder',
      said: ran('./payee', '{"bankAccountName":"IRENE VALLOREN","bankAccountNo":"58610024419","currency":"EUR"}'),
      gone: /VALLOREN|58610024419/,
      kept: 'EUR',
    },
    {
      what: 'a phone’s serial number',
      said: ran('adb devices', 'List of devices attached\nR5CT52XK7QN\tdevice\n'),
      gone: /R5CT52XK7QN/,
    },
  ])('masks $what', ({ said, header, gone, kept = '' }) => {
    const text = exported([saved(rollout([said], header))], 'json');
    expect(text).not.toMatch(gone);
    expect(text).toContain(kept);
  });

  test('leaves a class that a migration tool names after its time', () => {
    const line = 'export class UpgradeV21b1774502318846 implements MigrationInterface {';
    expect(exported([thread(ran('cat src/migrations/rates.ts', line))], 'json')).toContain(line);
  });
});
