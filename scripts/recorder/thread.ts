// A thread as a scenario sees it: each method has Codex do something, and enters that in the ledger.

import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger, toolFact } from './ledger.js';
import type { Step } from './model/step.js';
import type { Recording } from './recording.js';
import type { ThreadTruth } from './truth.js';
import { until } from './until.js';
import { CODEX_HOME, rollouts } from './world/places.js';
import type { OpenOptions, TurnOptions, Writer } from './writers/writer.js';

interface ScriptedTurn extends TurnOptions {
  fails?: boolean;
  /** What the user does while the turn runs. */
  during?: () => Promise<void>;
}

export class Thread {
  readonly ledger = new Ledger();
  /** Unknown until Codex has chosen it. */
  id?: string;
  /** The model's replies still to come, one for each request. */
  steps: Step[] = [];
  streaming = false;
  /** Milliseconds that the model takes over an item, on average. */
  pace = 60;
  readonly turnIds: string[] = [];
  /** Prompts taken over from the thread that this one came from. */
  inherited: string[] = [];
  /** What the model answers when the terminal UI asks it for a name. */
  generatedTitle?: string;

  private readonly releases = new Set<string>();
  private readonly writerKinds = new Set<string>();
  private readonly names: string[] = [];
  private archived = false;
  private parentId?: string;
  private forkedFromId?: string;

  constructor(
    private readonly recording: Recording,
    readonly scenario: string,
    private writer: Writer,
  ) {
    this.noteWriter();
    recording.threads.push(this);
  }

  /** Opens the thread again in a new process, of the release now in use. */
  async resume(options: OpenOptions = {}): Promise<this> {
    await this.writer.close();
    this.writer = this.recording.newWriter(options.via);
    this.noteWriter();
    await this.writer.open(this, options);
    return this;
  }

  async turn(text: string, steps: Step[], options: ScriptedTurn = {}): Promise<void> {
    this.ledger.beginTurn();
    this.ledger.note({ type: 'prompt', text, image: Boolean(options.image) });
    if (options.fails) this.ledger.note({ type: 'failure' });
    await this.play(steps, () => Promise.all([this.writer.turn(this, text, options), options.during?.()]));
    await sleep(this.pace * 3);
  }

  async whenStepsLeft(count: number, thenMs: number): Promise<void> {
    await until('a scripted reply to be used', () => this.steps.length <= count && !this.streaming);
    await sleep(thenMs);
  }

  async interrupt(): Promise<void> {
    await this.whenStepsLeft(0, 1500);
    this.ledger.note({ type: 'abort' });
    await this.writerThatCan('interrupt').interrupt(this);
  }

  async steer(text: string): Promise<void> {
    await this.whenStepsLeft(this.steps.length - 1, 500);
    this.ledger.note({ type: 'prompt', text });
    await this.writerThatCan('steer').steer(this, text);
  }

  compact(step: Step): Promise<void> {
    return this.play([step], () => this.writerThatCan('compact').compact(this));
  }

  /** The reviewer is a child thread, so this one makes no request. */
  review(instructions: string): Promise<void> {
    return this.play([], () => this.writerThatCan('review').review(this, instructions));
  }

  /** A command that the user runs herself, with `!command`. */
  async userShell(command: string, prints: string): Promise<void> {
    this.ledger.note(
      toolFact('user_shell', null, { kind: 'user_shell', command, exit_code: 0, output_includes: prints }),
    );
    await this.writerThatCan('userShell').userShell(this, command);
  }

  async rename(name: string): Promise<void> {
    await this.writerThatCan('rename').rename(this, name);
    this.names.push(name);
  }

  suggestTitle(): string | undefined {
    if (this.generatedTitle && !this.names.length) this.names.push(this.generatedTitle);
    return this.generatedTitle;
  }

  async archive(): Promise<void> {
    await this.writerThatCan('archive').archive(this);
    this.archived = true;
  }

  async dropLastTurn(): Promise<void> {
    await this.writerThatCan('dropLastTurn').dropLastTurn(this);
    this.ledger.dropLastTurn();
  }

  /** Forks at the end, or after the first `keepTurns` turns. */
  async fork(scenario: string, keepTurns?: number): Promise<Thread> {
    const id = await this.writerThatCan('fork').fork(this, keepTurns ? this.turnIds[keepTurns - 1] : undefined);
    const fork = new Thread(this.recording, scenario, this.writer);
    fork.id = id;
    fork.forkedFromId = this.id;
    fork.inherited = this.prompts().slice(0, keepTurns);
    return fork;
  }

  /** Scripts the next thread that Codex starts by itself. */
  expectChild(scenario: string, steps: Step[], inherited: string[] = []): Thread {
    const child = new Thread(this.recording, scenario, this.writer);
    child.parentId = this.id;
    child.forkedFromId = inherited.length ? this.id : undefined;
    child.inherited = inherited;
    child.steps = steps;
    // Slow enough that the parent is already waiting when the child ends.
    child.pace = 250;
    this.recording.model.children.push(child);
    return child;
  }

  rolloutPath(): string {
    const [file] = this.rollouts();
    if (!file) throw new Error(`${this.scenario} has no rollout`);
    return file;
  }

  /** Undefined for a thread that Codex never started. */
  truth(): ThreadTruth | undefined {
    if (!this.id) return undefined;
    const firstPrompt = this.parentId || this.forkedFromId ? undefined : this.prompts()[0];
    return {
      id: this.id,
      scenario: this.scenario,
      releases: [...this.releases],
      writers: [...this.writerKinds],
      rollouts: this.rollouts().map((file) => path.relative(CODEX_HOME, file)),
      title: this.names.at(-1) ?? firstPrompt ?? null,
      names: this.names,
      archived: this.archived,
      parent_id: this.parentId ?? null,
      forked_from_id: this.forkedFromId ?? null,
      inherited_prompts: this.inherited,
      ...this.ledger.content(),
    };
  }

  private async play(steps: Step[], action: () => Promise<unknown>): Promise<void> {
    this.recording.model.current = this;
    this.steps = [...steps];
    await action();
    if (this.steps.length)
      this.recording.report(`${this.scenario}: ${this.steps.length} scripted replies were never requested`);
    // The earliest releases tell the id to neither the client nor the model.
    this.id ??= rollouts()
      .at(-1)
      ?.match(/([\da-f-]{36})\.jsonl/)?.[1];
  }

  private prompts(): string[] {
    return [...this.inherited, ...this.ledger.prompts()];
  }

  private rollouts(): string[] {
    return rollouts().filter((file) => this.id && file.includes(this.id));
  }

  private noteWriter(): void {
    this.releases.add(this.writer.codex.version);
    this.writerKinds.add(this.writer.kind);
  }

  private writerThatCan<Ability extends keyof Writer>(ability: Ability): Pick<Required<Writer>, Ability> {
    if (!this.writer[ability]) throw new Error(`${this.writer.kind} has no way to ${ability}`);
    return this.writer as Required<Writer>;
  }
}
