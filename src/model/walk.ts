// The one traversal of a thread. Each object is built field by field, never spread, so a field
// that is forgotten here is dropped and cannot leak.

import { KEY, type Keyed } from './keys.js';
import type { Clean, Replay } from './replay.js';
import type {
  Call,
  CheckRun,
  FileChange,
  Finding,
  Image,
  Item,
  Part,
  Settings,
  Strippable,
  Thread,
  ThreadInfo,
  Turn,
  Usage,
} from './thread.js';
import type { Tied } from './ties.js';
import { TIES } from './ties.js';

export type Role =
  | 'title'
  | 'prompt'
  | 'reply'
  | 'reasoning'
  | 'command'
  | 'output'
  | 'patch'
  | 'path'
  | 'error'
  | 'annotation'
  | 'context'
  /** Of a tool, model, client or policy. */
  | 'name'
  | 'id'
  | 'branch'
  | 'commit'
  | 'note';

export interface Place<A> {
  /** Of the top thread, also inside a sub-agent. */
  turn?: number;
  /** The turn and the items around this place, innermost first. */
  within?: Within<A>;
  call?: Call<A>;
  file?: FileChange<A>;
  /** The text was read out of the call's input, and stands there too. */
  isExtract?: true;
}

export interface Within<A> {
  holder: Turn<A> | Item<A>;
  outer?: Within<A>;
}

/** The place of an item's own texts. */
export const placeOf = <A>(item: Item<A>, outer: Place<A>): Place<A> => ({
  turn: outer.turn,
  within: { holder: item, outer: outer.within },
  call: item.kind === 'call' ? item : undefined,
});

/** Whether the place lies in a turn or an item with one of these keys. */
export function liesIn<A>({ within }: Place<A>, keys: ReadonlySet<string>): boolean {
  for (let each = within; each; each = each.outer) if (keys.has(each.holder[KEY] ?? '')) return true;
  return false;
}

export interface Visitor<A, B> {
  text(value: A, role: Role, place: Place<A>): B;
  /** Text that nobody typed or saw. Undefined leaves it out. Some kinds may repeat the conversation. */
  context?(value: A, place: Place<A>, mayRepeat: boolean): B | undefined;
  image(data: A | undefined, place: Place<A>): B | undefined;
  time?(at: number): number;
  /** Another item to walk in place of this one. */
  item?(item: Item<A>, place: Place<A>): Item<A>;
  /** Whether a text that this visitor is given stands for one that was removed. */
  isRemoved?(value: A): boolean;
  /** Also copies keys and ties, which no export has. */
  keepsKeys?: boolean;
  /** The items of a turn to walk. With none it still keeps its place and its figures. Undefined drops it. */
  turn?(turn: Turn<A>, isTop: boolean): Item<A>[] | undefined;
}

const INPUT_ROLES: Partial<Record<Call<unknown>['action'], Role>> = { agent: 'prompt', plan: 'reply', patch: 'patch' };

export const inputRole = ({ action }: Call<unknown>): Role => INPUT_ROLES[action] ?? 'command';

const TEXT_PARTS: Part[] = ['text', 'explanation', 'input', 'output', 'path', 'diff'];

function copyUsage(usage: Usage | null): Usage | null {
  return (
    usage && {
      input: usage.input,
      cachedInput: usage.cachedInput,
      cacheWrite: usage.cacheWrite,
      output: usage.output,
      reasoningOutput: usage.reasoningOutput,
      total: usage.total,
    }
  );
}

export class Walk<A, B> {
  constructor(private readonly visitor: Visitor<A, B>) {}

  thread({ thread, turns, usage, notes }: Thread<A>, place: Place<A> = {}): Thread<B> {
    return {
      thread: this.info(thread, place),
      turns: turns.flatMap((turn) => this.turn(turn, place)),
      usage: copyUsage(usage),
      notes: notes.map(({ code, message }) => ({ code, message: this.visitor.text(message, 'note', place) })),
    };
  }

  turn(turn: Turn<A>, outer: Place<A> = {}): Turn<B>[] {
    const items = this.visitor.turn ? this.visitor.turn(turn, outer.turn === undefined) : turn.items;
    if (!items) return [];
    const place = { turn: outer.turn ?? turn.number, within: { holder: turn, outer: outer.within } };
    return [
      this.keyed<Turn<B>>(turn, {
        number: turn.number,
        origin: turn.origin,
        status: turn.status,
        startedAt: this.time(turn.startedAt),
        endedAt: this.time(turn.endedAt),
        durationMs: turn.durationMs,
        usage: copyUsage(turn.usage),
        context: turn.context.map(({ tokens, compacted }) => ({ tokens, compacted })),
        contextWindow: turn.contextWindow,
        items: items.map((item) => this.item(item, place)),
        annotations: turn.annotations?.map((remark) => this.visitor.text(remark, 'annotation', place)),
      }),
    ];
  }

  private keyed<Copy extends Keyed & Tied>(original: Keyed & Tied, copy: Copy): Copy {
    if (!this.visitor.keepsKeys) return copy;
    copy[KEY] = original[KEY];
    copy[TIES] = original[TIES];
    return copy;
  }

  private stripped(holder: Strippable & Partial<Record<Part, A>>): Part[] | undefined {
    const { isRemoved } = this.visitor;
    if (!isRemoved || holder.stripped) return holder.stripped;
    const parts = TEXT_PARTS.filter((part) => holder[part] !== undefined && isRemoved(holder[part]));
    return parts.length ? parts : undefined;
  }

  private context(value: A | undefined, place: Place<A>, mayRepeat: boolean): B | undefined {
    if (value === undefined) return undefined;
    return this.visitor.context
      ? this.visitor.context(value, place, mayRepeat)
      : this.visitor.text(value, 'context', place);
  }

  private optional(value: A | undefined, role: Role, place: Place<A>): B | undefined {
    return value === undefined ? undefined : this.visitor.text(value, role, place);
  }

  private time(at: number | undefined): number | undefined {
    return at === undefined || !this.visitor.time ? at : this.visitor.time(at);
  }

  private info(info: ThreadInfo<A>, place: Place<A>): ThreadInfo<B> {
    return {
      id: this.visitor.text(info.id, 'id', place),
      agent: info.agent,
      title: this.visitor.text(info.title, 'title', place),
      titleSource: info.titleSource,
      status: info.status,
      archived: info.archived,
      parentId: this.optional(info.parentId, 'id', place),
      forkedFromId: this.optional(info.forkedFromId, 'id', place),
      agentName: this.optional(info.agentName, 'name', place),
      createdAt: this.time(info.createdAt),
      updatedAt: this.time(info.updatedAt),
      cwd: this.optional(info.cwd, 'path', place),
      branch: this.optional(info.branch, 'branch', place),
      commit: this.optional(info.commit, 'commit', place),
      agentVersion: this.optional(info.agentVersion, 'name', place),
      codexVersion: this.optional(info.codexVersion, 'name', place),
      client: this.optional(info.client, 'name', place),
      memoryMode: this.optional(info.memoryMode, 'name', place),
      models: info.models.map((model) => this.visitor.text(model, 'name', place)),
      settings: this.settings(info.settings, place),
      stores: [...info.stores],
      turnCount: info.turnCount,
    };
  }

  private settings({ model, effort, approval, sandbox }: Settings<A>, place: Place<A>): Settings<B> {
    const name = (value: A | undefined): B | undefined => this.optional(value, 'name', place);
    return { model: name(model), effort: name(effort), approval: name(approval), sandbox: name(sandbox) };
  }

  item(given: Item<A>, outer: Place<A>): Item<B> {
    const item = this.visitor.item?.(given, outer) ?? given;
    const copy = this.fields(item, placeOf(item, outer));
    const stripped = this.stripped(item);
    if (stripped) copy.stripped = stripped;
    return this.keyed(item, copy);
  }

  private calls(calls: Call<A>[] | undefined, place: Place<A>): Call<B>[] | undefined {
    return calls?.map((call) => this.item(call, place) as Call<B>);
  }

  private child(thread: Thread<A> | undefined, { turn, within }: Place<A>): Thread<B> | undefined {
    return thread && this.thread(thread, { turn, within });
  }

  private fields(item: Item<A>, place: Place<A>): Item<B> {
    const { visitor } = this;
    const at = this.time(item.at);
    switch (item.kind) {
      case 'prompt':
        return {
          kind: item.kind,
          at,
          text: visitor.text(item.text, 'prompt', place),
          sender: item.sender,
          attachments: item.attachments?.map((name) => visitor.text(name, 'prompt', place)),
          images: this.images(item.images, 'prompt', place),
        };
      case 'reply':
        return {
          kind: item.kind,
          at,
          text: visitor.text(item.text, 'reply', place),
          phase: item.phase,
          findings: item.findings?.map((each) => this.finding(each, place)),
        };
      case 'reasoning':
        return { kind: item.kind, at, text: visitor.text(item.text, 'reasoning', place) };
      case 'call':
        return this.call(item, place);
      case 'review':
        return {
          kind: item.kind,
          at,
          request: this.optional(item.request, 'prompt', place),
          verdict: this.optional(item.verdict, 'reply', place),
          explanation: this.optional(item.explanation, 'reply', place),
          findings: item.findings.map((each) => this.finding(each, place)),
          calls: this.calls(item.calls, place),
          thread: this.child(item.thread, place),
        };
      case 'compaction':
        return { kind: item.kind, at, summary: this.context(item.summary, place, true) };
      case 'settings':
        return { kind: item.kind, at, from: this.settings(item.from, place), to: this.settings(item.to, place) };
      case 'context':
        return {
          kind: item.kind,
          at,
          source: item.source,
          text: this.context(item.text, place, item.source === 'other' || item.source === 'goal'),
        };
      case 'error':
        return { kind: item.kind, at, text: visitor.text(item.text, 'error', place) };
      case 'goal':
        return {
          kind: item.kind,
          at,
          text: visitor.text(item.text, 'prompt', place),
          state: this.optional(item.state, 'name', place),
        };
      case 'proposed-plan':
      case 'agent-message':
        return { kind: item.kind, at, text: visitor.text(item.text, 'reply', place) };
    }
  }

  private finding({ title, body, priority, path, startLine, endLine }: Finding<A>, place: Place<A>): Finding<B> {
    const { visitor } = this;
    return {
      title: visitor.text(title, 'reply', place),
      body: visitor.text(body, 'reply', place),
      priority,
      path: this.optional(path, 'reply', place),
      startLine,
      endLine,
    };
  }

  private images(images: Image<A>[] | undefined, role: Role, place: Place<A>): Image<B>[] | undefined {
    return images?.map(({ path, data }) => ({
      path: this.optional(path, role, place),
      data: this.visitor.image(data, place),
    }));
  }

  private file(file: FileChange<A>, outer: Place<A>): FileChange<B> {
    const place = { ...outer, file, isExtract: file.byCommand };
    return {
      path: this.visitor.text(file.path, 'path', place),
      change: file.change,
      movedTo: this.optional(file.movedTo, 'path', place),
      diff: this.visitor.text(file.diff, 'patch', place),
      cutBytes: file.cutBytes,
      added: file.added,
      removed: file.removed,
      byCommand: file.byCommand,
      whole: file.whole,
      applied: file.applied,
      id: file.id,
      movedToId: file.movedToId,
      stripped: this.stripped(file),
    };
  }

  private check({ command, aims, result }: CheckRun<A>, place: Place<A>): CheckRun<B> {
    return { command: this.visitor.text(command, 'command', { ...place, isExtract: true }), aims, result };
  }

  private call(call: Call<A>, place: Place<A>): Call<B> {
    const { visitor } = this;
    return {
      kind: call.kind,
      action: call.action,
      name: visitor.text(call.name, 'name', place),
      status: call.status,
      verdict: call.verdict,
      at: this.time(call.at),
      input: this.optional(call.input, inputRole(call), place),
      output: this.optional(call.output, 'output', place),
      carries: call.carries,
      reads: call.reads,
      writesMore: call.writesMore,
      commits: call.commits,
      aims: call.aims,
      glance: call.glance,
      cutBytes: call.cutBytes,
      exitCode: call.exitCode,
      durationMs: call.durationMs,
      cwd: this.optional(call.cwd, 'path', place),
      justification: this.optional(call.justification, 'command', place),
      byUser: call.byUser,
      inferred: call.inferred,
      orphan: call.orphan,
      commands: call.commands?.map((command) => visitor.text(command, 'command', place)),
      files: call.files?.map((file) => this.file(file, place)),
      check: call.check && this.check(call.check, place),
      steps: call.steps?.map(({ text, status }) => ({ text: visitor.text(text, 'reply', place), status })),
      questions: call.questions?.map(({ text, options, answers }) => ({
        text: visitor.text(text, 'reply', place),
        options: options.map(({ label, description }) => ({
          label: visitor.text(label, 'reply', place),
          description: this.optional(description, 'reply', place),
        })),
        answers: answers.map((answer) => visitor.text(answer, 'prompt', place)),
      })),
      images: this.images(call.images, 'output', place),
      calls: this.calls(call.calls, place),
      thread: this.child(call.thread, place),
    };
  }
}

/** A walk that only looks. */
export function looking<A>(see: (value: A, role: Role, place: Place<A>) => void): Walk<A, A> {
  const text: Visitor<A, A>['text'] = (value, role, place) => {
    see(value, role, place);
    return value;
  };
  return new Walk({ text, image: (data) => data });
}

/** A copy that is fit to publish. */
export function withoutKeys(replay: Replay): Replay {
  return { ...replay, ...new Walk<Clean, Clean>({ text: (text) => text, image: (data) => data }).thread(replay) };
}
