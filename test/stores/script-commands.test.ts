// Which of a script's commands ran, and which of the results that it printed is whose.

import { expect, test } from 'vitest';
import { event } from '../support/rollouts.js';
import { callsAfter, script } from '../support/steps.js';

const run = (cmd) => `await tools.exec_command({ cmd: "${cmd}" })`;
const result = (output, exit_code = 0) => JSON.stringify({ chunk_id: 'a1', wall_time_seconds: 0.1, exit_code, output });
const stored = (cmd, aggregated_output, exit_code = 0) =>
  event('exec_command_end', { call_id: `exec-${cmd}`, command: ['bash', '-lc', cmd], aggregated_output, exit_code });

async function commandsOf(...parts) {
  const calls = (await callsAfter([script(...parts)])).filter(({ action }) => action === 'command');
  return calls.map(({ input, status, exitCode, output }) => [input, status, exitCode, output]);
}

test.each([
  ['a template', `text(r.output); text(\`exit=\${r.exit_code}\`)`, ['one', 'exit=0', 'two', 'exit=2']],
  ['a label before the output', 'text("code: " + r.exit_code); text(r.output)', ['code: 0', 'one', 'code: 2', 'two']],
  ['the same text as the output', `text(\`\${r.output}\\nEXIT \${r.exit_code}\`)`, ['one\nEXIT 0', 'two\nEXIT 2']],
  [
    'JSON with keys of its own',
    'text(JSON.stringify({ rc: r.exit_code, out: r.output }))',
    ['{"rc":0,"out":"one"}', '{"rc":2,"out":"two"}'],
  ],
  ['one list of JSON', 'all.push({ rc: r.exit_code, out: r.output })', ['[{"rc":0,"out":"one"},{"rc":2,"out":"two"}]']],
])('an exit code is read from %s', async (_, printing, printed) => {
  const source = `for (const cmd of ["ls", "make"]) { const r = await tools.exec_command({ cmd }); ${printing} }`;
  expect(await commandsOf(source, printed)).toEqual([
    ['ls', 'ok', 0, 'one'],
    ['make', 'failed', 2, 'two'],
  ]);
});

test('words in an output are no exit code unless the source prints one so', async () => {
  expect(await commandsOf(`text((${run('make')}).output)`, ['exit=0'])).toEqual([
    ['make', 'unknown', undefined, 'exit=0'],
  ]);
});

test('one printed code for two commands is given to neither', async () => {
  const source = `${run('ls')}; const r = ${run('make')}; text("exit=" + r.exit_code)`;
  expect((await commandsOf(source, ['exit=0'])).map(([, status]) => status)).toEqual(['unknown', 'unknown']);
});

test('what else the JSON held stays with the script', async () => {
  const source = `const r = ${run('make')}; text(JSON.stringify({ rc: r.exit_code, note: load("note") }))`;
  expect(await callsAfter([script(source, ['{"rc":2,"note":"second try"}'])])).toMatchObject([
    { action: 'script', output: expect.stringContaining('second try') },
    { input: 'make', exitCode: 2 },
  ]);
});

test('a script that threw shows the commands before the error, and none that never ran', async () => {
  const source = `text(${run('ls')}); text(${run('pwd')}); oops(); text(${run('rm a.js')})`;
  const printed = [result('one'), result('two'), 'Script error:\nReferenceError: oops is not defined'];
  expect(await commandsOf(source, printed, { ending: 'failed' })).toEqual([
    ['ls', 'ok', 0, 'one'],
    ['pwd', 'ok', 0, 'two'],
  ]);
});

test('commands that were started together all show, though the script threw', async () => {
  const source = 'await Promise.all(["ls", "pwd"].map((cmd) => tools.exec_command({ cmd }))); oops()';
  const commands = await commandsOf(source, ['Script error:\nReferenceError'], { ending: 'failed' });
  expect(commands.map(([input, status]) => `${input} ${status}`)).toEqual(['ls unknown', 'pwd unknown']);
});

test('a command after a patch that could not be applied never ran', async () => {
  const patch = JSON.stringify('*** Begin Patch\n*** Update File: a.js\n@@\n-one\n+two\n*** End Patch');
  const printed = ['Script error:\napply_patch verification failed: no such lines'];
  const step = script(`await tools.apply_patch(${patch}); ${run('npm test')}`, printed, { ending: 'failed' });
  expect(await callsAfter([step])).toMatchObject([{ action: 'script' }, { action: 'patch', status: 'failed' }]);
});

test('a stored command gets the longer output that the script printed', async () => {
  const records = { stored: [stored('make', 'two\n', 2)] };
  expect(await commandsOf(`text(${run('make')})`, [result('one\ntwo\n', 2)], records)).toEqual([
    ['make', 'failed', 2, 'one\ntwo\n'],
  ]);
});

test('a command that no record stores takes the result that is left over', async () => {
  const source = `text(${run('make')}); text(${run('ls')})`;
  const commands = await commandsOf(source, [result('no make', 127), result('one')], { stored: [stored('ls', 'one')] });
  expect(commands.sort()).toEqual([
    ['ls', 'ok', 0, 'one'],
    ['make', 'failed', 127, 'no make'],
  ]);
});
