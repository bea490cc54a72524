// Joins each call to its result, and follows the work that goes on after one: background tasks and the list of tasks.

import { present } from '../../common/lists.js';
import type { Call, CallStatus, PlanStep } from '../../model/thread.js';
import type { Use } from '../calls.js';
import { planStep } from '../calls.js';
import { identifier, type Json, number, object, text } from '../storage/json.js';
import type { Entry, Node, Result } from './entry.js';
import { outcomeOf } from './outcome.js';
import { useOf } from './tools.js';
import { inTag } from './typed.js';

type EntryOf<Type extends Entry['type']> = Entry & { type: Type };

export interface Made {
  call: Call<string>;
  /** It goes under the command that it polls, and not into the turn. */
  isNested?: boolean;
  words?: string;
}

const ENDINGS: Record<string, CallStatus> = {
  completed: 'ok',
  failed: 'failed',
  killed: 'aborted',
  stopped: 'aborted',
};
const POLLS = /^(?:BashOutput|TaskOutput)$/;
const STOPS = /^(?:KillShell|KillBash|TaskStop)$/;
const TRAILER = /^(?:agentId: [\w-]+(?: \(.*)?$|<usage>)/m;
/** Newer releases put a heading above a report, and indent its lines. */
const HAND_BACK = /^\[Subagent hand-back\].*\n/m;

/** A sub-agent's own words, without what the client tells the model about them. */
function reportIn(output: string): string {
  const [framed = ''] = output.split(TRAILER, 1);
  const heading = HAND_BACK.exec(framed);
  return (heading ? framed.slice(heading.index + heading[0].length).replace(/^ {2}/gm, '') : framed).trimEnd();
}

function settle(call: Call<string>, ending: string | undefined, exitCode: number | undefined): void {
  if (call.status !== 'running' || !ENDINGS[ending ?? '']) return;
  call.status = exitCode && ending === 'completed' ? 'failed' : (ENDINGS[ending ?? ''] as CallStatus);
  call.exitCode = exitCode;
}

export class Calls {
  /** For each call that started a sub-agent, that one's id if it is recorded. */
  readonly agents = new Map<Call<string>, string | undefined>();
  /** By the id of a call or of a task. */
  private readonly background = new Map<string, Call<string>>();
  private readonly tasks = new Map<string, PlanStep<string>>();

  constructor(
    private readonly results: Map<string, Result>,
    private readonly spilled: (name: string) => string | undefined,
  ) {}

  make({ id, name, input }: EntryOf<'call'>, { at, cwd }: Node): Made {
    const result = this.results.get(id);
    const use = this.planned(name, object(input), result) ?? useOf(name, input, result);
    const { words, ...outcome } = result
      ? outcomeOf(use, result, this.spilled)
      : { status: 'unknown' as const, words: undefined };
    const images = result?.images.length ? result.images : undefined;
    const call: Call<string> = {
      kind: 'call',
      name,
      at,
      ...use,
      ...outcome,
      images,
      cwd: use.action === 'command' ? cwd : undefined,
    };
    const agentId = text(result?.detail.agentId) ?? /^agentId: ([\w-]+)/m.exec(result?.text ?? '')?.[1];
    const taskId = text(result?.detail.backgroundTaskId) ?? /with ID: ([\w-]+)/.exec(result?.text ?? '')?.[1];
    if (call.action === 'agent' && call.status !== 'denied') this.agents.set(call, agentId);
    if (call.action === 'agent') call.output &&= reportIn(call.output);
    if (call.status === 'running') for (const key of present([id, agentId, taskId])) this.background.set(key, call);
    return { call, words, isNested: result && this.follows(call, object(input), result) };
  }

  notify({ callId = '', taskId = '', status, summary = '', result }: EntryOf<'notification'>): void {
    const call = this.background.get(callId) ?? this.background.get(taskId);
    const [, code] = /exit code (-?\d+)\)?$/.exec(summary) ?? [];
    if (!call) return;
    settle(call, status, code ? Number(code) : undefined);
    call.output ??= result;
  }

  /** A poll or a stop tells how background work ended. */
  private follows(call: Call<string>, input: Json, { detail, text: said, isError }: Result): boolean {
    const started = this.background.get(identifier(input.bash_id ?? input.shell_id ?? input.task_id) ?? '');
    if (!started || isError) return false;
    if (STOPS.test(call.name)) settle(started, 'stopped', undefined);
    if (!POLLS.test(call.name)) return false;
    const task = object(detail.task ?? detail);
    settle(
      started,
      text(task.status) ?? inTag(said, 'status'),
      number(task.exitCode) ?? number(Number.parseInt(inTag(said, 'exit_code') ?? '', 10)),
    );
    if (started.action !== 'command') return false;
    const output = present(['stdout', 'stderr', 'output'].map((tag) => inTag(said, tag))).join('\n');
    started.calls = [
      ...(started.calls ?? []),
      { kind: 'call', action: 'input', name: call.name, at: call.at, status: 'ok', output },
    ];
    return true;
  }

  /** These tools change one task at a time, and a reader wants the list. */
  private planned(name: string, input: Json, result: Result | undefined): Use | undefined {
    if ((name !== 'TaskCreate' && name !== 'TaskUpdate') || !result || result.isError) return undefined;
    const id = identifier(input.taskId ?? object(result.detail.task).id) ?? /#(\w+)/.exec(result.text)?.[1] ?? '';
    const known = this.tasks.get(id);
    const step = planStep(input.subject ?? known?.text ?? `Task ${id}`, input.status);
    if (input.status === 'deleted') this.tasks.delete(id);
    else this.tasks.set(id, input.status || !known ? step : { ...step, status: known.status });
    return { action: 'plan', steps: [...this.tasks.values()] };
  }
}
