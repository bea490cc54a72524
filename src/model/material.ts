import type { Call, Thread, ThreadInfo, Turn } from './thread.js';

/** What a source hands on: a thread with its sub-agents, and what redaction learns from besides. */
export interface Material {
  thread: Thread<string>;
  /** Turns that teach values and are never shown. */
  unshown: Turn<string>[];
  /** Of the sub-agents whose threads were not found. */
  lostIds: string[];
  /** The address of the git remote. */
  remote?: string;
  /** Paths of the agent's own files that the thread mentions. They lie in the owner's home. */
  ownFolders: string[];
}

export interface ReadOptions {
  /** Keep the bytes of images, which are otherwise dropped as they are read. */
  images?: boolean;
  /** Leave the sub-agents' threads unread. */
  alone?: boolean;
  /** Hears of each call as it is read, so that outputs can be cut before they pile up. */
  onCall?(call: Call<string>): void;
  /** Hears how many bytes of a file have been read. */
  onProgress?(offset: number): void;
}

/** A thread as `list` shows it. Not redacted. */
export type ThreadSummary = Pick<
  ThreadInfo<string>,
  | 'id'
  | 'agent'
  | 'title'
  | 'status'
  | 'archived'
  | 'parentId'
  | 'forkedFromId'
  | 'createdAt'
  | 'updatedAt'
  | 'cwd'
  | 'branch'
> & {
  /** Its last turn ended in an error. */
  endedInError?: true;
};

/** Where a thread ran, and which thread it came from. */
export interface Origin {
  cwd?: string;
  /** Every branch that it is known to have run on. */
  branches?: string[];
  commit?: string;
  remote?: string;
  parentId?: string;
  forkedFromId?: string;
}
