// More kinds of steps for a rollout, and what the library makes of them when nothing is redacted.

import { loadThread } from '../../dist/index.js';
import { callsIn, ownItems } from './model.js';
import { event, response, rollout, saved, tool, turn } from './rollouts.js';

export const WINDOWS = { cwd: 'C:\\work\\shop' };

export const commandIn = (workdir, cmd, output = '', exitCode = 0) =>
  tool('exec_command', { cmd, workdir }, `Process exited with code ${exitCode}\nOutput:\n${output}`);
export const answered = (cmd, words) => tool('exec_command', { cmd }, words);
export const started = (cmd, output = '') => answered(cmd, `Process running with session ID 7\nOutput:\n${output}`);
export const polled = (exitCode, output = '', chars = '') =>
  tool('write_stdin', { session_id: 7, chars }, `Process exited with code ${exitCode}\nOutput:\n${output}`);

export const applied = (body, words = 'Success.') =>
  tool('apply_patch', { input: `*** Begin Patch\n${body}\n*** End Patch` }, words);
export const misapplied = (body) => applied(body, 'apply_patch verification failed: Failed to find expected lines');

let scripts = 0;

/** `ending` is `completed` or `failed`. `stored` are the records of what it ran. */
export function script(input, printed, { ending = 'completed', stored = [] } = {}) {
  const call_id = `script_${++scripts}`;
  const texts = [`Script ${ending}\nWall time 1 seconds\nOutput:\n`, ...printed];
  return [
    response('custom_tool_call', { name: 'exec', call_id, input }),
    ...stored,
    response('custom_tool_call_output', { call_id, output: texts.map((text) => ({ type: 'input_text', text })) }),
  ];
}

export const openTurn = (...parts) => turn(...parts).slice(0, -1);
export const interruptedTurn = (...parts) => [...openTurn(...parts), event('turn_aborted', { reason: 'interrupted' })];
export const failedTurn = (prompt, message) => [...openTurn(prompt), event('task_complete', { error: { message } })];
export const rolledBack = (count = 1) => [event('thread_rolled_back', { num_turns: count })];

export const unredacted = (turns, header?, options?) =>
  loadThread(saved(rollout(turns, header)), { preset: 'none', ...options });

/** The calls of a thread that has these steps in its one turn. */
export const callsAfter = async (steps, header?) => callsIn(ownItems(await unredacted([turn('Go', ...steps)], header)));
