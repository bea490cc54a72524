// What a replay says, worked out once. Every format prints this, so no two can disagree about an answer or a count.

import type { Agent } from './agent.js';
import type { Clean, RedactionSummary, Replay } from './replay.js';
import type { Call, FileChange, Finding, Item, Prompt, Turn } from './thread.js';

export interface Story {
  replay: Replay;
  agent: Agent;
  /** Every id starts with it. It tells threads apart in a page of several. */
  prefix: string;
  /** Dates, turns, time, models and tokens, for the line under the title. */
  mainFacts: string[];
  /** The same, with the branch and the agent's version. */
  facts: string[];
  /** For an index or a link's preview. */
  description: string;
  warnings: string[];
  redaction: RedactionSummary;
  /** What was damaged or missing, with that of sub-agents. */
  notes: string[];
  figures: Figures;
  overview: Overview;
  /** `brief` fits two screens and needs no overview. The work of a `brief` or `short` thread starts open. */
  length: 'brief' | 'short' | 'long';
  turns: StoryTurn[];
  /** The turns that are left out after the last one shown. */
  gapAtEnd?: string;
  /** By path. */
  changes: ChangedFile[];
  /** How many commands also wrote files that they do not name. */
  unnamedWrites: number;
  /** In order, resolved or not. */
  failures: Failure[];
  tables: Tables;
}

export interface Figures {
  /** Such as "3 of 7 turns". */
  turns: string;
  calls: number;
  /** Without searches that found nothing. */
  failures: number;
  unresolved: number;
  /** Bytes of text in all, and in the contents of files and search hits. */
  textBytes: number;
  readBytes: number;
}

export interface LineCounts {
  added: number;
  /** Absent for a file that was replaced whole, since the record lacks what it held. */
  removed?: number;
}

/** A turn of the top thread, and the id of a place in it. */
export interface Link {
  turn: number;
  id: string;
}

/** The first lines of a message, without Markdown's marks but for backticks. */
export interface Excerpt extends Link {
  text: string;
}

export interface Line {
  text: string;
  isItem: boolean;
}

/** The start of an answer, with its lists as lists. */
export interface Passage extends Link {
  lines: Line[];
}

export interface Overview {
  asked?: Excerpt;
  /** Set when the last turn failed, was interrupted or never ended. */
  ending?: Excerpt;
  lastAnswer?: Excerpt;
  /** The answer of the turn that did the most, and the last answer if that is another. */
  answers: Passage[];
  /** Of the project's own files, in the whole thread. */
  total: Total;
  /** The files changed most. */
  changed: ChangedFile[];
  otherFiles?: Total;
  /** The last run of each, failures first. */
  checks: Check[];
  otherChecks: number;
  /** Those other checks, newest first. */
  earlierChecks: Check[];
}

export interface Check extends Link {
  command: string;
  result: 'passed' | 'failed' | 'unknown';
  /** Such as "passed after 3 failed runs". */
  words: string;
}

export interface Edit extends Link {
  file: FileChange<Clean>;
  /** Counts the files of its step from 0. */
  place: number;
}

export interface ChangedFile {
  path: string;
  /** False when its path was stripped. */
  isNamed: boolean;
  state:
    | ''
    | 'new'
    | 'written'
    | 'rewritten'
    | 'renamed'
    | 'deleted'
    | 'added, then deleted'
    | 'written, then deleted'
    | 'may have changed';
  /** Absent when the record does not hold them. */
  lines?: LineCounts;
  /** The lines are a sum of its edits, which may undo each other, and not its net change. */
  isSum?: boolean;
  /** Such as "new", "sum of 3 edits" or "changed by a command". */
  words: string;
  edits: Edit[];
}

export interface Total {
  /** Of the files that surely changed. */
  count: number;
  lines: LineCounts;
  isSum: boolean;
}

export interface Failure extends Link {
  /** One line on what failed, and one word on how. */
  subject: string;
  word: string;
  /** The call that failed, or else the error's text. */
  call?: Call<Clean>;
  error?: string;
  /** The line of its output that says why. */
  reason: string;
  isResolved: boolean;
}

export interface StoryTurn {
  turn: Turn<Clean>;
  /** Absent inside a sub-agent, like the id of its last answer. */
  id?: string;
  answerId?: string;
  name: string;
  /** One line of its prompt, or what stands for one. */
  headline: string;
  /** The first lines of its first prompt, unless that was stripped. */
  asked?: string;
  /** Set on the first turn of each day, in a thread of several. */
  day?: string;
  /** Turns left out, or a long pause, before it. */
  gap?: string;
  /** It was undone, and its content is left out. */
  isGone: boolean;
  /** The kinds of context that the agent sent along, and that the export leaves out. */
  contextLeftOut: string;
  blocks: Block[];
  /** The first lines of its last answer, unless that was stripped. */
  answer?: string;
  /** What its work read, ran and changed. Empty when it did none of these. */
  deeds: string;
  /** Its time and tokens. */
  figures: string;
  /** The figures that the summary of its work does not give. */
  footnote: string;
  filesChanged: number;
  /** As for its work, and whether the turn itself was cut short. */
  doubts: string;
  unresolved: number;
}

export type Block = PromptBlock | Work | Answer | Exchange | NoticeBlock | Divider;

export interface PromptBlock {
  type: 'prompt';
  item: Prompt<Clean>;
  time: string;
}

export interface Work {
  type: 'work';
  changed: Total;
  /** Such as "2 unknown · 1 interrupted". Empty when every result is known. */
  doubts: string;
  /** Such as "Worked for 11m · read 31 files, ran 18 commands". */
  summary: string;
  /** Empty under a preset that keeps only the summary. */
  steps: Step[];
  unresolved: number;
  /** It is the last work of a turn that failed, was interrupted or never ended. */
  endsBadly: boolean;
}

export interface Answer {
  type: 'answer';
  item: Item<Clean>;
  /** The agent's, or "Review". */
  name: string;
  verdict?: string;
  markdown: string;
  findings: PlacedFinding[];
}

export interface PlacedFinding extends Finding<Clean> {
  place: string;
}

/** A question to the user, or a request for review: a step that is also conversation. */
export interface Exchange {
  type: 'exchange';
  step: CallStep | Aside;
}

export interface NoticeBlock {
  type: 'notice';
  item: Item<Clean>;
  kind: 'error' | 'goal' | 'proposed-plan';
  name: string;
  text: string;
}

export interface Divider {
  type: 'divider';
  kind: 'compaction' | 'settings' | Turn<Clean>['status'];
  text: string;
}

export type Step = CallStep | Group | Aside | Commentary | Divider;

export interface Outcome {
  /** Such as "exit 1" or "no matches". Empty for a success. */
  word: string;
  tone: 'plain' | 'caution' | 'failed';
  /** Inferred: a later call did what this one failed to. */
  resolved?: { by: Call<Clean>; words: string };
}

export interface CallStep extends Link {
  type: 'call';
  call: Call<Clean>;
  /** A second id that leads here. */
  alias?: string;
  verb: string;
  subject: string;
  isCode: boolean;
  /** The subject is the whole input, so the body need not repeat it. */
  showsInput: boolean;
  outcome: Outcome;
  /** The id of the step that resolved it. */
  resolvedAt?: string;
  lines?: LineCounts;
  /** Where it ran, why, and how it is known. */
  remarks: string[];
  files: { file: FileChange<Clean>; verb: string; subject: string }[];
  /** A script whose calls show as steps of their own. */
  isWrapper: boolean;
  /** Input sent to its process. */
  steps: Step[];
  /** The script that ran only this. */
  script?: CallStep;
  child?: ChildStory;
  /** Its own, and those of all that it holds. */
  unresolved: number;
}

/** Steps that only looked around, in a row. */
export interface Group {
  type: 'group';
  id?: string;
  verb: string;
  subject: string;
  durationMs?: number;
  steps: Step[];
}

export interface Aside {
  type: 'aside';
  id?: string;
  item: Item<Clean>;
  kind: 'thought' | 'context' | 'review' | 'message';
  verb?: string;
  subject: string;
  markdown?: string;
  plain?: string;
  child?: ChildStory;
  unresolved: number;
}

export interface Commentary {
  type: 'commentary';
  item: Item<Clean>;
  markdown: string;
  findings: PlacedFinding[];
}

export interface ChildStory {
  facts: string;
  notes: string[];
  turns: StoryTurn[];
}

export type Tables = Record<'totals' | 'tokens' | 'context' | 'tools' | 'times' | 'settings', Table>;

/** An undefined cell was not recorded. */
export interface Table {
  headings: string[];
  rows: (string | undefined)[][];
}
