import { expect, test } from 'vitest';
import { loadThread } from '../../dist/index.js';
import { callsIn, ownItems } from '../support/model.js';
import { event, response, thread, tool, turn } from '../support/rollouts.js';

const callsOf = async (...turns) => callsIn(ownItems(await loadThread(thread(...turns))));

test.each([
  ['exec command rejected by user', 'denied'],
  ['aborted by user after 2s', 'aborted'],
  ['execution error: no such folder', 'failed'],
  ['words that tell nothing', 'unknown'],
])('a command that is answered only with "%s" is %s', async (output, status) => {
  expect(await callsOf(turn('Go', tool('exec_command', { cmd: 'make' }, output)))).toMatchObject([{ status }]);
});

test.each([
  [false, 'ok'],
  [true, 'failed'],
])('an MCP result with isError %s is %s', async (isError, status) => {
  const ended = event('mcp_tool_call_end', {
    call_id: 'm',
    invocation: { server: 'crm', tool: 'find' },
    result: { Ok: { content: [{ type: 'text', text: 'No rows' }], isError } },
  });
  expect(await callsOf(turn('Go', ended))).toMatchObject([{ name: 'crm.find', output: 'No rows', status }]);
});

test.each([
  ['completes', [event('task_complete')], 'unknown'],
  ['is interrupted', [event('turn_aborted', { reason: 'interrupted' })], 'aborted'],
  ['is still open', [], 'running'],
])('a call without a result, in a turn that %s, never looks like a success', async (_, ending, status) => {
  const started = response('function_call', { name: 'exec_command', call_id: 'c', arguments: '{"cmd":"make"}' });
  expect(await callsOf(turn('Go', started).slice(0, -1), ending)).toMatchObject([{ status }]);
});

test('the output and exit code that a poll hears belong to the command that is polled', async () => {
  const calls = await callsOf(
    turn(
      'Go',
      tool('exec_command', { cmd: 'make' }, 'Process running with session ID 7\nOutput:\none\n'),
      tool('write_stdin', { session_id: 7, chars: '' }, 'Process exited with code 2\nOutput:\ntwo\n'),
    ),
  );
  expect(calls).toMatchObject([{ input: 'make', output: 'one\ntwo\n', exitCode: 2, status: 'failed' }]);
});

test('a patch that moves a file says where to', async () => {
  const input = '*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n@@\n-one\n+two\n*** End Patch';
  const [{ files }] = await callsOf(turn('Go', tool('apply_patch', { input }, 'Success.')));
  expect(files).toMatchObject([{ path: 'a.js', movedTo: 'b.js', diff: '@@\n-one\n+two' }]);
});

test('a polled command lasts until its last poll', async () => {
  const waited = (seconds, words) => `Wall time: ${seconds} seconds\n${words}\nOutput:\n`;
  const calls = await callsOf(
    turn(
      'Go',
      tool('exec_command', { cmd: 'make' }, waited(10, 'Process running with session ID 7')),
      tool('write_stdin', { session_id: 7, chars: '' }, waited(30, 'Process running with session ID 7')),
      tool('write_stdin', { session_id: 7, chars: '' }, waited(5, 'Process exited with code 0')),
    ),
  );
  expect(calls).toMatchObject([{ input: 'make', durationMs: 45_000 }]);
});
