// A session imported from another agent keeps each tool call and result as text in an answer.

import { replaceInProse } from '../../../../common/code-spans.js';
import type { CallResult, CallStart } from '../../entry.js';
import { newCall } from '../tools/call.js';
import { between } from './elements.js';

const OPENING = String.raw`^\[external_agent_tool_(call|result)(?:: ?([^\]\n]*))?\]\n?`;
const BLOCK = new RegExp(String.raw`${OPENING}([\s\S]*?)(?:\n?\[/external_agent_tool_\1\]|(?![\s\S]))`, 'gm');
const END_MARKER = '<EXTERNAL SESSION IMPORTED>';
const COMMAND = /^command: ([\s\S]*?)(?=\n(?:description|file|timeout): |(?![\s\S]))/m;
const SAME_TOOLS = new Map([
  ['Read', 'read_file'],
  ['Grep', 'grep_files'],
  ['Glob', 'list_dir'],
]);

function startOf(tool: string, fields: string): CallStart {
  const command = COMMAND.exec(fields)?.[1];
  const call = command
    ? newCall('command', tool, { input: command })
    : newCall(tool.startsWith('mcp__') ? 'mcp' : 'tool', SAME_TOOLS.get(tool) ?? tool, { name: tool, input: fields });
  return { type: 'call', call };
}

export function takeImportedCalls(source: string): { prose: string; calls?: (CallStart | CallResult)[] } {
  if (source.trim() === END_MARKER) return { prose: '' };
  if (!source.includes('[external_agent_tool_')) return { prose: source };
  const calls: (CallStart | CallResult)[] = [];
  const prose = replaceInProse(source, BLOCK, ([, part, label = 'tool', body = '']) => {
    const status = label === 'error' ? 'failed' : undefined;
    calls.push(
      part === 'call' ? startOf(label, body) : { type: 'result', parts: [{ text: body }], images: [], status },
    );
    return '';
  });
  return { prose, calls };
}

const OWN_RECORD = /^\s*<(?:command-(?:name|message)|local-command-\w+|task-notification|system-reminder)>[\s\S]*>\s*$/;

/** The other agent's record of a slash command, or of its reply. Only a command with arguments asked for something. */
export function readImportedRecord(whole: string): { typed?: string } | undefined {
  if (!OWN_RECORD.test(whole)) return undefined;
  const words = between(whole, 'command-args');
  return { typed: words ? `${between(whole, 'command-name') ?? ''} ${words}`.trim() : undefined };
}
