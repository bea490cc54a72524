// The shapes of Claude Code's transcripts, and what they hold that must not be published.

import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { listThreads, loadThread } from '../../dist/index.js';
import {
  asks,
  assistant,
  bash,
  CWD,
  claudeHome,
  numbered,
  projectIn,
  result,
  says,
  thinks,
  transcript,
  user,
  uses,
} from '../support/claude.js';
import { scratch, write } from '../support/cli.js';
import { mixed } from '../support/fakes.js';
import { callsIn, ownItems, textsOf } from '../support/model.js';
import { ID, idOf } from '../support/rollouts.js';

const ALL = { preset: 'none', include: ['context', 'undone', 'images'] };
const homeOf = (records, files = {}) => claudeHome({ [`${ID}.jsonl`]: transcript(records), ...files });
const load = (records, files = {}, options: object = ALL) =>
  loadThread(ID, { claudeHome: homeOf(records, files), ...options });
const callsAfter = async (steps, files?) => callsIn(ownItems(await load([user('Go'), ...steps], files)));
const published = async (steps, options = {}) => JSON.stringify(await load([user('Go'), ...steps], {}, options));
const outline = ({ turns }) => turns.map(({ origin, items }) => `${origin}: ${textsOf(items, 'prompt').join(' + ')}`);
const codesOf = ({ notes }) => notes.map(({ code }) => code);

describe('the parent chain', () => {
  test('parallel calls hang off it, and each gets its own result', async () => {
    const calls = await callsAfter([
      asks('one', 'Bash', { command: 'first' }, { uuid: 'a' }),
      asks('two', 'Bash', { command: 'second' }, { uuid: 'b' }),
      result('two', 'of second', { parentUuid: 'b' }),
      result('one', 'of first', { parentUuid: 'a' }),
      says('Done'),
    ]);
    expect(calls.map(({ input, output }) => `${input} ${output}`)).toEqual(['first of first', 'second of second']);
  });

  const REWOUND = [
    user('One'),
    says('A', { uuid: 'a' }),
    user('zzundone'),
    says('zzundone'),
    user('Two', { parentUuid: 'a' }),
    says('B'),
  ];

  test('a rewind undoes the branch that it left, which is published only on request', async () => {
    const replay = await load(REWOUND);
    expect([outline(replay), codesOf(replay)]).toEqual([['own: One', 'undone: zzundone', 'own: Two'], []]);
    expect(JSON.stringify(await load(REWOUND, {}, {}))).not.toContain('zzundone');
  });

  test('a second root is undone, with a note', async () => {
    const replay = await load([user('Old'), says('A'), user('New', { parentUuid: null }), says('B')]);
    expect([outline(replay), codesOf(replay)]).toEqual([['undone: Old', 'own: New'], ['doubtful-turn']]);
  });

  test.each([
    ['a missing parent', [user('One'), says('A'), user('Two', { parentUuid: 'gone' }), says('B')]],
    ['a cycle', [user('One', { parentUuid: 'r3' }), says('A'), user('Two'), says('B')]],
    ['progress records', [user('One'), { type: 'progress' }, says('A'), { type: 'progress' }, user('Two'), says('B')]],
    [
      'a clock that steps back',
      [user('One'), says('A'), user('Two', { timestamp: '2020-01-01T00:00:00Z' }), says('B')],
    ],
    [
      'a parent that is written later',
      [
        user('One'),
        user('Two', { parentUuid: 'r2' }),
        says('A', { parentUuid: 'r0' }),
        says('B', { parentUuid: 'r1' }),
      ],
    ],
  ])('it leads through %s', async (_, records) => {
    expect(outline(await load(records))).toEqual(['own: One', 'own: Two']);
  });

  const boundary = (logicalParentUuid) => [
    { type: 'system', subtype: 'compact_boundary', parentUuid: null, logicalParentUuid },
    user('zzsummary', { isCompactSummary: true }),
  ];

  test.each([
    ['a boundary', boundary('r1')],
    ['a boundary whose parent is lost', boundary('gone')],
    ['the summary alone of 1.0', [user('zzsummary', { isCompactSummary: true, parentUuid: null })]],
  ])('a compaction by %s keeps the turns before it', async (_, compaction) => {
    const records = [user('One'), says('A'), compaction, user('Two'), says('B')];
    const replay = await load(records);
    expect(outline(replay)).toEqual(['own: One', 'own: Two']);
    expect(ownItems(replay).filter(({ kind }) => kind === 'compaction')).toMatchObject([{ summary: 'zzsummary' }]);
    expect(JSON.stringify(await load(records, {}, { ...ALL, strip: ['prompts'] }))).not.toContain('zzsummary');
  });
});

test('a summary that 1.0 does not mark is no prompt', async () => {
  const summary = user('This session is being continued from a previous conversation that ran out of context.');
  expect(outline(await load([user('One'), says('A'), summary, user('Two'), says('B')]))).toEqual([
    'own: One',
    'own: Two',
  ]);
});

describe('copies', () => {
  const COPY = idOf(2);
  const spent = (text) => assistant({ type: 'text', text }, { usage: { input_tokens: 5, output_tokens: 7 } });

  test.each([
    ['keep the old id', {}],
    ['take the new id', { sessionId: COPY }],
    ['name their source', { sessionId: COPY, forkedFrom: { sessionId: ID } }],
  ])('records that %s are inherited, and their tokens are not counted again', async (_, fields) => {
    const first = [user('One'), spent('A')];
    const more = [user('Two'), spent('B')].map((record) => ({ ...record, sessionId: COPY }));
    const copy = transcript([first.map((record) => ({ ...record, ...fields })), more]);
    const options = { claudeHome: homeOf(first, { [`${COPY}.jsonl`]: copy }) };
    const replay = await loadThread(COPY, options);
    expect([outline(replay), replay.usage.output]).toEqual([['inherited: One', 'own: Two'], 7]);
    expect(await listThreads(options)).toMatchObject([{ id: COPY, forkedFromId: ID }, { forkedFromId: undefined }]);
  });
});

describe('typed or injected', () => {
  const queue = (operation, content?) => ({ type: 'queue-operation', operation, content });
  const queued = (prompt, fields = {}) => ({
    type: 'attachment',
    attachment: { type: 'queued_command', prompt, commandMode: 'prompt', ...fields },
  });

  test.each([
    ['a queued prompt in an attachment', [queue('enqueue', 'More'), queue('remove'), queued('More')], ['Go + More']],
    ['a prompt that only the queue holds', [queue('enqueue', 'More'), queue('remove')], ['Go + More']],
    ['a queued prompt that opens a turn', [queue('enqueue', 'More'), queue('dequeue'), user('More')], ['Go', 'More']],
    ['a prompt that was taken back', [queue('enqueue', 'More'), queue('popAll')], ['Go']],
    ['a queued text of the client', [queued('More', { isMeta: true })], ['Go']],
    ['an expanded skill', [user('More', { isMeta: true })], ['Go']],
    ['a selection in the editor', [user('<ide_selection>x</ide_selection>\nMore')], ['Go', 'More']],
    ['XML that a person typed', [user('<cart>More</cart>')], ['Go', '<cart>More</cart>']],
    ['a notification', [user('<task-notification><task-id>x</task-id></task-notification>')], ['Go']],
    [
      'a command that the model answers',
      [user('<command-name>/review</command-name><command-args>7</command-args>'), user('Long', { isMeta: true })],
      ['Go', '/review 7'],
    ],
    [
      'a local command',
      [user('<command-name>/cost</command-name>'), user('<local-command-stdout>1</local-command-stdout>')],
      ['Go'],
    ],
  ])('%s', async (_, records, turns) => {
    const replay = await load([user('Go'), bash('ls'), records, says('Done')]);
    expect(outline(replay)).toEqual(turns.map((turn) => `own: ${turn}`));
  });

  test('an interruption ends the turn, and is no prompt', async () => {
    const { turns } = await load([user('Go'), says('A'), user('[Request interrupted by user]')]);
    expect(turns).toMatchObject([{ status: 'interrupted' }]);
  });

  test('a title of the person’s comes before a made one, and that before a summary in another file', async () => {
    const files = { [`${idOf(2)}.jsonl`]: transcript([{ type: 'summary', summary: 'Summed', leafUuid: 'r1' }]) };
    const titleWith = async (...records) => (await load([user('Go'), says('A'), records], files)).thread.title;
    const made = { type: 'ai-title', aiTitle: 'Made' };
    expect(await titleWith()).toBe('Summed');
    expect(await titleWith(made)).toBe('Made');
    expect(await titleWith({ type: 'custom-title', customTitle: 'Mine' }, made)).toBe('Mine');
  });
});

describe('sub-agents', () => {
  const WORK = [user('Find it'), bash('ls', 'zzchild'), says('Found')];
  const childFile = (records = WORK) => transcript(records, { isSidechain: true, prefix: 'c' });
  const delegated = (words = 'Found') =>
    uses('Task', { prompt: 'Find it' }, words, { toolUseResult: { agentId: 'a1', status: 'completed' } });
  const inline = [
    asks('task', 'Task', { prompt: 'Find it' }, { uuid: 'a' }),
    ...WORK.flat().map((record, index) => ({ ...record, isSidechain: true, ...(index ? {} : { parentUuid: null }) })),
    result('task', 'Found', { parentUuid: 'a' }),
  ];

  test.each([
    ['in a folder', delegated(), { [`${ID}/subagents/agent-a1.jsonl`]: childFile() }],
    ['beside the thread', delegated(), { 'agent-a1.jsonl': childFile() }],
    ['in the thread’s file', inline, {}],
  ])('one %s stands under its call, and is no thread of the list', async (_, records, files) => {
    const options = { claudeHome: homeOf([user('Go'), records, says('Done')], files) };
    const replay = await loadThread(ID, options);
    const [call, ...others] = callsIn(ownItems(replay));
    expect([outline(replay), replay.notes, others]).toEqual([['own: Go'], [], []]);
    expect(ownItems(call.thread)).toMatchObject([{ sender: 'agent' }, { output: 'zzchild' }, { text: 'Found' }]);
    expect(await listThreads(options)).toHaveLength(1);
    expect(JSON.stringify(await loadThread(ID, { ...options, strip: ['replies'] }))).not.toContain('Found');
  });

  test('a lost one gives a note, and housekeeping gives none', async () => {
    expect(codesOf(await load([user('Go'), delegated()]))).toEqual(['missing-child']);
    const files = {
      [`${ID}/subagents/agent-acompact-1.jsonl`]: childFile(),
      [`${ID}/subagents/agent-a2.jsonl`]: childFile([user('Warmup'), says('Ready')]),
    };
    expect(codesOf(await load([user('Go'), says('Done')], files))).toEqual([]);
  });

  test.each([
    ['its trailer', 'Pass agentId: 7 to it.\n  Then <usage> is set.\nagentId: a1 (to resume)\n<usage>1</usage>'],
    [
      'its frame',
      '  <tools-used>Bash</tools-used>\n[Subagent hand-back] The report follows:\n  Pass agentId: 7 to it.\n    Then <usage> is set.\nagentId: a1',
    ],
  ])('a report loses %s, and none of its own words', async (_, words) => {
    const [{ output }] = await callsAfter(delegated(words));
    expect(output).toBe('Pass agentId: 7 to it.\n  Then <usage> is set.');
  });
});

describe('results', () => {
  const spilledTo = (file) =>
    bash('make', `<persisted-output>\nOutput too large. Full output saved to: ${file}\n\nPreview\n</persisted-output>`);

  test('a spilled output is read from the thread’s own folder, wherever it was written', async () => {
    const [call] = await callsAfter(spilledTo('C:\\old\\b1.txt'), { [`${ID}/tool-results/b1.txt`]: 'All of it' });
    expect(call.output).toBe('All of it');
  });

  test('neither its path nor a link leads to another file, and the preview stays', async () => {
    const outside = write(path.join(scratch(), 'b1.txt'), 'zzoutside');
    const home = homeOf([user('Go'), spilledTo(outside), spilledTo('link.txt')], { [`${ID}/tool-results/x.txt`]: '' });
    symlinkSync(outside, path.join(projectIn(home), ID, 'tool-results/link.txt'));
    const calls = callsIn(ownItems(await loadThread(ID, { claudeHome: home })));
    expect(calls.map(({ output }) => output.includes('Preview'))).toEqual([true, true]);
  });

  test.each([
    ['Exit code 3\nNo', { status: 'failed', exitCode: 3, output: 'No' }],
    ['<tool_use_error>No such tool</tool_use_error>', { status: 'failed', output: 'No such tool' }],
    ["The user doesn't want to proceed with this tool use.", { status: 'denied' }],
    ['Permission to use Bash has been denied.', { status: 'denied' }],
    ['Sibling tool call errored', { status: 'aborted' }],
  ])('the error %j', async (words, outcome) => {
    expect(await callsAfter(uses('Bash', { command: 'make' }, words, { isError: true }))).toMatchObject([outcome]);
  });

  test('what a person said with a denial is a prompt', async () => {
    const words = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nzzsaid";
    const steps = uses('Bash', { command: 'make' }, words, { isError: true });
    expect(outline(await load([user('Go'), steps]))).toEqual(['own: Go + zzsaid']);
    expect(await published(steps, { strip: ['prompts'] })).not.toContain('zzsaid');
  });

  test('a background command ends with its notification, and a call without a result is unknown', async () => {
    const calls = await callsAfter([
      uses('Bash', { command: 'make' }, 'Started', { toolUseResult: { backgroundTaskId: 'b1' } }),
      user(
        '<task-notification><task-id>b1</task-id><status>failed</status><summary>exit code 2</summary></task-notification>',
      ),
      asks('last', 'Bash', { command: 'ls' }),
    ]);
    expect(calls).toMatchObject([{ status: 'failed', exitCode: 2 }, { status: 'unknown' }]);
  });

  test('a long run of blanks does not stall the reader', async () => {
    const blanks = `a${' '.repeat(150_000)}b`;
    const began = performance.now();
    await listThreads({ claudeHome: homeOf([user('Go'), bash('ls', blanks), uses('Task', {}, blanks)]), grep: 'Go' });
    expect(performance.now() - began).toBeLessThan(5000);
  });

  test('a response’s tokens count once, at their largest, with the cache in the input', async () => {
    const usage = { input_tokens: 10, cache_creation_input_tokens: 200, cache_read_input_tokens: 3000 };
    const parts = [1, 40, 0].map((output_tokens) =>
      assistant({ type: 'text', text: 'A' }, { id: 'same', usage: { ...usage, output_tokens } }),
    );
    expect((await load([user('Go'), parts])).usage).toMatchObject({
      input: 3210,
      cachedInput: 3000,
      cacheWrite: 200,
      output: 40,
    });
  });

  test('a record of an unknown type gives a note', async () => {
    expect(codesOf(await load([user('Go'), { type: 'hologram' }, says('A')]))).toEqual(['unknown-records']);
  });
});

describe('traps', () => {
  test('an edit shows its hunk with its tabs, and nothing else of the file', async () => {
    const toolUseResult = {
      originalFile: 'zzwhole\n\told\n',
      structuredPatch: [{ oldStart: 2, oldLines: 1, newStart: 2, newLines: 1, lines: ['-  old', '+  new'] }],
    };
    const input = { file_path: `${CWD}/a.go`, old_string: '\told', new_string: '\tnew' };
    const steps = uses('Edit', input, `Updated:\n${numbered('zzwhole\n\tnew')}`, { toolUseResult });
    expect((await callsAfter(steps))[0].files).toMatchObject([{ diff: '@@ -2,1 +2,1 @@\n-\told\n+\tnew' }]);
    expect(await published(steps, ALL)).not.toContain('zzwhole');
  });

  test('no signature or account id is exported, even without redaction', async () => {
    const signature = btoa('zzaccount of the organisation');
    const text = await published(
      [
        thinks('Hm', signature),
        assistant({ type: 'redacted_thinking', data: signature }, {}, { requestId: 'zzaccount' }),
        { type: 'bridge-session', ownerAccountUuid: 'zzaccount' },
        { type: 'system', subtype: 'api_error', error: { headers: { organization: 'zzaccount' } } },
      ],
      ALL,
    );
    expect(text).toContain('Hm');
    expect(text).not.toMatch(new RegExp(`zzaccount|${signature.slice(0, 12)}`));
  });

  test.each([
    ['/home/odile/work/shop', '-home-odile-work-shop'],
    ['/Users/odile.marchand/shop', '-Users-odile-marchand-shop'],
    ['C:\\Users\\odile_marchand\\shop', 'C--Users-odile-marchand-shop'],
  ])('the login of %s is masked in a dashed folder name', async (cwd, dashed) => {
    const records = [user('Go'), bash(`tail /tmp/claude-501/${dashed}/tasks/b1.output`, `${dashed}\n`)];
    const home = claudeHome({ [`${ID}.jsonl`]: transcript(records, { cwd }) });
    expect(JSON.stringify(await loadThread(ID, { claudeHome: home }))).not.toMatch(/odile|marchand/);
  });

  const BODY = [mixed(64), mixed(64), mixed(64), `${mixed(10)}==`];
  const KEY = [`-----BEGIN ${'PRIVATE'} KEY-----`, ...BODY, `-----END ${'PRIVATE'} KEY-----`].join('\n');

  test('a search hit’s place does not save a key’s short last line', async () => {
    const hits = KEY.split('\n').map((line, index) => `notes.txt:${index + 1}:${line}`);
    expect(await published(uses('Grep', { pattern: '.' }, hits.join('\n')))).not.toContain(BODY[3].slice(0, 10));
  });

  test.each([
    ['a read with tabs', uses('Read', { file_path: 'notes.txt' }, numbered(KEY))],
    ['a read with arrows', uses('Read', { file_path: 'notes.txt' }, numbered(KEY, '→'))],
  ])('line numbers in %s do not save a key', async (_, steps) => {
    const text = await published(steps);
    for (const line of BODY) expect(text).not.toContain(line.slice(0, 10));
    expect((await callsAfter(steps))[0].output).toBe(KEY);
  });

  test.each([
    ['Read', { file_path: '/home/odile/.claude/CLAUDE.md' }],
    ['Read', { file_path: '/home/odile/.claude/projects/-home-odile-work-shop/memory/MEMORY.md' }],
    ['Read', { file_path: `${CWD}/CLAUDE.local.md` }],
    ['Grep', { pattern: 'client', path: '/home/odile/.claude' }],
    ['Bash', { command: 'cat ~/.claude/history.jsonl' }],
  ])('%s %j reads memories, which are withheld', async (name, input) => {
    expect(await published(uses(name, input, 'zzmemory'))).not.toContain('zzmemory');
  });

  test.each([`${CWD}/CLAUDE.md`, `${CWD}/.claude/commands/ship.md`])('%s is the project’s, and stays', async (file) => {
    expect(await published(uses('Read', { file_path: file }, 'zzproject'))).toContain('zzproject');
  });

  test('a reminder after a result is left out', async () => {
    const [{ output }] = await callsAfter(bash('ls', 'a.js\n\n<system-reminder>\nzzreminder\n</system-reminder>\n'));
    expect(output.trim()).toBe('a.js');
  });
});
