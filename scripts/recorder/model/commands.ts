// How the scripted model runs commands and scripts, and edits files.

import { type Expectation, toolFact } from '../ledger.js';
import type { Outcome } from '../truth.js';
import { REPO } from '../world/places.js';
import { call, calling, callOrScript, lastInResults } from './call.js';
import { newCallId, newId } from './ids.js';
import type { ModelRequest } from './request.js';
import type { Action, Emission } from './step.js';

interface CommandOptions {
  /** Null when the command is not expected to end. */
  exit?: number | null;
  prints?: string | null;
  outcome?: Outcome;
  /** Asks to leave the sandbox, for this reason. */
  justification?: string;
  tty?: boolean;
  maxTokens?: number;
  /** In code mode, the script hands control back after this long. */
  yieldAfterMs?: number;
}

/** Text that the result holds: `fails` when the call is to fail, else `prints`. */
export interface Result {
  prints?: string;
  fails?: string;
}

export function expectResult({ prints, fails }: Result): Pick<Expectation, 'output_includes' | 'outcome'> {
  return { output_includes: prints ?? fails, outcome: fails ? 'failed' : 'ok' };
}

function expectCommand(command: string, { exit = 0, prints, outcome }: CommandOptions): Expectation {
  return {
    kind: 'shell',
    command,
    exit_code: exit,
    output_includes: prints,
    outcome: outcome ?? (exit ? 'failed' : 'ok'),
  };
}

/** The tools of the earliest releases, which take a list of words. */
function runWords(request: ModelRequest, command: string[], expectation: Expectation): Emission[] {
  const spec = request.tool('shell');
  if (spec) return call(spec, { command, workdir: REPO, timeout_ms: 60000 }, expectation);
  const callId = newCallId();
  const action = { type: 'exec', command, working_directory: REPO, timeout_ms: 60000, env: {} };
  const item = { type: 'local_shell_call', id: newId('lsh'), call_id: callId, status: 'completed', action };
  return [{ item, facts: [toolFact('local_shell', callId, expectation)] }];
}

function runCommand(request: ModelRequest, command: string, options: CommandOptions): Emission[] {
  const { justification, tty, maxTokens, yieldAfterMs } = options;
  const expectation = expectCommand(command, options);
  const escalation = justification ? { sandbox_permissions: 'require_escalated', justification } : {};
  const args = {
    cmd: command,
    workdir: REPO,
    yield_time_ms: tty ? 2500 : 20000,
    tty,
    max_output_tokens: maxTokens,
    ...escalation,
  };
  if (request.codeMode && !tty) {
    const pragma = yieldAfterMs ? `// @exec: {"yield_time_ms": ${yieldAfterMs}}\n` : '';
    const source = `${pragma}const r = await tools.exec_command(${JSON.stringify(args)});\ntext(r.output);`;
    return call(request.tool('exec'), source, expectation);
  }
  if (request.codeMode || request.tool('exec_command')) return callOrScript(request, 'exec_command', args, expectation);
  if (tty) return [];
  const spec = request.tool('shell_command');
  return spec
    ? call(spec, { command, workdir: REPO, ...escalation }, expectation)
    : runWords(request, ['bash', '-lc', command], expectation);
}

export function shell(command: string, options: CommandOptions = {}): Action {
  return calling((request) => runCommand(request, command, options));
}

/** Several commands at once: one script in code mode, otherwise several calls in one response. */
export function parallel(...jobs: [command: string, options: CommandOptions][]): Action {
  return calling((request) => {
    if (!request.codeMode) return jobs.flatMap((job) => runCommand(request, ...job));
    const calls = jobs.map(([cmd]) => `  tools.exec_command(${JSON.stringify({ cmd, workdir: REPO })}),`).join('\n');
    const source = `const results = await Promise.all([\n${calls}\n]);\nfor (const r of results) text(r.output);`;
    return call(request.tool('exec'), source, ...jobs.map((job) => expectCommand(...job)));
  });
}

/** Types into the process that was started last. */
export function stdin(chars: string, { exit, prints }: Pick<CommandOptions, 'exit' | 'prints'>): Action {
  return calling((request) => {
    const session = lastInResults(request, /(?:session ID |session_id\\*":)(\d+)/g);
    if (!session) return [];
    const args = { session_id: Number(session), chars, yield_time_ms: 1500 };
    return callOrScript(request, 'write_stdin', args, {
      kind: 'stdin',
      command: chars,
      exit_code: exit,
      output_includes: prints,
    });
  });
}

export function patch(body: string, result: Result = {}): Action {
  const text = `*** Begin Patch\n${body}\n*** End Patch\n`;
  const expectation: Expectation = { kind: 'patch', command: text, ...expectResult(result) };
  return calling((request) => {
    const spec = request.tool('apply_patch');
    if (request.codeMode || spec?.type === 'custom') return callOrScript(request, 'apply_patch', text, expectation);
    return spec ? call(spec, { input: text }, expectation) : runWords(request, ['apply_patch', text], expectation);
  });
}

export function script(source: string, result: Result): Action {
  return calling((request) =>
    call(request.tool('exec'), source, { kind: 'script', command: source, ...expectResult(result) }),
  );
}

/** Collects the rest of a script that handed control back before it finished. */
export function waitScript(result: Result): Action {
  return calling((request) => {
    const cell = JSON.stringify(request.results.at(-1)).match(/running with cell ID (\d+)/)?.[1];
    if (!cell) return [];
    return call(
      request.tool('wait'),
      { cell_id: cell, yield_time_ms: 10000 },
      { kind: 'wait', command: null, ...expectResult(result) },
    );
  });
}
