// A writer is one of Codex's front ends, driven so that it writes to the home.

import type { Thread } from '../thread.js';
import type { Codex } from '../world/codex.js';

export interface OpenOptions {
  /** When absent, whatever an editor would use in that release. */
  via?: 'exec' | 'tui';
  model?: string;
  provider?: string;
  approvalPolicy?: string;
  /** More parameters for `thread/start`. */
  start?: object;
}

export interface TurnOptions {
  image?: string;
  model?: string;
  /** More parameters for `turn/start`. */
  params?: object;
}

export interface Writer {
  readonly kind: 'app-server' | 'proto' | 'exec' | 'tui';
  readonly codex: Codex;
  /** Starts the thread, or resumes it if it has an id. */
  open(thread: Thread, options: OpenOptions): Promise<void>;
  turn(thread: Thread, text: string, options: TurnOptions): Promise<void>;
  /** May be called again. */
  close(): Promise<void>;
  interrupt?(thread: Thread): Promise<void>;
  steer?(thread: Thread, text: string): Promise<void>;
  compact?(thread: Thread): Promise<void>;
  review?(thread: Thread, instructions: string): Promise<void>;
  userShell?(thread: Thread, command: string): Promise<void>;
  rename?(thread: Thread, name: string): Promise<void>;
  archive?(thread: Thread): Promise<void>;
  dropLastTurn?(thread: Thread): Promise<void>;
  /** Gives the new thread's id. */
  fork?(thread: Thread, lastTurnId: string | undefined): Promise<string>;
}
