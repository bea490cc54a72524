// One rollout file while it is written: its clock, its size, and the envelope of each record family.

import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hex, int, pick, uuid7 } from './random.js';
import { fill, NOUNS, noun, paragraph, verb } from './words.js';

export type Mode = 'legacy' | 'paginated';
export type Fields = Record<string, unknown>;

export const MODES: Mode[] = ['paginated', 'legacy'];
export const MODEL = 'gpt-5.5';
export const CLI_VERSION: Record<Mode, string> = { legacy: '0.126.0', paginated: '0.177.3' };
const ID_PREFIX = {
  message: 'msg',
  reasoning: 'rs',
  function_call: 'fc',
  function_call_output: 'fco',
  custom_tool_call: 'ctc',
  custom_tool_call_output: 'ctco',
};

export const seconds = (ms: number): number => Math.floor(ms / 1000);
export const inputText = (text: string): Fields => ({ type: 'input_text', text });

export class Rollout {
  readonly id: string;
  readonly cwd: string;
  readonly git: { commit_hash: string; branch: string };
  readonly path: string;
  readonly paginated: boolean;
  /** The prompts, as history.jsonl holds them. */
  readonly typed: { session_id: string; ts: number; text: string }[] = [];
  readonly totals = {
    input_tokens: 0,
    cached_input_tokens: 0,
    output_tokens: 0,
    reasoning_output_tokens: 0,
    total_tokens: 0,
  };
  name?: string;
  now: number;
  size = 0;
  turnId = '';
  contextTokens = 9000;
  private lines = 0;
  private historySequence = 0;
  private readonly descriptor: number;

  constructor(
    home: string,
    readonly mode: Mode,
    readonly start: number,
    readonly targetSize: number,
  ) {
    this.paginated = mode === 'paginated';
    this.now = start;
    this.id = uuid7(start);
    this.cwd = `/home/mira/work/${pick(NOUNS)}-service`;
    this.git = { commit_hash: hex(40), branch: `fix/${verb()}-${noun()}` };
    const stamp = new Date(start).toISOString().slice(0, 19).replaceAll(':', '-');
    const relativePath = `sessions/${stamp.slice(0, 10).replaceAll('-', '/')}/rollout-${stamp}-${this.id}.jsonl`;
    this.path = join(home, relativePath);
    mkdirSync(dirname(this.path), { recursive: true });
    this.descriptor = openSync(this.path, 'wx');
  }

  get remaining(): number {
    return this.targetSize - this.size;
  }

  writeHeader(): void {
    this.record('session_meta', {
      ...(this.paginated && { session_id: this.id }),
      id: this.id,
      timestamp: new Date(this.start).toISOString(),
      cwd: this.cwd,
      originator: 'codex-tui',
      cli_version: CLI_VERSION[this.mode],
      source: 'cli',
      model_provider: 'openai',
      base_instructions: { text: fill(Math.min(20_000, this.targetSize / 10), paragraph) },
      ...(this.paginated && { thread_source: 'user', history_mode: 'paginated' }),
      git: this.git,
    });
  }

  close(): void {
    closeSync(this.descriptor);
  }

  record(type: string, payload: Fields, extra?: Fields): void {
    this.now += int(0, 3);
    const timestamp = new Date(this.now).toISOString();
    const line = JSON.stringify({ timestamp, ...(this.paginated && { ordinal: this.lines }), type, payload, ...extra });
    this.size += writeSync(this.descriptor, `${line}\n`);
    this.lines++;
  }

  event(type: string, fields?: Fields): void {
    this.record('event_msg', { type, ...fields });
  }

  /** The record family that the model sees. */
  response(type: keyof typeof ID_PREFIX, fields: Fields, contentKinds?: string[]): void {
    if (!this.paginated) {
      this.record('response_item', { type, ...fields });
      return;
    }
    const id = fields.id ?? `${ID_PREFIX[type]}_${uuid7(this.now)}`;
    const passthrough = { turn_id: this.turnId, content_item_kinds: contentKinds };
    const payload = { type, id, ...fields, internal_chat_message_metadata_passthrough: passthrough };
    const metadata = { history_sequence: ++this.historySequence, client_authored: false };
    this.record('response_item', payload, { metadata });
  }

  /** The record family that the user interface shows, in paginated mode. */
  item(type: string, fields: Fields, startedAt = this.now): void {
    this.event('item_completed', {
      thread_id: this.id,
      turn_id: this.turnId,
      item: { type, ...fields },
      started_at_ms: startedAt,
      completed_at_ms: this.now,
    });
  }

  message(role: string, content: Fields[], kind: string, fields?: Fields): void {
    this.response(
      'message',
      { role, content, ...fields },
      content.map(() => kind),
    );
  }
}
