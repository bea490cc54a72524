// Joins each call's start, result and end event into one call, and nests what belongs together.

import type { Call, Image, Turn } from '../../../model/thread.js';
import type { CallResult, CallStart, EntryOf, Operation } from '../entry.js';
import { applyOperation, impliedStatus, isMereReceipt } from './outcomes.js';
import { lastSpeaker, nest, offerOutput, type Process, statusOfExit } from './processes.js';
import { applyScriptResult, type Script, sessionFedBy } from './scripts.js';

interface Tracked {
  call: Call<string>;
  turn: Turn<string>;
  start?: CallStart;
  /** Its end event has come. */
  ended?: boolean;
  answered?: boolean;
}

/** Searches and generated pictures are whole in one record, and may have no id. */
const isSelfContained = ({ action, name }: Call<string>): boolean => action === 'search' || name === 'image_generation';
const SCRIPTED_ID = /^exec-/;

function withoutGuessAt({ input }: Call<string>, calls: Call<string>[]): Call<string>[] {
  const guesses = calls.filter(({ inferred, action }) => inferred && action === 'command');
  const guess = guesses.find((each) => each.input === input) ?? guesses.find(({ status }) => status === 'unknown');
  return guess?.calls ? calls : calls.filter((each) => each !== guess);
}

export class Calls {
  /** Spawned threads, by the call that spawned them. */
  readonly agents = new Map<Call<string>, string>();
  private readonly byId = new Map<string, Tracked>();
  private readonly processes = new Map<string, Process>();
  private readonly scripts = new Map<Call<string>, Script>();
  private readonly cells = new Map<string, Script>();
  private readonly lastScriptOf = new Map<Turn<string>, Script>();
  private running: Script[] = [];
  /** Calls without a shared id, waiting for their twin from the other family. */
  private unpaired: Tracked[] = [];
  private newest?: Call<string>;
  private unansweredImports: string[] = [];

  /** `created` hears of each call, so that outputs can be cut before they pile up. */
  constructor(private readonly created: (call: Call<string>, turn: Turn<string>) => void) {}

  nextTurn(): void {
    this.running = [];
    this.unpaired = [];
    this.unansweredImports = [];
  }

  start(start: CallStart, turn: Turn<string>, at: number | undefined): void {
    const { call, callId } = start;
    const tracked: Tracked = { call, turn, start };
    const early = callId ? this.byId.get(callId) : undefined;
    // Ids are reused across turns, so only an end that still lacks its start is this call's.
    const twin = early && !early.start && early.turn === turn ? early : this.takeTwin(call, true);
    if (twin) {
      twin.start = start;
      twin.call.orphan = undefined;
      if (callId) this.byId.set(callId, twin);
      return;
    }
    call.at = at;
    this.newest = call;
    if (callId) this.byId.set(callId, tracked);
    if (isSelfContained(call) || call.byUser) this.unpaired.push(tracked);
    if (call.action === 'script') {
      const script = { call, turn, named: start.named ?? [], printed: [] };
      this.scripts.set(call, script);
      this.lastScriptOf.set(turn, script);
      this.running.push(script);
    }
    if (this.continued(tracked)) return;
    const fed = this.processIn(turn, start.sessionId ?? sessionFedBy(start.named ?? []));
    if (fed) nest(fed, call);
    else turn.items.push(call);
    this.created(call, turn);
  }

  result(result: CallResult, turn: Turn<string>, at: number | undefined): void {
    const tracked = this.byId.get(result.callId ?? '') ?? this.orphan(result, turn, at);
    const script =
      this.scripts.get(tracked.call) ??
      (tracked.start?.cellId ? this.continued(tracked) && this.cells.get(tracked.start.cellId) : undefined);
    if (script) {
      const known = script.call.calls?.length ?? 0;
      applyScriptResult(script, result, this.processes);
      for (const inferred of script.call.calls?.slice(known) ?? []) this.created(inferred, script.turn);
      if (result.cellId) this.cells.set(result.cellId, script);
      if (script.call.status !== 'running') this.running = this.running.filter((each) => each !== script);
    } else this.applyResult(tracked, result);
    tracked.answered = true;
  }

  operation(operation: Operation, turn: Turn<string>, at: number | undefined): void {
    const { call, callId, sessionId, agentId, sole } = operation;
    const known = callId ? this.byId.get(callId) : undefined;
    const process = this.processes.get(sessionId ?? '');
    const started =
      !sole && process?.call.action === 'command' && process.call.input === call.input ? process : undefined;
    const twin =
      (known?.call.action === 'input' ? undefined : known) ??
      started ??
      (sole ? undefined : this.takeTwin(call, false));
    if (agentId) this.agents.set(twin?.call ?? call, agentId);
    if (twin) {
      applyOperation(twin.call, call, !started?.spansTurns);
      if (known) known.ended = true;
      if (callId && !known) this.byId.set(callId, twin);
      return;
    }
    // The end of one poll, which its result has already told.
    if (known) return;
    call.at = at && !sole ? at - (call.durationMs ?? 0) : at;
    const tracked: Tracked = { call, turn, ended: true };
    if (callId) this.byId.set(callId, tracked);
    const script = call.byUser ? undefined : this.scriptOf(operation, turn, process);
    // A command that outlived its script takes the place of the guess at it.
    if (script?.calls && call.action === 'command') script.calls = withoutGuessAt(call, script.calls);
    if (script) nest(script, call);
    else turn.items.push(call);
    if (!script && (isSelfContained(call) || call.byUser)) this.unpaired.push(tracked);
    else if (!script && !sole) call.orphan = true;
    this.created(call, turn);
  }

  agentStarted(
    { callId, agentId, agentName }: EntryOf<'agent-started'>,
    turn: Turn<string>,
    at: number | undefined,
  ): void {
    const known = this.byId.get(callId ?? '')?.call;
    if (known?.action === 'agent') this.agents.set(known, agentId);
    else {
      const call: Call<string> = { kind: 'call', action: 'agent', name: 'spawn_agent', status: 'ok', input: agentName };
      this.operation({ type: 'operation', call, agentId, sole: true }, turn, at);
    }
  }

  /** Another agent's calls and results have no ids, and pair by order. */
  imported(entry: CallStart | CallResult, turn: Turn<string>, at: number | undefined): void {
    if (entry.type === 'result') this.result({ ...entry, callId: this.unansweredImports.shift() }, turn, at);
    else {
      const callId = `imported ${this.byId.size}`;
      this.unansweredImports.push(callId);
      this.start({ ...entry, callId }, turn, at);
    }
  }

  /** Before 0.118, the picture that `view_image` read followed in a message of its own. */
  attachImages(images: Image<string>[], turn: Turn<string> | undefined): boolean {
    const since =
      turn?.items.slice(turn.items.findLastIndex(({ kind }) => kind === 'prompt' || kind === 'reply') + 1) ?? [];
    const viewer = since.find((item) => item.kind === 'call' && item.action === 'image' && !item.images);
    if (viewer?.kind === 'call') viewer.images = images;
    return viewer !== undefined;
  }

  /** An asynchronous message is all of the call that sent it. A question keeps its call, which has the options. */
  absorbMessage(id: string | undefined, turn: Turn<string>): 'question' | 'message' {
    const call = this.byId.get(id ?? '')?.call ?? (this.newest?.status === 'running' ? this.newest : undefined);
    if (call?.action === 'question') return 'question';
    if (call?.action === 'tool' && turn.items.at(-1) === call) turn.items.pop();
    return 'message';
  }

  private processIn(turn: Turn<string>, sessionId: string | undefined): Call<string> | undefined {
    const process = this.processes.get(sessionId ?? '');
    if (process && process.turn !== turn) process.spansTurns = true;
    return process?.turn === turn ? process.call : undefined;
  }

  /** A poll or a wait is no step of its own: what it hears goes to the call that it waits for. */
  private continued({ call, turn, start }: Tracked): Call<string> | undefined {
    const script = this.cells.get(start?.cellId ?? '');
    if (script?.turn === turn) return script.call;
    const process = call.action === 'input' && !call.input ? this.processIn(turn, start?.sessionId) : undefined;
    return process?.action === 'command' ? process : undefined;
  }

  private takeTwin(call: Call<string>, isStart: boolean): Tracked | undefined {
    const index = this.unpaired.findIndex(
      (other) =>
        isStart === !other.start &&
        other.call.action === call.action &&
        other.call.byUser === call.byUser &&
        other.call.input?.trim() === call.input?.trim(),
    );
    return index < 0 ? undefined : this.unpaired.splice(index, 1)[0];
  }

  private scriptOf(
    { call, callId }: Operation,
    turn: Turn<string>,
    process: Process | undefined,
  ): Call<string> | undefined {
    if (process?.call.action === 'script') return process.call;
    const names = (script: Script): boolean => script.call.commands?.includes(call.input ?? '') ?? false;
    const running = this.running.filter((script) => script.turn === turn);
    const inFlight = running.find(names) ?? running.at(-1);
    if (inFlight || !SCRIPTED_ID.test(callId ?? '')) return inFlight?.call;
    const named = turn.items.findLast((item) => item.kind === 'call' && item.commands?.includes(call.input ?? ''));
    return named?.kind === 'call' ? named : this.lastScriptOf.get(turn)?.call;
  }

  private orphan({ callId }: CallResult, turn: Turn<string>, at: number | undefined): Tracked {
    const tracked: Tracked = {
      call: { kind: 'call', action: 'tool', name: 'unknown tool', status: 'running', at, orphan: true },
      turn,
    };
    if (callId) this.byId.set(callId, tracked);
    turn.items.push(tracked.call);
    this.created(tracked.call, turn);
    return tracked;
  }

  private applyResult(tracked: Tracked, result: CallResult): void {
    const { call, turn, start } = tracked;
    const { text = '', exitCode, sessionId } = result.parts[0] ?? {};
    if (call.action === 'input') {
      const polled = this.continued(tracked);
      // These words are Codex's, and no output of the process.
      if (result.status === 'failed' && exitCode === undefined) {
        Object.assign(call, { status: 'failed', output: text });
        if (polled) nest(polled, call);
        return;
      }
      const process = this.processes.get(start?.sessionId ?? '')?.call;
      const speaker = polled ? lastSpeaker(polled) : call;
      // The end of a process comes before the result of its last poll, and holds all its output.
      const tail = process?.exitCode === undefined ? undefined : lastSpeaker(process).output;
      if (!(speaker.output === tail && tail?.includes(text))) speaker.output = (speaker.output ?? '') + text;
      call.status = result.status === 'running' || exitCode !== undefined ? 'ok' : (result.status ?? 'unknown');
      if (process?.action === 'command' && exitCode !== undefined)
        Object.assign(process, { exitCode, status: statusOfExit(exitCode) });
      else if (exitCode !== undefined) Object.assign(call, { exitCode, status: statusOfExit(exitCode) });
      return;
    }
    if (sessionId) this.processes.set(sessionId, { call, turn });
    if (result.agentId && call.action === 'agent') this.agents.set(call, result.agentId);
    if (result.images.length) call.images ??= result.images;
    for (const [index, question] of call.questions?.entries() ?? [])
      question.answers = result.answers?.get(start?.questionIds?.[index] ?? '') ?? [];
    // An interrupted command can run on and fail; that it was interrupted is the better verdict.
    if (!tracked.ended || result.status === 'aborted') call.status = result.status ?? impliedStatus(call, result);
    call.exitCode ??= exitCode;
    if (result.durationMs !== undefined) call.durationMs = Math.max(call.durationMs ?? 0, result.durationMs);
    if (isMereReceipt(call, result)) return;
    if (tracked.answered && call.output !== text) call.output = [call.output, text].filter(Boolean).join('\n');
    else if (!(call.action === 'mcp' && call.output)) offerOutput(call, text);
  }
}
