// What a transcript's records come to. Only chosen fields get here: no signature, account id or whole file.

import type { ContextSource, Image, Prompt, Usage } from '../../model/thread.js';
import type { Json } from '../storage/json.js';

export interface Result {
  type: 'result';
  callId: string;
  text: string;
  isError: boolean;
  images: Image<string>[];
  /** The tool's own account of it. Most results of sub-agents lack one. */
  detail: Json;
}

export type Entry =
  /** `isQueued`: it was typed while the agent worked, and joined that turn. */
  | { type: 'prompt'; text: string; images?: Image<string>[]; sender?: Prompt<string>['sender']; isQueued?: true }
  /** A slash command, which is a prompt if the model answers it. */
  | { type: 'command'; text: string }
  | { type: 'context'; source: ContextSource; text: string; isCommandOutput?: true }
  | { type: 'shell' | 'shell-output' | 'reply' | 'reasoning' | 'error' | 'summary'; text: string }
  | { type: 'response'; id: string; model?: string; usage?: Usage }
  | { type: 'call'; id: string; name: string; input: unknown }
  | Result
  /** Background work has ended. */
  | { type: 'notification'; callId?: string; taskId?: string; status?: string; summary?: string; result?: string }
  | { type: 'duration'; ms: number }
  | { type: 'compaction' | 'interruption' };

/** A record with a place in the tree. */
export interface Node {
  id: string;
  parentId?: string;
  isMessage: boolean;
  isSidechain: boolean;
  /** The thread that first wrote it, if the record says. */
  sessionId?: string;
  at?: number;
  cwd?: string;
  branch?: string;
  version?: string;
  client?: string;
  entries: Entry[];
}

export const isTyped = (entry: Entry): boolean => entry.type === 'prompt' && !entry.sender && !entry.isQueued;
