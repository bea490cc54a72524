// One home in the making: the release in use, the scripted model, and every thread so far.

import { messageOf } from './command.js';
import { MockModel } from './model/server.js';
import type { Scenarios } from './scenarios/scenario.js';
import { Thread } from './thread.js';
import { type Codex, setUpCodex } from './world/codex.js';
import { createWorld, resetRepo } from './world/create.js';
import { AppServer } from './writers/app-server.js';
import { ConversationServer } from './writers/conversation-server.js';
import { Exec } from './writers/exec.js';
import { Proto } from './writers/proto.js';
import { Tui } from './writers/tui.js';
import type { OpenOptions, Writer } from './writers/writer.js';

export interface RecordingOptions {
  /** Names of the scenarios to play; all of them when absent. */
  only?: string[];
  /** Keep the databases under `CODEX_SQLITE_HOME`. */
  splitSqlite?: boolean;
  /** Copy the home while Codex is still running. */
  live?: boolean;
}

export class Recording {
  readonly threads: Thread[] = [];
  readonly model = new MockModel((problem) => this.report(problem));
  codex: Codex;
  /** How often Codex departed from the script. */
  problems = 0;
  private readonly writers: Writer[] = [];

  private constructor(
    readonly release: string,
    readonly options: RecordingOptions,
  ) {
    this.codex = setUpCodex(release, options.splitSqlite);
  }

  static async begin(release: string, options: RecordingOptions = {}): Promise<Recording> {
    createWorld();
    const recording = new Recording(release, options);
    await recording.model.listen();
    return recording;
  }

  report(problem: string): void {
    this.problems++;
    console.error(`  PROBLEM ${this.codex.version} ${problem}`);
  }

  /** Switches to another release, keeping the home. */
  use(version: string): void {
    this.codex = setUpCodex(version, this.options.splitSqlite);
  }

  since(minor: number): boolean {
    return this.codex.minor >= minor;
  }

  newWriter(via: OpenOptions['via']): Writer {
    const Editor = this.since(80) ? AppServer : this.since(50) ? ConversationServer : Proto;
    const writer = new (via ? { exec: Exec, tui: Tui }[via] : Editor)(this.codex);
    this.writers.push(writer);
    return writer;
  }

  async closeWriters(): Promise<void> {
    for (const writer of this.writers.splice(0)) await writer.close();
  }

  async start(scenario: string, options: OpenOptions = {}): Promise<Thread> {
    const writer = this.newWriter(options.via);
    const thread = new Thread(this, scenario, writer);
    await writer.open(thread, options);
    return thread;
  }

  /** Plays those that the release supports, in order, each on a clean checkout. */
  async playAll(scenarios: Scenarios): Promise<void> {
    const { only, live } = this.options;
    for (const [name, { since = 0, until = Number.POSITIVE_INFINITY, run }] of Object.entries(scenarios)) {
      if (!this.since(since) || this.codex.minor > until || (only && !only.includes(name))) continue;
      const started = Date.now();
      resetRepo();
      await run(this, name).catch((error) => this.report(`${name}: ${messageOf(error)}`));
      if (!live) await this.closeWriters();
      console.error(`${this.codex.version} ${name} ${Date.now() - started} ms`);
    }
  }
}
