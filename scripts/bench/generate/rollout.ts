// One rollout file while it is written: its clock, its size, and the envelope of each record family.

import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Patch } from './patches.js';
import { int, uuid7 } from './random.js';
import { noun } from './words.js';

export type Mode = 'legacy' | 'paginated';

export const MODEL = 'gpt-5.5';

export class Rollout {
  readonly id: string;
  readonly cwd = `/home/mira/work/${noun()}-service`;
  readonly path: string;
  readonly paginated: boolean;
  readonly secrets: string[] = [];
  /** Oldest first, starting from an empty folder. */
  readonly patches: Patch[] = [];
  firstPrompt = '';
  turnId = '';
  now: number;
  size = 0;
  private lines = 0;
  private readonly descriptor: number;

  constructor(
    home: string,
    mode: Mode,
    readonly start: number,
    private readonly targetSize: number,
    remote?: string,
  ) {
    this.paginated = mode === 'paginated';
    this.now = start;
    this.id = uuid7(start);
    const timestamp = new Date(start).toISOString();
    const name = `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${this.id}.jsonl`;
    this.path = join(home, 'sessions', ...timestamp.slice(0, 10).split('-'), name);
    mkdirSync(dirname(this.path), { recursive: true });
    this.descriptor = openSync(this.path, 'wx');
    const version = this.paginated ? { cli_version: '0.177.3', history_mode: mode } : { cli_version: '0.126.0' };
    const git = remote && { repository_url: remote };
    this.record('session_meta', { id: this.id, timestamp, cwd: this.cwd, source: 'cli', git, ...version });
  }

  get remaining(): number {
    return this.targetSize - this.size;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  record(type: string, payload: object): void {
    this.now += int(0, 3);
    const timestamp = new Date(this.now).toISOString();
    const line = JSON.stringify({ timestamp, ...(this.paginated && { ordinal: this.lines }), type, payload });
    this.size += writeSync(this.descriptor, `${line}\n`);
    this.lines++;
  }

  event(type: string, fields: object): void {
    this.record('event_msg', { type, ...fields });
  }

  /** The record family that the model sees. */
  response(type: string, fields: object): void {
    this.record('response_item', { type, ...fields });
  }

  /** The record family that the user interface shows, in paginated mode. */
  item(type: string, fields: object): void {
    this.event('item_completed', { thread_id: this.id, turn_id: this.turnId, item: { type, ...fields } });
  }
}
