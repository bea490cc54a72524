// Tool calls. As in real rollouts, they are most of the bytes, and two record families hold each result.

import { command } from './commands.js';
import { nextPatch, type Patch } from './patches.js';
import { alphanumeric, hex, int, skewed } from './random.js';
import type { Rollout } from './rollout.js';

/** About where Codex cuts the output that it shows the model. */
const MAX_OUTPUT_CHARS = 40_000;

export function runCommand(rollout: Rollout): void {
  const size = Math.min(skewed(2000, 1.5, 500_000), Math.max(200, rollout.remaining / 3));
  const { cmd, output, exitCode = 0 } = command(size, rollout);
  const id = `call_${alphanumeric(24)}`;
  const secs = int(0, 9);
  const args = JSON.stringify({ cmd, workdir: rollout.cwd });
  rollout.response('function_call', { name: 'exec_command', arguments: args, call_id: id });
  rollout.now += secs * 1000;
  const result = {
    command: ['/bin/bash', '-lc', cmd],
    cwd: rollout.paginated ? `file://${rollout.cwd}` : rollout.cwd,
    parsed_cmd: [{ type: 'unknown', cmd }],
    source: 'unified_exec_startup',
    status: exitCode ? 'failed' : 'completed',
    aggregated_output: output,
    exit_code: exitCode,
    duration: { secs, nanos: 0 },
  };
  if (rollout.paginated) rollout.item('CommandExecution', { id, ...result });
  else rollout.event('exec_command_end', { call_id: id, turn_id: rollout.turnId, ...result });
  const header = `Chunk ID: ${hex(6)}\nWall time: ${secs}.0000 seconds\nProcess exited with code ${exitCode}\nOutput:\n`;
  rollout.response('function_call_output', { call_id: id, output: header + output.slice(0, MAX_OUTPUT_CHARS) });
}

export function applyPatch(rollout: Rollout, given?: Patch): void {
  const id = `call_${alphanumeric(24)}`;
  const patch = given ?? nextPatch(rollout.patches);
  rollout.patches.push(patch);
  const input = `*** Begin Patch\n${patch.section}*** End Patch\n`;
  rollout.response('custom_tool_call', { status: 'completed', call_id: id, name: 'apply_patch', input });
  const stdout = `Success. Updated the following files:\n${patch.path}\n`;
  const result = { changes: { [`${rollout.cwd}/${patch.path}`]: patch.change }, status: 'completed', stdout };
  if (rollout.paginated) rollout.item('FileChange', { id, ...result });
  else rollout.event('patch_apply_end', { call_id: id, turn_id: rollout.turnId, success: true, ...result });
  rollout.response('custom_tool_call_output', { call_id: id, output: `Exit code: 0\nOutput:\n${stdout}` });
}
