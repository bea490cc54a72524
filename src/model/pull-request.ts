// A range of commits with the threads that wrote it: what `pr --format json` writes, and what its page is drawn from.

import type { Term } from './agent.js';
import type { Clean, MustBeNever, RedactionSummary, Replay, Unredacted } from './replay.js';
import type { FileChange } from './thread.js';

export const PULL_REQUEST_FORMATS = ['html', 'summary', 'json'] as const;
export type PullRequestFormat = (typeof PULL_REQUEST_FORMATS)[number];

export type Match = 'exact' | 'reformatted';

export type Folded = 'binary' | 'generated' | 'agent’s records';

export interface PullRequest {
  format: 1;
  title: Clean;
  /** Such as `main...gift-cards`. */
  range: Clean;
  commits: { count: number; subjects: Clean };
  files: PullRequestFile[];
  /** The turns with credit, in the order that they ran. */
  requests: Request[];
  /** Every run of a check, in order. */
  checks: CheckPlace[];
  /** Of the diff and the subjects. Each thread has its own. */
  redaction: RedactionSummary;
  notes: Clean[];
  threads: Replay[];
}

export interface PullRequestFile extends Pick<FileChange<Clean>, 'path' | 'change' | 'diff' | 'cutBytes' | 'stripped'> {
  renamedFrom?: Clean;
  added: number;
  removed: number;
  /** How many of the added lines have a thread. */
  credited: number;
  /** Its diff is left out. */
  folded?: Folded;
  /** They cover every changed row, in order. */
  runs: CreditRun[];
}

export interface StepPlace {
  /** An index into `threads`. */
  thread: number;
  turn: number;
  /** As in a replay's links, such as `step-2-5`. */
  step: Term;
}

export interface CreditRun extends Partial<StepPlace> {
  /** Rows of `diff`, from 1. */
  from: number;
  to: number;
  /** How many added lines it has. */
  added: number;
  match?: Match;
  /** A thread wrote it, in a turn that this file leaves out. */
  leftOut?: true;
}

export interface Request extends Omit<StepPlace, 'step'> {
  added: number;
  removed: number;
}

export interface CheckPlace extends StepPlace {
  /** How many files have lines that a thread wrote after it. */
  changedSince: number;
}

/** Lines of one file that one step wrote. Not redacted. */
export interface BlameRun {
  from: number;
  to: number;
  /** Its id, or null where no thread was found. */
  thread: string | null;
  turn?: number;
  match?: Match;
}

export type NothingSkipsRedaction = MustBeNever<Unredacted<Omit<PullRequest, 'threads'>>>;
