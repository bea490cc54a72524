// How a call ended. Up to three records each know a part of it, and come in any order.

import { ensured } from '../../../common/lists.js';
import type { Call, CallStatus } from '../../../model/thread.js';

export interface Report {
  status: CallStatus;
  exitCode?: number;
  durationMs?: number;
}

interface Reports {
  /** What the model was told. */
  told?: Report;
  /** What the user saw. */
  ended?: Report;
  /** What a later poll of its process heard. */
  polled?: Report;
}

function statusOf({ told, ended, polled }: Reports): CallStatus | undefined {
  // An interrupted command can run on and fail. That it was interrupted is the better verdict.
  if (told?.status === 'aborted') return 'aborted';
  const statuses = [ended?.status, polled?.status, told?.status];
  return (
    statuses.find((status) => status && status !== 'unknown' && status !== 'running') ?? told?.status ?? ended?.status
  );
}

function durationOf({ told, ended, polled }: Reports): number | undefined {
  // A poll may come long after the end, so the time up to it counts only where no end was recorded.
  const times = [told?.durationMs, ended?.durationMs ?? polled?.durationMs].filter((time) => time !== undefined);
  return times.length ? Math.max(...times) : undefined;
}

export class Evidence {
  private readonly reports = new Map<Call<string>, Reports>();

  /** The call's outcome is decided anew from all its reports, so their order makes no difference. */
  add(call: Call<string>, kind: keyof Reports, { status, exitCode, durationMs }: Report): void {
    const reports = ensured<Call<string>, Reports>(this.reports, call, () => ({}));
    const earlier = reports[kind];
    reports[kind] = { status, exitCode: exitCode ?? earlier?.exitCode, durationMs: durationMs ?? earlier?.durationMs };
    const { told, ended, polled } = reports;
    call.status = statusOf(reports) ?? call.status;
    call.exitCode =
      call.status === 'aborted' ? told?.exitCode : (ended?.exitCode ?? polled?.exitCode ?? told?.exitCode);
    call.durationMs = durationOf(reports);
  }
}
