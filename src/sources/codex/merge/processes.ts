// Commands that outlive their call: later input and output belong under the command that started them.

import type { Call, CallStatus, Turn } from '../../../model/thread.js';

export interface Process {
  /** The command or, where it was not recorded, the script that ran it. */
  call: Call<string>;
  turn: Turn<string>;
  /** It was read from in a later turn, whose output must not be copied into this one. */
  spansTurns?: boolean;
}

export const statusOfExit = (exitCode: number): CallStatus => (exitCode === 0 ? 'ok' : 'failed');

export function nest(parent: Call<string>, child: Call<string>): void {
  parent.calls ??= [];
  parent.calls.push(child);
}

const wasRefused = ({ action, status, exitCode }: Call<string>): boolean =>
  action === 'input' && status === 'failed' && exitCode === undefined;

/** The latest call under a process that printed something, which is where new output goes. */
export function lastSpeaker(call: Call<string>): Call<string> {
  const last = call.calls?.findLast((each) => !wasRefused(each));
  if (last?.action === 'script') return lastSpeaker(last);
  return last?.action === 'input' ? last : call;
}

function heardSoFar(call: Call<string>): string {
  return (
    (call.action === 'script' || wasRefused(call) ? '' : (call.output ?? '')) +
    (call.calls ?? []).map(heardSoFar).join('')
  );
}

/** The two copies of an output are cut separately, so either can be the longer. */
export function offerOutput(call: Call<string>, output: string | undefined): void {
  if (!output || call.cutBytes) return;
  const heard = call.calls ? heardSoFar(call) : (call.output ?? '');
  if (output.length <= heard.length) return;
  if (!call.calls || !output.startsWith(heard)) call.output = output;
  else {
    const speaker = lastSpeaker(call);
    speaker.output = (speaker.output ?? '') + output.slice(heard.length);
  }
}
