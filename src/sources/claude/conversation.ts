// From the records that stand, and those that were undone, to turns.

import type { ReadOptions } from '../../model/material.js';
import type { Call, Compaction, Item, Turn, TurnOrigin, Usage } from '../../model/thread.js';
import { sumUsage } from '../../model/usage.js';
import { Draft } from '../draft.js';
import { object, text } from '../storage/json.js';
import { CLAUDE } from './agent.js';
import { Calls } from './calls.js';
import type { Chain } from './chain.js';
import type { Entry, Node } from './entry.js';

interface Step {
  entry: Entry;
  node: Node;
  origin: TurnOrigin;
}

export interface Surroundings extends Pick<ReadOptions, 'onCall'> {
  isInherited(node: Node): boolean;
  spilled(name: string): string | undefined;
  /** Who wrote the prompts, unless a person did. */
  sender?: 'agent';
}

interface Response {
  turn: Turn<string>;
  usage: Usage;
  compacted?: true;
}

/** Every record of a response repeats its usage, and some hold partial counts. */
function largest(known: Usage, more: Usage): Usage {
  const { output } = more.output > known.output ? more : known;
  const { input, cachedInput, cacheWrite } = more.input > known.input ? more : known;
  return { input, cachedInput, cacheWrite, output, total: input + output };
}

/** A slash command that the client handles by itself prints its result, and gets no answer. */
function isAnswered(steps: Step[], index: number): boolean {
  for (let next = index + 1; next < steps.length; next++) {
    const { entry } = steps[next] as Step;
    if (entry.type === 'response' || entry.type === 'error' || entry.type === 'interruption') return true;
    if (entry.type !== 'context' || entry.isCommandOutput) return false;
  }
  return false;
}

export class Conversation {
  readonly draft = new Draft(CLAUDE);
  readonly calls: Calls;
  private readonly responses = new Map<string, Response>();
  private readonly seenCalls = new Set<string>();
  private compaction?: Compaction<string>;
  private shell?: Call<string>;

  constructor(
    chain: Chain,
    private readonly surroundings: Surroundings,
  ) {
    const steps = chain.steps.flatMap(({ node, isUndone }) => {
      const origin: TurnOrigin = isUndone ? 'undone' : surroundings.isInherited(node) ? 'inherited' : 'own';
      return node.entries.map((entry): Step => ({ entry, node, origin }));
    });
    const results = steps.flatMap(({ entry }) => (entry.type === 'result' ? [[entry.callId, entry] as const] : []));
    this.calls = new Calls(new Map(results), surroundings.spilled);
    for (const [index, step] of steps.entries()) {
      const { entry } = step;
      if (entry.type !== 'command') this.take(step);
      else if (isAnswered(steps, index)) this.take({ ...step, entry: { type: 'prompt', text: entry.text } });
      else this.take({ ...step, entry: { type: 'context', source: 'other', text: entry.text } });
    }
    for (const { turn, usage, compacted } of this.responses.values()) {
      turn.usage = sumUsage([turn.usage, usage]);
      turn.context.push({ tokens: usage.total, compacted });
    }
  }

  private enter({ entry, node, origin }: Step): void {
    const { draft } = this;
    if (draft.turn?.origin === 'undone' && origin !== 'undone') draft.resume();
    const opensTurn = (entry.type === 'prompt' && !entry.isQueued) || (entry.type === 'shell' && !this.shell);
    const needsTurn = entry.type !== 'context' && entry.type !== 'result' && entry.type !== 'duration';
    if (opensTurn || (needsTurn && draft.turn?.origin !== origin)) draft.begin(node.id, node.at, origin);
    if (entry.type === 'prompt' || entry.type === 'response') this.shell = undefined;
  }

  private take(step: Step): void {
    const { entry, node, origin } = step;
    const { draft } = this;
    const { at } = node;
    // What was undone must not join a turn that stands.
    if (
      origin === 'undone' &&
      draft.turn?.origin !== 'undone' &&
      (entry.type === 'context' || entry.type === 'duration')
    )
      return;
    this.enter(step);
    switch (entry.type) {
      case 'prompt':
        draft.add({
          kind: 'prompt',
          at,
          text: entry.text,
          images: entry.images,
          sender: entry.sender ?? this.surroundings.sender,
        });
        break;
      case 'reply':
      case 'reasoning':
      case 'error':
        draft.add({ kind: entry.type, at, text: entry.text });
        break;
      case 'context':
        draft.add({ kind: 'context', at, source: entry.source, text: entry.text });
        break;
      case 'response':
        this.respond(entry, at);
        break;
      case 'call':
        this.call(entry, node);
        break;
      case 'shell':
        this.shell = {
          kind: 'call',
          action: 'command',
          name: 'Bash',
          at,
          status: 'unknown',
          input: entry.text,
          cwd: node.cwd,
          byUser: true,
        };
        draft.add(this.shell);
        break;
      case 'shell-output':
        if (this.shell) this.shell.output = entry.text;
        break;
      case 'notification':
        this.calls.notify(entry);
        this.endAnswer();
        break;
      case 'compaction':
      case 'summary':
        this.compact(entry.type === 'summary' ? entry.text : undefined, at);
        break;
      case 'interruption':
        if (draft.turn) draft.turn.status = 'interrupted';
        break;
      case 'duration':
        if (draft.turn) draft.turn.durationMs = (draft.turn.durationMs ?? 0) + entry.ms;
        break;
      case 'result':
      case 'command':
        break;
    }
  }

  private respond({ id, model, usage }: Entry & { type: 'response' }, at: number | undefined): void {
    const known = this.responses.get(id);
    this.draft.useModel(model, at);
    if (!usage?.total) return;
    if (known) known.usage = largest(known.usage, usage);
    else this.responses.set(id, { turn: this.draft.turn as Turn<string>, usage, compacted: this.compaction && true });
    this.compaction = undefined;
  }

  private call(entry: Entry & { type: 'call' }, node: Node): void {
    if (entry.id && this.seenCalls.has(entry.id)) return;
    this.seenCalls.add(entry.id);
    const { draft } = this;
    const { at } = node;
    const { call, isNested, words } = this.calls.make(entry, node);
    const plan = /^exit_?plan_?mode$/i.test(entry.name) ? text(object(entry.input).plan) : undefined;
    if (plan) draft.add({ kind: 'proposed-plan', at, text: plan });
    if (!isNested && !(plan && call.status === 'ok')) draft.add(call);
    if (words) draft.add({ kind: 'prompt', at, text: words });
    this.surroundings.onCall?.(call);
  }

  /** The agent had answered, and goes on only because background work has ended. */
  private endAnswer(): void {
    const last: Item<string> | undefined = this.draft.turn?.items.findLast(({ kind }) => kind !== 'context');
    if (last?.kind === 'reply') last.phase = 'final';
  }

  /** Newer releases write a boundary and then the summary, and 1.0 only the summary. */
  private compact(summary: string | undefined, at: number | undefined): void {
    if (!this.compaction || this.compaction.summary !== undefined || summary === undefined) {
      this.compaction = { kind: 'compaction', at };
      this.draft.add(this.compaction);
    }
    this.compaction.summary = summary;
  }
}
