// How the scripted model handles sub-agents. The tools' schemas tell their two generations apart.

import type { Thread } from '../thread.js';
import { call, calling, lastInResults } from './call.js';
import { ciphertext } from './ids.js';
import type { ModelRequest } from './request.js';
import type { Action } from './step.js';

const lastAgent = (request: ModelRequest): string | undefined => lastInResults(request, /agent_id\\*":\\*"([\w-]+)/g);

/** Where the schema marks the task as encrypted, a blob is sent and the child has no readable prompt. */
export function spawnAgent(child: Thread, taskName: string, task: string): Action {
  return calling((request) => {
    const spec = request.tool('spawn_agent');
    const fields = spec?.parameters?.properties;
    if (!fields) throw new Error('spawn_agent is not on offer');
    const inherits = child.inherited.length > 0;
    const encrypted = fields.message?.encrypted;
    const message = encrypted ? ciphertext() : task;
    if (!encrypted) child.ledger.note({ type: 'prompt', text: task });
    const args = fields.task_name
      ? { task_name: taskName, message, fork_turns: inherits ? 'all' : 'none' }
      : { message, ...(inherits ? { fork_context: true } : { agent_type: 'explorer' }) };
    return call(spec, args, { kind: 'agent', command: encrypted ? null : task });
  });
}

export function waitAgent(): Action {
  return calling((request) => {
    const spec = request.tool('wait_agent');
    const targets = spec?.parameters?.properties.targets && [lastAgent(request)];
    return call(spec, { timeout_ms: 30000, targets }, { kind: 'agent', command: null });
  });
}

export function closeAgent(): Action {
  return calling((request) =>
    call(request.tool('close_agent'), { target: lastAgent(request) }, { kind: 'agent', command: null }),
  );
}
