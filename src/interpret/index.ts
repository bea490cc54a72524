// Finds out once, from the raw text, what each call did. No later stage reads a command.

import { ensured, present } from '../common/lists.js';
import { isAbsolute, joinPath } from '../common/paths.js';
import { TextMemo } from '../common/text-memo.js';
import type { Agent } from '../model/agent.js';
import { isStripped, UNKNOWN_COMMAND } from '../model/markers.js';
import type { Call, CallStatus, FileChange, Thread } from '../model/thread.js';
import { ANYTHING, TIES, tie } from '../model/ties.js';
import { callsIn, callsOf, familyOf } from '../model/traverse.js';
import { changesOf } from './changes.js';
import { checkOf } from './checks.js';
import type { Command, Step } from './command.js';
import { readCommand } from './command.js';
import { isGlance } from './glance.js';
import { tieQuotes } from './quotes.js';
import { recalls } from './recall.js';
import { Root } from './root.js';
import type { Invocation } from './shell/invocation.js';
import { textsOf } from './shell/invocation.js';
import { spellingOf } from './spelling.js';
import type { Circumstances } from './verdict.js';
import { stoppedLaterIn, verdictOf } from './verdict.js';

const LOOKS_LIKE_FILE = /^[^-$].*(?:\.[a-z]\w{0,9}|file)$/i;
const PATCH_APPLIED: Partial<Record<CallStatus, FileChange<string>['applied']>> = {
  ok: 'yes',
  failed: 'no',
  denied: 'no',
};

class Interpreter {
  private readonly root: Root;
  /** Files and aims, by their spellings. */
  private readonly numbers = new Map<string, number>();
  /** A thread runs the same commands again and again. */
  private readonly commands = new TextMemo<Command>();

  constructor(
    cwd: string | undefined,
    private readonly agent: Agent,
    private readonly memories: RegExp[],
  ) {
    this.root = new Root(cwd);
  }

  thread(thread: Thread<string>): void {
    const start = this.root.relative(thread.thread.cwd ?? '.');
    const stoppedLater = stoppedLaterIn(callsOf(thread.turns));
    for (const turn of thread.turns) {
      const isOver = turn.status !== 'open' || turn !== thread.turns.at(-1);
      const calls = callsIn(turn.items);
      for (const call of calls) this.call(call, this.place(start, call.cwd ?? '.'), { turn, isOver, stoppedLater });
      for (const call of calls) this.process(call);
      for (const call of calls.reverse()) if (call.action === 'script') this.script(call);
    }
    tieQuotes(thread);
  }

  private call(call: Call<string>, folder: string, circumstances: Circumstances): void {
    const line = call.action === 'command' && !isStripped(call, 'input') ? call.input : undefined;
    const command = line && line !== UNKNOWN_COMMAND ? this.read(line) : undefined;
    const isOpaque =
      call.action === 'command' ? !command : (call.action === 'tool' || call.action === 'mcp') && !call[TIES];
    if (isOpaque) tie(call, { input: call.action === 'command' ? undefined : ANYTHING, output: ANYTHING });
    if (call.carries?.includes('mcp')) tie(call, { output: ['mcp'] });
    call.verdict = verdictOf(call, { ...circumstances, command });
    if (isGlance(call)) call.glance = true;
    for (const file of call.files ?? []) file.applied = PATCH_APPLIED[call.status] ?? 'unknown';
    if (command) this.command(call, command, folder);
    for (const file of call.files ?? []) this.file(file, folder);
    if (call.files) tie(call, { paths: call.files.flatMap(({ path, movedTo }) => present([path, movedTo])) });
    if (call.action === 'patch') tie(call, { input: ['patches'], output: ['patches'] });
    if (call.action === 'tool' && call.carries?.includes('contents'))
      call.reads = call[TIES]?.paths?.map((path) => this.numberOf(this.root.identify(path)));
    // What an agent notes down for its later threads is mostly about its earlier ones.
    if (call.files?.some(({ path }) => this.memories.some((memory) => memory.test(path))))
      tie(call, { input: ['context'] });
    call.aims = this.aimsOf(call, command, folder);
  }

  private command(call: Call<string>, command: Command, folder: string): void {
    const { files, hasUnnamed } = call.files ? { files: [], hasUnnamed: false } : changesOf(call, command, this.agent);
    const looks = command.steps.filter(({ purpose }) => purpose === 'contents' || purpose === 'hits');
    const filesOf = ({ invocation }: Step): string[] =>
      textsOf(invocation.args)
        .filter((word) => LOOKS_LIKE_FILE.test(word))
        .map((word) => this.place(this.place(folder, invocation.folder ?? '.'), word));
    const read = looks.filter(({ purpose }) => purpose === 'contents').flatMap(filesOf);
    const folders = looks.map(({ invocation }) => this.place(folder, invocation.folder ?? '.'));
    call.carries = command.carries;
    call.check = checkOf(call, command, (check) => ({
      aim: this.numberOf(this.spell(check, true, folder)),
      folder: this.place(folder, check.folder ?? '.'),
    }));
    if (read.length) call.reads = [...new Set(read.map((file) => this.numberOf(this.root.identify(file))))];
    if (files.length) call.files = files;
    if (hasUnnamed) call.writesMore = true;
    if (command.commits) call.commits = true;
    tie(call, { ...command.holds, paths: [...folders, ...looks.flatMap(filesOf)] });
  }

  /** What a process prints later is of the same kinds as what it printed first. */
  private process(call: Call<string>): void {
    const [first, ...later] = call.action === 'command' ? callsIn([call]) : [call];
    const heard = later.findLast(({ output }) => output);
    if (recalls({ ...call, output: first?.output || heard?.output }, this.memories)) tie(call, { output: ['context'] });
    for (const each of later) tie(each, { output: call[TIES]?.output });
  }

  /** A path that is absolute, or from the thread's own folder, stays as its source gave it. */
  private file(file: FileChange<string>, folder: string): void {
    const placed = (path: string): string =>
      file.byCommand || !(folder === '.' || isAbsolute(path)) ? this.place(folder, path) : path;
    file.path = placed(file.path);
    file.movedTo &&= placed(file.movedTo);
    // With its path stripped, one file cannot be told from another.
    if (isStripped(file, 'path')) return;
    file.id = this.numberOf(this.root.identify(file.path));
    if (file.movedTo) file.movedToId = this.numberOf(this.root.identify(file.movedTo));
  }

  /** A script holds whatever its calls hold, and the commands that it names but is not known to have run. */
  private script(script: Call<string>): void {
    const nested = script.calls ?? [];
    const named = (isStripped(script, 'input') ? [] : (script.commands ?? [])).map((line) => this.read(line));
    const cargo = new Set([...named, ...nested, script].flatMap(({ carries }) => carries ?? []));
    script.carries = cargo.size ? [...cargo] : undefined;
    for (const { holds } of named) tie(script, holds);
    for (const call of nested) tie(script, { ...call[TIES], quotes: undefined });
  }

  /** A failure is made up for when later calls have done all that it set out to do. */
  private aimsOf(call: Call<string>, command: Command | undefined, folder: string): number[] | undefined {
    const { verdict, check, files = [] } = call;
    const changed = files.filter(({ applied }) => verdict !== 'ok' || applied === 'yes').flatMap(({ id }) => id ?? []);
    const own = (): number[] =>
      call.action === 'patch' && files.length ? changed : this.wholeAim(call, command, folder);
    if (verdict === 'failed' || verdict === 'denied') return check?.result === 'failed' ? check.aims : own();
    if (verdict !== 'ok' && verdict !== 'no-matches' && verdict !== 'differs') return undefined;
    return [...new Set([...own(), ...changed, ...(check?.result === 'passed' ? check.aims : [])])];
  }

  private wholeAim(call: Call<string>, command: Command | undefined, folder: string): number[] {
    const { name, action, input = '' } = call;
    if (isStripped(call, 'input') || input === UNKNOWN_COMMAND) return [];
    const working = command?.steps.filter(({ purpose }) => purpose !== 'plumbing') ?? [];
    const isSpelledOut =
      working.length > 0 && working.every(({ invocation }) => invocation.args.every(({ isKnown }) => isKnown));
    if (!isSpelledOut)
      return [this.numberOf([action, command ? this.root.identify(folder) : name, input.trim()].join('\0'))];
    const spellings = working.map(({ invocation, purpose }) => this.spell(invocation, purpose === 'check', folder));
    return [this.numberOf(['line', ...spellings].join('\0'))];
  }

  private read(line: string): Command {
    return this.commands.get(line) ?? this.commands.set(line, readCommand(line, this.root.isOnWindows, this.agent));
  }

  private spell(invocation: Invocation, isCheck: boolean, folder: string): string {
    return spellingOf(invocation, isCheck, (own) => this.root.identify(this.place(folder, own)));
  }

  private place(folder: string, path: string): string {
    return path === '.' ? folder : this.root.relative(joinPath(folder, path) ?? path);
  }

  private numberOf(spelling: string): number {
    return ensured(this.numbers, spelling, () => this.numbers.size + 1);
  }
}

/** Writes the facts and ties into the thread, and into those of its sub-agents. */
export function interpret(thread: Thread<string>, agent: Agent, agents: Agent[]): void {
  const interpreter = new Interpreter(
    thread.thread.cwd,
    agent,
    agents.map(({ memory }) => memory),
  );
  for (const each of familyOf(thread)) interpreter.thread(each);
}
