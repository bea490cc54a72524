// Variants of what Desktop, the IDE and code mode write, beyond the homes in fixtures/cases.

import path from 'node:path';
import { expect, test } from 'vitest';
import { loadThread } from '../../dist/index.js';
import { write } from '../support/cli.js';
import { callsIn, ownItems, textsOf } from '../support/model.js';
import {
  event,
  home,
  ID,
  reply,
  response,
  rollout,
  rolloutName,
  saved,
  thread,
  tool,
  turn,
} from '../support/rollouts.js';

const itemsOf = async (file, options = {}) => ownItems(await loadThread(file, { preset: 'none', ...options }));
const ran = (code, output) => `Exit code: ${code}\nWall time: 0.2 seconds\nOutput:\n${output}`;

async function scripted(input, ...printed) {
  const state = printed.at(-1).startsWith('Script error') ? 'failed' : 'completed';
  const output = [`Script ${state}\nWall time 1 seconds\nOutput:\n`, ...printed].map((text) => ({
    type: 'input_text',
    text,
  }));
  const records = [
    response('custom_tool_call', { name: 'exec', call_id: 'c', input }),
    response('custom_tool_call_output', { call_id: 'c', output }),
  ];
  const [script] = callsIn(await itemsOf(thread(turn('Go', records))));
  return (script.calls ?? []).map((call) => [call.input, call.status, call.output]);
}

test.each([
  ['a new heading', '# Calendar entries:\nDentist at 3\n\n## My request:\nFix it', 'Fix it'],
  ['an element', '<window-state app="Mail">\nInbox\n</window-state>\n## My request for Codex:\nFix it', 'Fix it'],
  ['a heading with no marker', '# Plan:\nFix it', '# Plan:\nFix it'],
  [
    'comments beside a request',
    '# Diff comments:\n\n## Comment 1\nFile: a.ts\nComment:\nToo long\n\n# Selected text:\nx = 1\n## My request:\nFix it',
    'Fix it\n\nToo long',
  ],
])('the prompt after %s', async (_, stored, typed) => {
  expect(textsOf(await itemsOf(thread(turn(stored))), 'prompt')).toEqual([typed]);
});

test.each([
  ['Codex Desktop', 'Rename a\\_b&#x20;\n```\nc\\_d\n```', 'Rename a_b \n```\nc\\_d\n```'],
  ['codex-tui', 'Open D:\\kiln\\_old&#x20;', 'Open D:\\kiln\\_old&#x20;'],
])('the escapes in a prompt from %s', async (originator, stored, typed) => {
  expect(textsOf(await itemsOf(saved(rollout([turn(stored)], { originator }))), 'prompt')).toEqual([typed]);
});

test('speech that only a hand-off holds is shown once', async () => {
  const handOff =
    '<realtime_delegation><input>Open it</input><transcript_delta>user: Hello\nassistant: Hi\nuser: Open it</transcript_delta></realtime_delegation>';
  const items = await itemsOf(thread(turn(handOff, reply('Open.'))));
  expect(items.map(({ text }) => text)).toEqual(['Hello', 'Hi', 'Open it', 'Open.']);
});

test('markup in a fenced block is an example', async () => {
  const answer = 'Like this:\n```\n<heartbeat>\n<message>Hi</message>\n</heartbeat>\n::git-stage{cwd="."}\n```';
  expect(textsOf(await itemsOf(thread(turn('How?', reply(answer)))), 'reply')).toEqual([answer]);
});

test('commands in a loop over constants get their own results', async () => {
  const source = `const dir = "src"; const run = (command) => tools.shell_command({ command });
    const all = await Promise.allSettled(["ls " + dir, \`cat \${dir}/a\`].map(run)); text(all);`;
  const printed = JSON.stringify([
    { status: 'fulfilled', value: ran(0, 'a') },
    { status: 'rejected', reason: ran(2, 'gone') },
  ]);
  expect(await scripted(source, printed)).toEqual([
    ['ls src', 'ok', 'a'],
    ['cat src/a', 'failed', 'gone'],
  ]);
});

test('results that cannot be paired give no command a verdict', async () => {
  const source = 'await Promise.all([tools.shell_command({command:"a"}), tools.shell_command({command:"b"})])';
  expect((await scripted(source, `Script error:\n${ran(1, 'no')}`)).map(([, status]) => status)).toEqual([
    'unknown',
    'unknown',
  ]);
});

test('a command in a branch, a comment or a string is not taken to have run', async () => {
  const source =
    '// tools.exec_command({cmd:"a"})\ntext("tools.exec_command({cmd:1})"); if (x) await tools.exec_command({cmd:"b"})';
  expect(await scripted(source, 'done')).toEqual([]);
});

test('a refusal inside a script is denied, with its reason', async () => {
  const refusal =
    'Script error:\nexec_command failed: CreateProcess { message: "Rejected(\\"`rm x` rejected: no\\")" }';
  expect(await scripted('await tools.exec_command({cmd:"rm x"})', refusal)).toEqual([
    ['rm x', 'denied', '`rm x` rejected: no'],
  ]);
});

test.each([
  ['cd "my app" && apply_patch <<EOF\n', '\nEOF', 'my app/a.txt'],
  ["@'\n", "\n'@ | apply_patch", 'a.txt'],
])('a patch sent as %j counts', async (before, after, path) => {
  const cmd = `${before}*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch${after}`;
  const [call] = callsIn(await itemsOf(thread(turn('Go', tool('exec_command', { cmd }, ran(0, 'Success.'))))));
  expect(call).toMatchObject({ action: 'patch', status: 'ok', files: [{ path, added: 1 }] });
});

const ADD = '*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch';

test.each([
  `apply_patch <<EOF\n${ADD}\nEOF\nrm -r build\napply_patch <<EOF\n${ADD}\nEOF`,
  `cat <<EOF | apply_patch\n${ADD}\nEOF\nrm -r build`,
])('a patch does not hide what else its command ran: %j', async (cmd) => {
  const calls = callsIn(await itemsOf(thread(turn('Go', tool('exec_command', { cmd }, ran(0, 'Success.'))))));
  expect(calls).toMatchObject([{ action: 'command', input: cmd }]);
});

test('of two files for one thread the whole one wins, wherever it lies', async () => {
  const turns = [turn('One'), turn('Two', event('agent_message', { message: 'Done' }))];
  const codexHome = home({ [ID]: rollout(turns.slice(0, 1)) });
  write(path.join(codexHome, 'archived_sessions', rolloutName()), rollout(turns));
  expect(textsOf(await itemsOf(ID, { codexHome }), 'prompt')).toEqual(['One', 'Two']);
});
