// How a call ended, from records that each know only a part of it.

import type { Call, CallStatus, FileChange, Turn } from '../../../model/thread.js';
import { TIES } from '../../../model/ties.js';
import { callsIn } from '../../../model/traverse.js';
import type { CallResult } from '../entry.js';
import { offerOutput } from './processes.js';

const JSON_OR_NOTHING = /^\s*(?:[[{]|$)/;
/** An error is a sentence with no fixed form, so these tools are judged by the receipt that they give for success. */
const RECEIPTS: [tool: RegExp, receipt: RegExp][] = [
  [/^apply_patch$/, /^(?:Success|Done!)/],
  [/^update_plan$/, /^Plan updated/],
  [/^read_file$/, /^L\d+:/],
  [/^list_dir$/, /^(?:Absolute path|E\d+): /],
  [/^grep_files$/, /^(?:No matches|[~.]?[\\/]|[a-z]:[\\/]|\S+(?:\n|$))/i],
  [/^view_image$/, /^(?:attached local image path|$)/],
  [
    /^(?:(?:spawn|wait|close|resume|interrupt)_agent|list_agents|wait|send_(?:input|message)|followup_task)$/,
    JSON_OR_NOTHING,
  ],
  [/^(?:request_(?:user_input\w*|permissions)|(?:get|create|update)_goal|(?:list|read)_mcp_\w+)$/, JSON_OR_NOTHING],
];

/** Without an exit code or an end event, an MCP error or a failed command looks like success. */
export function impliedStatus({ action, name, orphan }: Call<string>, { parts, images }: CallResult): CallStatus {
  const output = parts[0]?.text ?? '';
  const receipt = RECEIPTS.find(([tool]) => tool.test(name))?.[1];
  if (receipt) return images.length || receipt.test(output) ? 'ok' : output ? 'failed' : 'unknown';
  return action === 'command' || action === 'mcp' || orphan ? 'unknown' : 'ok';
}

/** "Plan updated" and the like say no more than the status does. */
export function isMereReceipt({ action, status }: Call<string>, { answers, parts }: CallResult): boolean {
  if (action === 'question') return answers !== undefined || parts[0]?.text === '{"accepted":true}';
  return status === 'ok' && ['patch', 'plan', 'agent', 'image'].includes(action);
}

/** A patch can delete a file and add it again. The record of what was applied then calls it new. */
export function withReplacements(files: FileChange<string>[], deleted: string[] = []): FileChange<string>[] {
  const plain = (path: string): string => `/${path.replace(/\\+/g, '/')}`;
  const wasThere = ({ path }: FileChange<string>): boolean => deleted.some((each) => plain(path).endsWith(plain(each)));
  return files.map((file) =>
    file.change === 'add' && wasThere(file) ? { ...file, change: 'update', whole: true, removed: undefined } : file,
  );
}

/** Takes what only the end of a call knows, apart from how it went. */
export function applyOperation(call: Call<string>, ended: Call<string>, withOutput: boolean): void {
  call.inferred = undefined;
  call.cwd ??= ended.cwd;
  call.images ??= ended.images;
  // What was applied has line numbers, which the model's patch lacks.
  if (ended.files?.length)
    call.files = withReplacements(
      ended.files,
      call.files?.flatMap(({ change, path }) => (change === 'delete' ? path : [])),
    );
  // The model knows an MCP tool by a sanitised name.
  if (ended.action === 'mcp')
    Object.assign(call, { action: 'mcp', name: ended.name, carries: ended.carries, [TIES]: undefined });
  if (withOutput && !(call.action === 'patch' && call.status === 'ok')) offerOutput(call, ended.output);
}

/** Gives a verdict to the calls that never got one. */
export function settleCalls(turn: Turn<string>, isLast: boolean): void {
  // In reverse, so that a nested call is settled before its script.
  for (const call of callsIn(turn.items).reverse()) {
    // A process that outlived its call was heard from. One that was not has simply no result.
    const unanswered = call.status === 'running' && call.durationMs === undefined && !call.inferred;
    if (unanswered && !(isLast && turn.status === 'open'))
      call.status = turn.status === 'interrupted' ? 'aborted' : 'unknown';
    if (call.action === 'script' && call.status === 'ok' && call.calls?.some(({ status }) => status === 'failed'))
      call.status = 'failed';
  }
}
