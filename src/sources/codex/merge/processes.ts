// Commands that outlive their call: later input and output belong under the command that started them.

import type { Call, CallStatus, Turn } from '../../../model/thread.js';
import { tie } from '../../../model/ties.js';
import type { Evidence, Report } from './evidence.js';

export interface Process {
  /** The command or, where it was not recorded, the script that ran it. */
  call: Call<string>;
  turn: Turn<string>;
  /** It was read from in a later turn, whose output must not be copied into this one. */
  spansTurns?: boolean;
  /** The reported times of its call and its polls. */
  waitedMs: number;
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

/** A poll that returns sooner than this found the process ended already. */
const SHORTEST_WAIT_MS = 100;

export class Processes {
  private readonly bySession = new Map<string, Process>();

  constructor(private readonly evidence: Evidence) {}

  get(sessionId: string | undefined): Process | undefined {
    return this.bySession.get(sessionId ?? '');
  }

  add(sessionId: string, call: Call<string>, turn: Turn<string>): void {
    this.bySession.set(sessionId, { call, turn, waitedMs: call.durationMs ?? 0 });
  }

  /** The call that `reader` belongs under. One in a later turn stands alone, and is tied to it. */
  parentOf(reader: Call<string>, turn: Turn<string>, sessionId: string | undefined): Call<string> | undefined {
    const process = this.get(sessionId);
    if (!process || process.turn === turn) return process?.call;
    process.spansTurns = true;
    tie(reader, { quotes: [{ by: 'output', of: process.call, role: 'output' }] });
    return undefined;
  }

  /** Tells a command what a poll heard at the time `at`. False if the process is no known command. */
  hear(
    sessionId: string | undefined,
    { exitCode, durationMs = 0 }: Omit<Report, 'status'>,
    at: number | undefined,
  ): boolean {
    const process = this.get(sessionId);
    if (process?.call.action !== 'command') return false;
    const { call } = process;
    process.waitedMs += durationMs;
    const wasAlive = exitCode === undefined || durationMs >= SHORTEST_WAIT_MS;
    const elapsed = wasAlive && at && call.at ? at - call.at : 0;
    const status = exitCode === undefined ? call.status : statusOfExit(exitCode);
    this.evidence.add(call, 'polled', {
      status,
      exitCode,
      durationMs: Math.max(process.waitedMs, elapsed, call.durationMs ?? 0),
    });
    return true;
  }
}
