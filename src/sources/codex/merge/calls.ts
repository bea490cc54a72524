// Joins each call's start, result and end event into one call, and nests what belongs together.

import { present } from '../../../common/lists.js';
import type { Call, Image, Turn } from '../../../model/thread.js';
import { tie } from '../../../model/ties.js';
import type { CallResult, CallStart, EntryOf, Operation } from '../entry.js';
import { Evidence } from './evidence.js';
import { applyOperation, impliedStatus, isMereReceipt, withReplacements } from './outcomes.js';
import type { Tracked } from './pairing.js';
import { isSelfContained, Pairing } from './pairing.js';
import { lastSpeaker, nest, offerOutput, Processes } from './processes.js';
import { RunningScripts } from './running-scripts.js';
import type { Script } from './scripts.js';
import { applyScriptResult, sessionFedBy } from './scripts.js';

const DELETED_FILE = /(?<=\*\*\* Delete File: ).+?(?=\\n\*\*\*|\r?\n)/g;

function withoutGuessAt({ input }: Call<string>, calls: Call<string>[]): Call<string>[] {
  const guesses = calls.filter(({ inferred, action }) => inferred && action === 'command');
  const guess = guesses.find((each) => each.input === input) ?? guesses.find(({ status }) => status === 'unknown');
  return guess?.calls ? calls : calls.filter((each) => each !== guess);
}

export class Calls {
  /** Spawned threads, by the call that spawned them. */
  readonly agents = new Map<Call<string>, string>();
  private readonly pairing = new Pairing();
  private readonly evidence = new Evidence();
  private readonly processes = new Processes(this.evidence);
  private readonly scripts = new RunningScripts();
  private newest?: Call<string>;

  /** `created` hears of each call, so that outputs can be cut before they pile up. */
  constructor(private readonly created: (call: Call<string>) => void) {}

  nextTurn(): void {
    this.pairing.nextTurn();
    this.scripts.nextTurn();
  }

  start(start: CallStart, turn: Turn<string>, at: number | undefined): void {
    const { call, callId, named } = start;
    const early = this.pairing.withId(callId);
    // Ids are reused across turns, so only an end that still lacks its start is this call's.
    const twin = early && !early.start && early.turn === turn ? early : this.pairing.takeTwin(call, true);
    if (twin) {
      twin.start = start;
      twin.call.orphan = undefined;
      this.pairing.name(callId, twin);
      return;
    }
    const tracked: Tracked = { call, turn, start };
    call.at = at;
    this.newest = call;
    this.pairing.add(callId, tracked);
    if (call.action === 'script') this.scripts.begin(call, turn, named);
    // A poll or a wait is no step of its own: what it hears goes to the call that it waits for.
    else if (this.scripts.of(tracked) || this.polledBy(tracked)) return;
    const awaited = this.scripts.inCell(start.cellId);
    if (awaited) tie(call, { quotes: [{ by: 'output', of: awaited, role: 'output' }] });
    const fed = this.processes.parentOf(call, turn, start.sessionId ?? sessionFedBy(named ?? []));
    if (fed) nest(fed, call);
    else turn.items.push(call);
    this.created(call);
  }

  result(result: CallResult, turn: Turn<string>, at: number | undefined): void {
    const tracked = this.pairing.answeredBy(result.callId) ?? this.orphan(result, turn, at);
    const script = this.scripts.of(tracked);
    if (script) this.scriptResult(script, result, at);
    else if (tracked.call.action === 'input') this.inputResult(tracked, result, at);
    else this.plainResult(tracked, result);
    tracked.answered = true;
  }

  operation(operation: Operation, turn: Turn<string>, at: number | undefined): void {
    const { call, callId, sessionId, agentId, sole } = operation;
    const known = this.pairing.withId(callId);
    const process = this.processes.get(sessionId);
    const started =
      !sole && process?.call.action === 'command' && process.call.input === call.input ? process : undefined;
    const twin =
      (known?.call.action === 'input' ? undefined : known) ??
      started ??
      (sole ? undefined : this.pairing.takeTwin(call, false));
    if (agentId) this.agents.set(twin?.call ?? call, agentId);
    if (twin) {
      this.evidence.add(twin.call, 'ended', call);
      applyOperation(twin.call, call, !started?.spansTurns);
      if (!known) this.pairing.name(callId, twin);
    }
    // Without a twin, a known id is the end of one poll, which its result has already told.
    else if (!known) this.loneOperation(operation, turn, at);
  }

  agentStarted(
    { callId, agentId, agentName }: EntryOf<'agent-started'>,
    turn: Turn<string>,
    at: number | undefined,
  ): void {
    const known = this.pairing.withId(callId)?.call;
    if (known?.action === 'agent') this.agents.set(known, agentId);
    else {
      const call: Call<string> = { kind: 'call', action: 'agent', name: 'spawn_agent', status: 'ok', input: agentName };
      this.operation({ type: 'operation', call, agentId, sole: true }, turn, at);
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
    const call = this.pairing.withId(id)?.call ?? (this.newest?.status === 'running' ? this.newest : undefined);
    if (call?.action === 'question') return 'question';
    if (call?.action === 'tool' && turn.items.at(-1) === call) turn.items.pop();
    return 'message';
  }

  /** The command that a call only polls. */
  private polledBy({ call, turn, start }: Tracked): Call<string> | undefined {
    const process = call.action === 'input' && !call.input ? this.processes.get(start?.sessionId) : undefined;
    return process?.turn === turn && process.call.action === 'command' ? process.call : undefined;
  }

  /** It is part of a script, or comes before its start, or is all that was stored. */
  private loneOperation(operation: Operation, turn: Turn<string>, at: number | undefined): void {
    const { call, callId, sessionId, sole } = operation;
    const starter = this.processes.get(sessionId)?.call;
    const script = call.byUser
      ? undefined
      : starter?.action === 'script'
        ? starter
        : this.scripts.behind(operation, turn);
    call.at = at && !sole ? at - (call.durationMs ?? 0) : at;
    this.evidence.add(call, 'ended', call);
    if (script) {
      // A command that outlived its script takes the place of the guess at it.
      if (script.calls && call.action === 'command') script.calls = withoutGuessAt(call, script.calls);
      call.files &&= withReplacements(call.files, script.input?.match(DELETED_FILE) ?? []);
      nest(script, call);
      this.pairing.name(callId, { call, turn });
    } else {
      if (!sole && !isSelfContained(call)) call.orphan = true;
      turn.items.push(call);
      this.pairing.add(callId, { call, turn });
    }
    this.created(call);
  }

  private orphan({ callId }: CallResult, turn: Turn<string>, at: number | undefined): Tracked {
    const call: Call<string> = {
      kind: 'call',
      action: 'tool',
      name: 'unknown tool',
      status: 'running',
      at,
      orphan: true,
    };
    const tracked = { call, turn };
    this.pairing.name(callId, tracked);
    turn.items.push(call);
    this.created(call);
    return tracked;
  }

  private scriptResult(script: Script, result: CallResult, at: number | undefined): void {
    const known = script.call.calls?.length ?? 0;
    applyScriptResult(script, result, { processes: this.processes, at });
    for (const inferred of script.call.calls?.slice(known) ?? []) this.created(inferred);
    this.scripts.heard(script, result.cellId);
  }

  private inputResult(
    tracked: Tracked,
    { parts, status = 'unknown', durationMs }: CallResult,
    at: number | undefined,
  ): void {
    const { call, start } = tracked;
    const { text = '', exitCode } = parts[0] ?? {};
    const polled = this.polledBy(tracked);
    // These words are Codex's, and no output of the process.
    if (status === 'failed' && exitCode === undefined) {
      Object.assign(call, { status, output: text });
      if (polled) nest(polled, call);
      return;
    }
    const process = this.processes.get(start?.sessionId)?.call;
    const speaker = polled ? lastSpeaker(polled) : call;
    // The end of a process comes before the result of its last poll, and holds all its output.
    const tail = process?.exitCode === undefined ? undefined : lastSpeaker(process).output;
    if (!(speaker.output === tail && tail?.includes(text))) speaker.output = (speaker.output ?? '') + text;
    const isTold = this.processes.hear(start?.sessionId, { exitCode, durationMs }, at);
    if (exitCode !== undefined && !isTold) Object.assign(call, { exitCode, status });
    else call.status = status === 'running' || exitCode !== undefined ? 'ok' : status;
  }

  private plainResult({ call, turn, start, answered }: Tracked, result: CallResult): void {
    const { text = '', exitCode, sessionId } = result.parts[0] ?? {};
    this.evidence.add(call, 'told', {
      status: result.status ?? impliedStatus(call, result),
      exitCode,
      durationMs: result.durationMs,
    });
    if (sessionId) this.processes.add(sessionId, call, turn);
    if (result.agentId && call.action === 'agent') this.agents.set(call, result.agentId);
    if (result.images.length) call.images ??= result.images;
    for (const [index, question] of call.questions?.entries() ?? [])
      question.answers = result.answers?.get(start?.questionIds?.[index] ?? '') ?? [];
    if (isMereReceipt(call, result)) return;
    if (answered && call.output !== text) call.output = present([call.output, text]).join('\n');
    else if (!(call.action === 'mcp' && call.output)) offerOutput(call, text);
  }
}
