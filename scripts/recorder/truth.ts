// truth.json: what the script made happen, kept without reading anything that Codex stored.

export interface Truth {
  release: string;
  timezone: string;
  threads: ThreadTruth[];
}

/** Lists are in the order of events. Messages, calls and counts leave out inherited and rolled-back turns. */
export interface ThreadTruth {
  id: string;
  scenario: string;
  releases: string[];
  writers: string[];
  /** Relative to the home. A paginated thread that was rolled back has more than one. */
  rollouts: string[];
  /** Null for an unnamed fork or child, where releases disagree. */
  title: string | null;
  names: string[];
  archived: boolean;
  parent_id: string | null;
  forked_from_id: string | null;
  inherited_prompts: string[];
  user_prompts: string[];
  rolled_back_prompts: string[];
  assistant_messages: { phase: Phase; text: string }[];
  reasoning_summaries: string[];
  tool_calls: ToolCall[];
  models: string[];
  user_images: number;
  compactions: number;
  aborted_turns: number;
  failed_turns: number;
  /** This thread's own responses, rolled-back turns and compactions included. */
  tokens: Tokens;
}

export type Phase = 'commentary' | 'final_answer';
export type Outcome = 'ok' | 'failed' | 'denied' | 'aborted' | 'running';
export type ToolKind =
  | 'shell'
  | 'stdin'
  | 'patch'
  | 'plan'
  | 'mcp'
  | 'web_search'
  | 'view_image'
  | 'tool_search'
  | 'agent'
  | 'script'
  | 'wait'
  | 'question'
  | 'message'
  | 'sleep'
  | 'user_shell';

/** A null means that the field does not apply, or has no expected value. */
export interface ToolCall {
  /** The tool that the model called: `exec` in code mode. */
  name: string;
  kind: ToolKind;
  /** Commands run by one script share its id. */
  call_id: string | null;
  command: string | null;
  exit_code: number | null;
  output_includes: string | null;
  outcome: Outcome;
}

export interface Tokens {
  input: number;
  cached_input: number;
  output: number;
  reasoning_output: number;
  total: number;
}
