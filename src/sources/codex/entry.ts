// What ingest hands to merge: one stored record's meaning, free of Codex's shapes but not yet joined.

import type {
  Call,
  CallStatus,
  ContextSource,
  Image,
  Item,
  Prompt,
  Reply,
  Review,
  Settings,
  Usage,
} from '../../model/thread.js';

export interface StoredRecord {
  line: number;
  /** Of the line's first byte, uncompressed. */
  offset: number;
  ordinal?: number;
  at?: number;
  entries: Entry[];
}

/** Codex writes most things twice: as the user saw it (`event`) and as the model saw it (`model`). */
export type Family = 'event' | 'model';

export type Entry = { turnId?: string } & (
  | { type: 'header'; header: Header }
  | { type: 'turn-start'; contextWindow?: number }
  | TurnEnd
  | { type: 'settings'; settings: Settings<string> }
  | PromptEntry
  | { type: 'context'; source: ContextSource; text: string }
  | ReplyEntry
  | { type: 'reasoning'; family: Family; id?: string; parts: string[] }
  | { type: 'proposed-plan'; text: string }
  | CallStart
  | CallResult
  | Operation
  | { type: 'agent-started'; callId?: string; agentId: string; agentName?: string }
  | { type: 'usage'; threadId?: string; usage: Usage }
  | { type: 'token-snapshot'; total: Usage; last: Usage; contextWindow?: number }
  | { type: 'compaction'; family: Family; summary?: string }
  | { type: 'review-start'; request?: string }
  | { type: 'review-end'; review: Review<string> }
  | { type: 'rollback'; turns: number }
  | { type: 'name'; name: string }
  | { type: 'item'; item: Item<string> }
  | { type: 'speech'; byUser: boolean; text: string; handedOver?: true }
  | { type: 'damaged'; cause?: 'oversized' | 'lfs' }
  | { type: 'unknown'; name: string }
);

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

export type ThreadRole = 'main' | 'agent' | 'reviewer' | 'internal';

export interface Header {
  id: string;
  role: ThreadRole;
  createdAt?: number;
  cwd?: string;
  codexVersion?: string;
  client?: string;
  /** Begun in the terminal UI, the only client that writes to history.jsonl. */
  fromTerminal?: boolean;
  fromExec?: boolean;
  branch?: string;
  commit?: string;
  /** Teaches redaction which repository is private. Never exported. */
  remote?: string;
  memoryMode?: string;
  parentId?: string;
  forkedFromId?: string;
  agentName?: string;
  instructions?: string;
  /** The earlier rollout that this one continues, and where it leaves it. */
  base?: HistoryBase;
  /** Where a sub-agent's copy of its parent's history ends. */
  firstOwnOrdinal?: number;
  /** The transcript came through Codex's API, which carries less than the files. */
  fromApi?: true;
}

export interface HistoryBase {
  rolloutId: string;
  endOrdinal?: number;
  endOffset?: number;
}

export interface TurnEnd {
  type: 'turn-end';
  status: 'completed' | 'failed' | 'interrupted';
  durationMs?: number;
  error?: string;
}

export interface PromptEntry {
  type: 'prompt';
  /** `sole` is a prompt from a store that writes no twins. */
  family: Family | 'sole';
  id?: string;
  prompt: Prompt<string>;
  /** What an IDE put before the request. */
  preamble?: string;
  /** Set when the text has the form of something that Codex injects. */
  injected?: ContextSource;
  /** Codex marked it as a prompt, so it is one even without its event. */
  isCertain?: boolean;
}

export interface ReplyEntry {
  type: 'reply';
  family: Family;
  id?: string;
  reply: Reply<string>;
  /** Reasoning that stood inside the text. */
  thought?: string;
  /** A proposed plan that stood inside the text. */
  plan?: string;
  /** Another agent's calls and results that stood inside the text. They have no ids, and pair by order. */
  calls?: (CallStart | CallResult)[];
  /** The text read as a reviewer's verdict, if it has that form. */
  verdict?: Review<string>;
  /** Sent by a tool call, so it has no twin. */
  async?: boolean;
}

export interface CallStart {
  type: 'call';
  callId?: string;
  call: Call<string>;
  /** The running process or script that this call continues. */
  sessionId?: string;
  cellId?: string;
  /** Operations that a script's source spells out. */
  named?: CallStart[];
  /** Of a named operation: its script may have passed it by. */
  isConditional?: boolean;
  /** Of a named operation: had it failed, so would its script. */
  failsScript?: boolean;
  /** Question ids, in the order of `call.questions`. */
  questionIds?: string[];
}

/** What the model was told about a call. */
export interface CallResult {
  type: 'result';
  callId?: string;
  /** One for each value that a script printed; otherwise one. */
  parts: OutputPart[];
  images: Image<string>[];
  status?: CallStatus;
  durationMs?: number;
  cellId?: string;
  agentId?: string;
  answers?: Map<string, string[]>;
}

export interface OutputPart {
  text: string;
  exitCode?: number;
  durationMs?: number;
  /** Set where words, and no exit code, tell how a command ended. */
  status?: CallStatus;
  /** The process is still running under this id. */
  sessionId?: string;
}

/** A finished call as the user saw it. It may be the twin of a `CallStart`, part of a script, or all there is. */
export interface Operation {
  type: 'operation';
  callId?: string;
  call: Call<string>;
  sessionId?: string;
  agentId?: string;
  /** This store never has a separate start. */
  sole?: boolean;
}
