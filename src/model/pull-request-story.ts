// What a pull request's page and its summary say, worked out once.

import type { CreditRun, PullRequest, PullRequestFile } from './pull-request.js';
import type { RedactionSummary } from './replay.js';
import type { Check, LineCounts, Story } from './story.js';

export interface PullRequestStory {
  pullRequest: PullRequest;
  stories: Story[];
  total: Required<LineCounts>;
  requests: Asked[];
  /** For each thread, how many added lines it wrote. */
  written: number[];
  /** Such as "Codex 77", in the order of the threads. */
  writers: string[];
  /** Added lines without a turn to show. */
  unshown: { leftOut: number; notFound: number; generated: number };
  /** The last run of each, failures first. */
  checks: (Check & { thread: number })[];
  files: ToldFile[];
  /** Of the whole file. */
  redaction: RedactionSummary;
  warnings: string[];
  notes: string[];
}

export interface Asked {
  thread: number;
  turn: number;
  /** Of the turn. */
  id: string;
  text: string;
  /** Set when its own words say little: the request that they answer. */
  after?: string;
  lines: number;
  /** Such as "71 lines". */
  size: string;
}

export interface ToldFile {
  file: PullRequestFile;
  /** Such as "new" or "generated". */
  words: string;
  parts: DiffPart[];
}

/** Rows of a diff that have one thing to say beside them. */
export interface DiffPart {
  /** With a heading of its own, for the numbers of its lines. */
  diff: string;
  /** Absent for the context before a file's first change. */
  run?: CreditRun;
  asked?: Asked;
  /** Of its step. */
  id?: string;
}
