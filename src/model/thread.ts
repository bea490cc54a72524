// The replay model, generic in its text: `string` after merging, `Clean` after redaction.
// Times are milliseconds since the epoch, or since the thread began when redaction made them relative.

import type { Term } from './agent.js';
import type { Keyed } from './keys.js';
import type { Tied } from './ties.js';

export interface Thread<T> {
  thread: ThreadInfo<T>;
  turns: Turn<T>[];
  /** This thread's own responses, as the provider reported them. */
  usage: Usage | null;
  notes: Note<T>[];
}

export type ThreadStatus = 'complete' | 'incomplete' | 'metadata-only';
/** A term names the store that held it. */
export type TitleSource = 'prompt' | 'agent' | 'label' | 'author' | Term;

export interface ThreadInfo<T> {
  id: T;
  /** Absent from exports of 0.2.0 and before, which are all Codex's. */
  agent?: Term;
  title: T;
  titleSource: TitleSource;
  status: ThreadStatus;
  archived: boolean;
  parentId?: T;
  forkedFromId?: T;
  agentName?: T;
  createdAt?: number;
  updatedAt?: number;
  cwd?: T;
  branch?: T;
  commit?: T;
  agentVersion?: T;
  /** The same, for Codex. It is the name that format 1 began with. */
  codexVersion?: T;
  client?: T;
  memoryMode?: T;
  /** In order of first use. */
  models: T[];
  /** The last that were in force. */
  settings: Settings<T>;
  stores: Term[];
  /** Counts the turns that a selection left out too. */
  turnCount: number;
}

export interface Settings<T> {
  model?: T;
  effort?: T;
  approval?: T;
  sandbox?: T;
}

export type TurnOrigin = 'own' | 'inherited' | 'undone';
export type TurnStatus = 'completed' | 'failed' | 'interrupted' | 'open';

export interface Turn<T> extends Keyed {
  /** Position in the whole thread, from 1. Selecting turns does not renumber them. */
  number: number;
  origin: TurnOrigin;
  status: TurnStatus;
  startedAt?: number;
  endedAt?: number;
  /** As the agent reported it. Never derived from the two times above. */
  durationMs?: number;
  usage: Usage | null;
  /** How full the context was after each response. */
  context: ContextSample[];
  contextWindow?: number;
  items: Item<T>[];
  /** The author's remarks. */
  annotations?: T[];
}

export interface ContextSample {
  tokens: number;
  /** A compaction came just before this sample. */
  compacted?: true;
}

/** `cachedInput` and `cacheWrite` are parts of `input`, and `reasoningOutput` is part of `output`. */
export interface Usage {
  input: number;
  cachedInput: number;
  /** Like `reasoningOutput`, absent where the provider does not report it. */
  cacheWrite?: number;
  output: number;
  reasoningOutput?: number;
  total: number;
}

export type Item<T> =
  | Prompt<T>
  | Reply<T>
  | Reasoning<T>
  | Call<T>
  | Review<T>
  | Compaction<T>
  | SettingsChange<T>
  | Context<T>
  | Notice<T>;

/** A text that redaction can put a marker in place of. `step` is all of an item. */
export type Part = 'step' | 'text' | 'explanation' | 'input' | 'output' | 'path' | 'diff';

export interface Strippable {
  /** These parts are markers. No stage tells that from their words. */
  stripped?: Part[];
}

interface Timed extends Keyed, Tied, Strippable {
  at?: number;
}

export interface Prompt<T> extends Timed {
  kind: 'prompt';
  text: T;
  /** Absent when a person typed it. */
  sender?: 'agent' | 'automation' | 'voice';
  /** The names of files that were attached. */
  attachments?: T[];
  images?: Image<T>[];
}

export interface Reply<T> extends Timed {
  kind: 'reply';
  text: T;
  phase?: 'commentary' | 'final';
  findings?: Finding<T>[];
}

export interface Reasoning<T> extends Timed {
  kind: 'reasoning';
  text: T;
}

export type CallStatus = 'ok' | 'failed' | 'denied' | 'aborted' | 'running' | 'unknown';
export type Action =
  'command' | 'input' | 'patch' | 'script' | 'plan' | 'mcp' | 'search' | 'question' | 'agent' | 'image' | 'tool';

/** What a call's output holds: files' contents, search hits, file names, a test or build, an MCP result, or more. */
export type Cargo = 'contents' | 'hits' | 'listing' | 'check' | 'mcp' | 'other';

/** How a call ended, for a reader. `relayed` is a script that only passes on how its calls ended. */
export type Verdict = CallStatus | 'no-matches' | 'differs' | 'stopped' | 'not-sent' | 'relayed';

/** The tests, builds or linters in one command. */
export interface CheckRun<T> {
  /** As written, without the rest of the line, after a `cd` if it ran in another folder than the thread's. */
  command: T;
  /** One for each check. The same check in the same folder has the same number, however it is spelled. */
  aims: number[];
  result: 'passed' | 'failed' | 'unknown';
}

/** What `interpret/` found out from a call's raw text. Its numbers only tell equal things from different ones. */
export interface Facts<T> {
  verdict?: Verdict;
  /** Absent when it is none of the known kinds. */
  carries?: Cargo[];
  /** The files that it read. */
  reads?: number[];
  /** It also wrote files that its text does not name. */
  writesMore?: true;
  /** It runs `git commit`. */
  commits?: true;
  /** What a failure set out to do, or what any other call is known to have done. */
  aims?: number[];
  check?: CheckRun<T>;
  /** Release 0.1.0 took it for a look around. The numbers in links to steps depend on that. */
  glance?: true;
}

export interface Call<T> extends Timed, Facts<T> {
  kind: 'call';
  action: Action;
  /** The tool's name; `server.tool` for MCP. */
  name: T;
  status: CallStatus;
  /** By action: the command, the keys sent, the script, the query, the task, the path, or arguments as JSON. */
  input?: T;
  output?: T;
  /** Bytes that the size budget took from the middle of `output`. */
  cutBytes?: number;
  exitCode?: number;
  durationMs?: number;
  cwd?: T;
  /** Why the model asked to leave the sandbox. */
  justification?: T;
  /** The user ran it, with `!command`. */
  byUser?: true;
  /** Read from a script's source, because the agent stored no record of it. */
  inferred?: true;
  /** Its start is missing from the store. */
  orphan?: true;
  /** Commands that a script's source names. */
  commands?: T[];
  files?: FileChange<T>[];
  steps?: PlanStep<T>[];
  questions?: Question<T>[];
  images?: Image<T>[];
  calls?: Call<T>[];
  thread?: Thread<T>;
}

export interface FileChange<T> extends Strippable {
  /** Absolute, or from the thread's folder. A source may give it from the call's folder. */
  path: T;
  change: 'add' | 'update' | 'delete';
  movedTo?: T;
  /** Unified hunks. A bare `@@` starts a hunk whose line numbers were not recorded. */
  diff: T;
  cutBytes?: number;
  /** Each is absent when the record does not hold the lines. */
  added?: number;
  removed?: number;
  /** Read from the text of a command. The diff is empty unless that text holds the new lines. */
  byCommand?: true;
  /** The file was replaced whole, and may or may not have existed. */
  whole?: true;
  /** Whether the change took place. */
  applied?: 'yes' | 'no' | 'unknown';
  /** The number of the file, and of the one that it became. */
  id?: number;
  movedToId?: number;
}

export interface PlanStep<T> {
  text: T;
  status: 'pending' | 'in-progress' | 'completed';
}

export interface Question<T> {
  text: T;
  options: { label: T; description?: T }[];
  answers: T[];
}

export interface Image<T> {
  path?: T;
  /** A `data:` URL, present only when images were asked for. */
  data?: T;
}

export interface Review<T> extends Timed {
  kind: 'review';
  request?: T;
  verdict?: T;
  explanation?: T;
  findings: Finding<T>[];
  /** The reviewer's commands, when its own thread is lost. */
  calls?: Call<T>[];
  thread?: Thread<T>;
}

export interface Finding<T> {
  title: T;
  body: T;
  priority?: number;
  path?: T;
  startLine?: number;
  endLine?: number;
}

export interface Compaction<T> extends Timed {
  kind: 'compaction';
  /** Present only when context was asked for. */
  summary?: T;
}

export interface SettingsChange<T> extends Timed {
  kind: 'settings';
  from: Settings<T>;
  to: Settings<T>;
}

export type ContextSource = 'instructions' | 'environment' | 'ide' | 'skill' | 'hook' | 'goal' | 'other';

/** Text that the model saw and nobody typed. */
export interface Context<T> extends Timed {
  kind: 'context';
  source: ContextSource;
  /** Present only when context was asked for. */
  text?: T;
}

export interface Notice<T> extends Timed {
  kind: 'error' | 'proposed-plan' | 'goal' | 'agent-message';
  text: T;
  /** Of a goal, such as `active` or `complete`. */
  state?: T;
}

export type NoteCode =
  | 'damaged-lines'
  | 'oversized-lines'
  | 'unknown-records'
  | 'missing-header'
  | 'missing-ancestor'
  | 'missing-child'
  | 'missing-rollout'
  | 'no-results'
  | 'orphan-calls'
  | 'doubtful-turn'
  | 'unreadable-store'
  | Term;

export interface Note<T> {
  code: NoteCode;
  message: T;
}
