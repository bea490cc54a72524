// A thread that holds given texts as the outputs of commands, and next to nothing else.

import { beginRollout } from './home.js';

export interface Printed {
  command: string;
  output: string;
}

export function writeOutputThread(home: string, outputs: Printed[]): void {
  const rollout = beginRollout(home, 'legacy', 0, 0);
  rollout.event('user_message', { message: 'Show it.' });
  for (const [index, { command, output }] of outputs.entries()) {
    const call = { call_id: `call_${index}` };
    rollout.response('function_call', { ...call, name: 'exec_command', arguments: JSON.stringify({ cmd: command }) });
    rollout.response('function_call_output', { ...call, output });
  }
  rollout.close();
}
