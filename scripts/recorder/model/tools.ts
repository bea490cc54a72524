// How the scripted model plans, looks things up and asks.

import { toolFact } from '../ledger.js';
import type { ToolKind } from '../truth.js';
import { call, calling, callOrScript } from './call.js';
import { expectResult, type Result } from './commands.js';
import { newCallId, newId } from './ids.js';
import type { Action } from './step.js';

type WebAction =
  | { type: 'search'; query: string; queries: string[] }
  | { type: 'open_page' | 'find_in_page'; url: string; pattern?: string };

/** The first `done` steps are completed, and the next is in progress. */
export function plan(steps: string[], done: number, explanation?: string): Action {
  const status = (index: number): string => (index < done ? 'completed' : index === done ? 'in_progress' : 'pending');
  const args = { explanation, plan: steps.map((step, index) => ({ step, status: status(index) })) };
  return calling((request) => callOrScript(request, 'update_plan', args, { kind: 'plan', command: steps.join('\n') }));
}

export function viewImage(path: string): Action {
  const expectation = { kind: 'view_image', command: path } as const;
  return calling((request) =>
    request.codeMode
      ? call(
          request.tool('exec'),
          `image((await tools.view_image(${JSON.stringify({ path })})).image_url);`,
          expectation,
        )
      : call(request.tool('view_image'), { path }, expectation),
  );
}

/** Some releases offer MCP and agent tools only after a search for them. */
export function findTools(query: string): Action {
  return calling((request) => {
    if (request.codeMode || !request.tool('tool_search')) return [];
    const callId = newCallId();
    const item = {
      type: 'tool_search_call',
      id: newId('tsc'),
      call_id: callId,
      status: 'completed',
      execution: 'client',
      arguments: { query },
    };
    return [{ item, facts: [toolFact('tool_search', callId, { kind: 'tool_search', command: query })] }];
  });
}

export function mcp(name: string, args: object, result: Result): Action {
  const expectation = { kind: 'mcp', command: `inventory.${name}`, ...expectResult(result) } as const;
  return calling((request) => {
    if (request.codeMode) return callOrScript(request, `mcp__inventory__${name}`, args, expectation);
    const spec = request.tools.find((tool) => tool.name.endsWith(name));
    return call(spec, args, expectation);
  });
}

/** The server does the search, so Codex sends no result back. */
export function web(action: WebAction): Action {
  const command = action.type === 'search' ? action.query : action.url;
  return {
    emit() {
      const item = { type: 'web_search_call', id: newId('ws'), status: 'completed', action };
      return [{ item, facts: [toolFact('web_search', item.id, { kind: 'web_search', command })] }];
    },
  };
}

/** Any other tool that is called directly, even in code mode. */
export function invoke(name: string, kind: ToolKind, args: object, command: string | null = null): Action {
  return calling((request) => call(request.tool(name), args, { kind, command }));
}
