// The files that a command changed: what its text would write, held against how it ended.

import { uncoloured } from '../common/colour.js';
import { joinPath } from '../common/paths.js';
import type { Agent } from '../model/agent.js';
import type { Call, FileChange } from '../model/thread.js';
import type { Command, Step } from './command.js';
import { isDependable } from './command.js';
import { complaintsIn, hasComplaint, wasUnreadable } from './complaints.js';
import type { Invocation, ShellText } from './shell/invocation.js';
import type { Write } from './writes.js';

type Applied = NonNullable<FileChange<string>['applied']>;

export interface Changes {
  files: FileChange<string>[];
  /** It also wrote files that it does not name. */
  hasUnnamed: boolean;
}

interface Result {
  call: Call<string>;
  command: Command;
  complaints: Map<string, string[]>;
}

function isSurelyReached({ guard, isConditional }: Invocation, { call, command }: Result): boolean {
  if (isConditional) return false;
  if (command.isPowerShell && call.status === 'ok') return true;
  const doubted = new Set(command.steps.flatMap((step) => (isDependable(step) ? [] : step.invocation)));
  // A line that failed, with no other step to blame, may have stopped at any of them.
  const mayHaveStopped = call.status !== 'ok' && (doubted.size === 0 || hasComplaint(call.output ?? ''));
  for (let each = guard; each; each = each.guard) if (doubted.has(each) || mayHaveStopped) return false;
  return true;
}

function wasRefused({ program }: Invocation, { file, isRedirect }: Write, { complaints }: Result): boolean {
  const said = complaints.get(isRedirect ? 'sh' : program) ?? [];
  const name = file?.text.split(/[\\/]/).at(-1) ?? '';
  // A cmdlet names itself, and not always its file.
  return said.some((words) => (!isRedirect && /[-[]/.test(program)) || words.includes(name));
}

function appliedOf(invocation: Invocation, write: Write, result: Result): Applied {
  const { call, command } = result;
  if (wasRefused(invocation, write, result)) return 'no';
  if (write.isDoubtful) return 'unknown';
  if (call.status === 'ok' && invocation.isProvenByExit) return 'yes';
  if (call.status === 'failed' && invocation.maySetExit && !write.isRedirect) {
    const step = command.steps.find((each) => each.invocation === invocation) as Step;
    const isOnlySuspect = command.steps.every((each) => each === step || !each.invocation.maySetExit);
    if (!isDependable(step)) return 'unknown';
    if (isOnlySuspect) return 'no';
  }
  const hasRun = call.exitCode !== undefined || call.status === 'ok' || call.output !== undefined;
  return hasRun && call.status !== 'aborted' && isSurelyReached(invocation, result) ? 'yes' : 'unknown';
}

function linesOf({ how, content }: Write): Pick<FileChange<string>, 'diff' | 'added' | 'removed'> {
  if (!content?.isKnown) return { diff: '' };
  const lines = content.text === '' ? [] : content.text.replace(/\r?\n$/, '').split(/\r?\n/);
  const hunk = how === 'append' ? '@@' : `@@ -0,0 +1,${lines.length} @@`;
  const diff = lines.length ? `${hunk}\n+${lines.join('\n+')}` : '';
  return { diff, added: lines.length, removed: how === 'append' ? 0 : undefined };
}

/** Undefined when the line does not tell which file it is. */
function changeOf({ folder }: Invocation, write: Write): FileChange<string> | undefined {
  const placeOf = (file: ShellText | undefined): string | undefined =>
    file?.isKnown && !/[*?\n]/.test(file.text) ? joinPath(folder, file.text) : undefined;
  const path = placeOf(write.file);
  const movedTo = placeOf(write.movedTo);
  if (!path || (write.movedTo && !movedTo)) return undefined;
  const change = write.how === 'delete' ? 'delete' : 'update';
  return { path, change, movedTo, ...linesOf(write), byCommand: true, whole: write.how === 'replace' || undefined };
}

function patchedBy(invocation: Invocation, { output = '' }: Call<string>, { patcher }: Agent): FileChange<string>[] {
  if (!patcher?.isCalled(invocation.program)) return [];
  const { stdin, upstream, args, folder = '.' } = invocation;
  const patch = (stdin ?? upstream?.stdin ?? args[0])?.text ?? '';
  return patcher.changesIn(patch, output).map((file) => ({
    ...file,
    path: joinPath(folder, file.path) ?? file.path,
    movedTo: file.movedTo && joinPath(folder, file.movedTo),
    byCommand: true,
  }));
}

/** It was refused, could not be started, or could not be read by its shell. */
function neverRan({ status, exitCode, output = '' }: Call<string>): boolean {
  if (status !== 'failed') return status === 'denied';
  return exitCode === undefined ? !/timed out/.test(output) : wasUnreadable(output);
}

/** Paths are from the call's folder. */
export function changesOf(call: Call<string>, command: Command, agent: Agent): Changes {
  const changes: Changes = { files: [], hasUnnamed: false };
  if (neverRan(call)) return changes;
  const writesAny = command.steps.some(({ writes }) => writes.length > 0);
  const result = { call, command, complaints: complaintsIn(writesAny ? uncoloured(call.output ?? '') : '') };
  for (const { invocation, writes } of command.steps) {
    changes.files.push(...patchedBy(invocation, call, agent).filter(({ applied }) => applied !== 'no'));
    for (const write of writes) {
      const applied = appliedOf(invocation, write, result);
      if (applied === 'no') continue;
      const change = changeOf(invocation, write);
      if (change) changes.files.push({ ...change, applied });
      else changes.hasUnnamed = true;
    }
  }
  return changes;
}
