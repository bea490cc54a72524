// Tool calls. As in real rollouts, they are most of the bytes, and two record families hold each result.

import { command } from './commands.js';
import { callId, chance, hex, int, skewed, times } from './random.js';
import { type Fields, type Rollout, seconds } from './rollout.js';
import { hunks, prefixed, source, unified } from './source-code.js';
import { filePath, heading } from './words.js';

/** About where Codex cuts the output that it shows the model. */
export const MAX_OUTPUT_CHARS = 40_000;

const duration = (ms: number): Fields => ({ secs: seconds(ms), nanos: (ms % 1000) * 1e6 });

/** Keeps both ends of a long output, cut at line breaks. */
function cutMiddle(text: string): string {
  if (text.length <= MAX_OUTPUT_CHARS) return text;
  const head = text.lastIndexOf('\n', MAX_OUTPUT_CHARS / 2);
  const tail = text.indexOf('\n', text.length - MAX_OUTPUT_CHARS / 2);
  return `${text.slice(0, head)}…${Math.ceil((tail - head) / 4)} tokens truncated…${text.slice(tail)}`;
}

export function runCommand(rollout: Rollout): void {
  const size = Math.min(skewed(2000, 1.5, 500_000), Math.max(200, rollout.remaining / 3));
  const { cmd, output, parsed, exitCode = 0 } = command(size, rollout.cwd, rollout.now);
  const [id, startedAt, elapsed] = [callId(), rollout.now, skewed(parsed ? 40 : 1500, 1, 120_000)];
  const args = JSON.stringify({ cmd, workdir: rollout.cwd, yield_time_ms: 10_000 });
  rollout.response('function_call', { name: 'exec_command', arguments: args, call_id: id });
  rollout.now += elapsed;

  const result = {
    process_id: String(int(1000, 99999)),
    command: ['/bin/bash', '-lc', cmd],
    cwd: rollout.paginated ? `file://${rollout.cwd}` : rollout.cwd,
    parsed_cmd: [{ type: 'unknown', cmd, ...parsed }],
    source: 'unified_exec_startup',
    status: exitCode ? 'failed' : 'completed',
    aggregated_output: output,
    exit_code: exitCode,
    duration: duration(elapsed),
  };
  if (rollout.paginated) rollout.item('CommandExecution', { id, ...result }, startedAt);
  else
    rollout.event('exec_command_end', {
      call_id: id,
      turn_id: rollout.turnId,
      ...result,
      stdout: '',
      stderr: '',
      formatted_output: '',
    });

  const header = [
    `Chunk ID: ${hex(6)}`,
    `Wall time: ${(elapsed / 1000).toFixed(4)} seconds`,
    `Process exited with code ${exitCode}`,
    `Original token count: ${Math.ceil(output.length / 4)}`,
    'Output:',
  ];
  rollout.response('function_call_output', { call_id: id, output: `${header.join('\n')}\n${cutMiddle(output)}` });
}

export function applyPatch(rollout: Rollout): void {
  const id = callId();
  const changes: Fields = {};
  const sections: string[] = [];
  const summary: string[] = [];
  for (const path of new Set(times(skewed(1, 0.7, 6), filePath))) {
    if (chance(0.25)) {
      const content = `${source(skewed(2000, 0.7, 20_000)).trimEnd()}\n`;
      sections.push(`*** Add File: ${path}`, ...prefixed('+', content));
      changes[`${rollout.cwd}/${path}`] = { type: 'add', content };
      summary.push(`A ${path}`);
    } else {
      const list = hunks();
      sections.push(`*** Update File: ${path}`, ...list.map(({ body }) => `@@\n${body}`));
      changes[`${rollout.cwd}/${path}`] = { type: 'update', unified_diff: unified(list), move_path: null };
      summary.push(`M ${path}`);
    }
  }
  const input = `*** Begin Patch\n${sections.join('\n')}\n*** End Patch\n`;
  const stdout = `Success. Updated the following files:\n${summary.join('\n')}\n`;
  rollout.response('custom_tool_call', { status: 'completed', call_id: id, name: 'apply_patch', input });
  rollout.now += int(20, 200);
  const result = { changes, status: 'completed', stdout, stderr: '' };
  if (rollout.paginated) rollout.item('FileChange', { id, ...result });
  else rollout.event('patch_apply_end', { call_id: id, turn_id: rollout.turnId, success: true, ...result });
  rollout.response('custom_tool_call_output', {
    call_id: id,
    output: `Exit code: 0\nWall time: 0.1 seconds\nOutput:\n${stdout}`,
  });
}

export function updatePlan(rollout: Rollout): void {
  const [id, current] = [callId(), int(0, 2)];
  const status = (index: number): string =>
    index < current ? 'completed' : index === current ? 'in_progress' : 'pending';
  const plan = times(int(3, 6), (index) => ({ step: heading(), status: status(index) }));
  rollout.response('function_call', { name: 'update_plan', arguments: JSON.stringify({ plan }), call_id: id });
  rollout.response('function_call_output', { call_id: id, output: 'Plan updated' });
}
