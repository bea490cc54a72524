// What the texts of Codex's own tools hold. A tool that is not here may hold anything.

import type { Call, Cargo } from '../../../../model/thread.js';
import type { Ties } from '../../../../model/ties.js';
import { ANYTHING, TIES, tie } from '../../../../model/ties.js';

interface KnownTool {
  carries?: Cargo[];
  ties: Ties;
}

const ROWS: [names: string, tool: KnownTool][] = [
  ['read_file', { carries: ['contents'], ties: { output: ['reads'] } }],
  ['grep_files', { carries: ['hits'], ties: { output: ['reads'] } }],
  ['list_dir', { carries: ['listing'], ties: {} }],
  ['read_mcp_resource', { carries: ['mcp'], ties: { output: ANYTHING } }],
  ['send_input send_message followup_task', { ties: { input: ['prompts'] } }],
  ['wait_agent close_agent resume_agent list_agents', { ties: { output: ['replies'] } }],
  // It waits for a sub-agent, or for a script that may print anything.
  ['wait', { ties: { output: ['replies', ...ANYTHING] } }],
  ['interrupt_agent tool_search request_permissions clock.sleep web.run', { ties: {} }],
  ['get_goal create_goal update_goal', { ties: { input: ['prompts'], output: ['prompts'] } }],
];

export const KNOWN_TOOLS = new Map(
  ROWS.flatMap(([names, tool]) => names.split(' ').map((name) => [name, tool] as const)),
);

/** A script's source need not be understood for a tool's name to be seen in it. */
const IN_SCRIPTS: [mention: RegExp, ties: Ties][] = [
  [/apply_patch|\*\*\* Begin Patch/, { input: ['patches'], output: ['patches'] }],
  [/spawn_agent|send_input|send_message|followup_task/, { input: ['prompts'] }],
  [/wait_agent/, { output: ['replies'] }],
  [/update_plan|request_user_input/, { input: ['replies'], output: ['replies'] }],
  [/mcp__/, { input: ANYTHING, output: ['mcp', ...ANYTHING] }],
  // It reaches files or tools in a way that is not followed.
  [/\b(?:readFile\w*|writeFile\w*|child_process|codex\.tool)\b|tools\[/, { input: ANYTHING, output: ANYTHING }],
];

/** What a script's source and output hold, apart from what its commands do. */
export function tieScript(script: Call<string>, named: Call<string>[]): void {
  const source = script.input ?? '';
  for (const [mention, ties] of IN_SCRIPTS) if (mention.test(source)) tie(script, ties);
  for (const call of named) {
    const isOpaque = call.action === 'command' ? !call.input : call.action === 'tool' && !call[TIES];
    tie(script, isOpaque ? { input: ANYTHING, output: ANYTHING } : (call[TIES] ?? {}));
    tie(script, { paths: call.files?.map(({ path }) => path) });
  }
}
