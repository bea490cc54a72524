import path from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { BUGFIX, DEMO, expectRefusal, exported, ok, ROOT, read, run, scratch, write } from '../support/cli.js';
import { command, home, ID, patch, reply, rollout, saved, thread, turn } from '../support/rollouts.js';

const FILE = thread(
  turn(
    'Ship Bluebird for ACME-12',
    command('cd infra && kubectl get pods', 'zzpods'),
    command('ls', 'zzfiles /home/odile/clients/acme/a.txt'),
    reply('Mail help@acme.com or kim@acme.com'),
  ),
  turn('zzsecond', patch('billing/tax.js', '+zztax'), patch('ui/app.js', '+zzapp'), reply('saffron')),
);
const ruleFile = (rules) =>
  write(path.join(scratch(), 'rules.json'), typeof rules === 'string' ? rules : JSON.stringify(rules));
const fitsSchema = new Ajv({ strict: false }).compile(JSON.parse(read(ROOT, 'examples/rules/rules.schema.json')));

test('each kind of rule does its job', () => {
  const rules = {
    format: 1,
    paths: [{ from: '~/clients/acme', to: '/client' }],
    mask: [{ text: 'bluebird', as: 'codename' }, { pattern: 'ACME-\\d+' }, { env: 'SPICE' }],
    allow: [{ text: 'help@acme.com' }],
    strip: [
      { what: 'output', command: 'kubectl *' },
      { what: 'prompt', turns: '2' },
      { what: 'patch', path: 'billing/**' },
    ],
  };
  const { stdout, stderr } = ok([FILE, '--rules', ruleFile(rules), '--format', 'json', '-o', '-'], {
    env: { SPICE: 'saffron' },
  });
  for (const kept of [
    'Ship [codename-1] for [masked-1]',
    'zzfiles /client/a.txt',
    'help@acme.com or [email-1]',
    'zzapp',
  ])
    expect(stdout).toContain(kept);
  expect(stdout).not.toMatch(/zzpods|zzsecond|zztax|saffron/);
  expect(stderr).not.toContain('matched nothing');
  expect(fitsSchema(rules)).toBe(true);
});

test('a rule that matches nothing is a warning that does not repeat its text', () => {
  const { stderr } = ok([FILE, '--mask', 'Nightjar']);
  expect(stderr).toContain('--mask number 1 matched nothing');
  expect(stderr).not.toContain('Nightjar');
});

test('the user’s file applies to every export, and a project’s file can only tighten', () => {
  const [config, cwd] = [scratch(), scratch()];
  write(path.join(config, 'threadreel/rules.json'), JSON.stringify({ mask: [{ text: 'Bluebird' }] }));
  write(
    path.join(cwd, '.threadreel.json'),
    JSON.stringify({ extends: 'none', allow: [{ text: 'kim@acme.com' }], mask: [{ text: 'saffron' }] }),
  );
  expect(exported([FILE], 'json', { cwd, env: { XDG_CONFIG_HOME: config } })).not.toMatch(/Bluebird|saffron|kim@/);
});

test.each([
  [{ masks: [] }, /masks is not a known key; use format, extends/],
  [{ mask: [{ text: 'a', pattern: 'b' }] }, /mask\[0\] needs exactly one of/],
  [{ mask: [{ text: ' ' }] }, /mask\[0\]\.text must not be empty/],
  [{ paths: [{ from: '/', to: '/a' }] }, /paths\[0\]\.from must name a folder/],
  [{ strip: [{ what: 'prompt', turns: 0 }] }, /turns must count from 1/],
  [{ strip: [{ what: 'prompt', turns: 'last' }] }, /turns must count from 1/],
  [{ format: 2 }, /format must be 1/],
  [{ strip: [{ what: 'outputs' }] }, /strip\[0\]\.what must be one of/],
  [{ strip: [{ what: 'prompt', command: 'ls' }] }, /goes only with/],
  [{ paths: [{ from: '/a' }] }, /paths\[0\]\.to is missing/],
])('%j is refused, by the CLI and by the schema', (rules, message) => {
  const file = ruleFile(rules);
  const result = run([FILE, '--rules', file]);
  expectRefusal(result, 1, message);
  expect(result.stderr).toContain(file);
  expect(fitsSchema(rules)).toBe(false);
});

test.each([
  ['{"mask": [{"text": "a"},]}', /not valid JSON/],
  ['{"mask": [], "mask": []}', /stands twice/],
  ['{"mask": [{"pattern": "(?=a)b"}]}', /not an RE2 pattern/],
  ['{"mask": [{"env": "NOT_SET_ANYWHERE"}]}', /which is not set/],
])('%s is refused', (source, message) => {
  expectRefusal(run([FILE, '--rules', ruleFile(source)]), 1, message);
});

test('a pattern that would backtrack for ever finishes', () => {
  const file = thread(turn('Go', command('yes', `${'a'.repeat(5000)}! aab`)));
  expect(exported([file, '--rules', ruleFile({ mask: [{ pattern: '(a+)+b' }] })], 'json')).toContain('! [masked-1]');
});

test.each([
  ['client-work.json', '[order-1]'],
  ['blog.json', '[patch stripped]'],
])('the example %s fits the schema and works', (name, effect) => {
  const file = path.join(ROOT, 'examples/rules', name);
  expect(fitsSchema(JSON.parse(read(file)))).toBe(true);
  expect(exported([BUGFIX, '--codex-home', DEMO, '--rules', file], 'json')).toContain(effect);
});

test('the strictest file sets the preset, and no flag goes below it', () => {
  const presetOf = (...flags) => JSON.parse(exported([FILE, ...flags], 'json')).redaction.preset;
  const both = ['--rules', ruleFile({ extends: 'outline' }), '--rules', ruleFile({ extends: 'share' })];
  expect([presetOf(...both), presetOf(...both, '--preset', 'share')]).toEqual(['outline', 'outline']);
});

test('a path may be written as the replay shows it', () => {
  const rules = ruleFile({ strip: [{ what: 'patch', path: '/project/billing/**' }] });
  expect(exported([FILE, '--rules', rules], 'json')).not.toContain('zztax');
});

test('a project’s file applies to the threads that ran in it, from wherever they are exported', () => {
  const project = scratch();
  write(path.join(project, '.threadreel.json'), JSON.stringify({ mask: [{ text: 'saffron' }] }));
  write(path.join(project, 'vendor/.git'), '');
  const ranIn = (folder) => [saved(rollout([turn('Go', reply('saffron'))], { cwd: path.join(project, folder) }))];
  expect(exported(ranIn('src/since-deleted'), 'json')).not.toContain('saffron');
  expect(exported(ranIn('vendor/of-another-repository'), 'json')).toContain('saffron');
});

test('a thread’s stored name goes with its first prompt, and a title of the author’s stays', () => {
  const folder = home({ [ID]: rollout([turn('Bill our client', reply('Done')), turn('Tidy up', reply('Done'))]) });
  write(path.join(folder, 'session_index.jsonl'), JSON.stringify({ id: ID, thread_name: 'Invoice for Bluebird' }));
  const titleWithout = (turns, ...flags) => {
    const rules = ruleFile({ strip: [{ what: 'prompt', turns }] });
    return JSON.parse(exported([ID, '--codex-home', folder, '--rules', rules, ...flags], 'json')).thread.title;
  };
  expect(titleWithout(1)).toBe('Tidy up');
  expect(titleWithout(2)).toBe('Invoice for Bluebird');
  expect(titleWithout(1, '--title', 'Billing')).toBe('Billing');
});
