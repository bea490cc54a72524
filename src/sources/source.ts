// What an agent's reader offers. Its shapes stop here: everything after it sees a `Thread<string>`.

import type { Agent } from '../model/agent.js';
import type { Material, Origin, ReadOptions, ThreadSummary } from '../model/material.js';
import type { Note } from '../model/thread.js';

export interface Source<Options> {
  readonly agent: Agent;
  /** Whether a file that begins with these bytes is one of this agent's transcripts. */
  recognises(head: Uint8Array, name: string): boolean;
  /** Whether the options say where its home is. */
  isNamed(options: Options): boolean;
  /** Nothing is read until it is asked for. */
  connect(options: Options): Access;
  /** In a worker thread: the home that `Home.share` described. */
  revive?(shared: unknown): Home;
}

/** An agent's stores, for the length of one run. */
export interface Access {
  hasHome(): boolean;
  /** The home that the options choose. Given a part of an id, it may leave other threads out. */
  home(idPart?: string): Promise<Home>;
  file(file: LooseFile): Promise<StoredThread>;
  /** The id of the thread that started this program, if the agent did. */
  runningThread(): string | undefined;
  /** Why nothing may be written at this real path, if that is so. It completes "FILE …". */
  guards(file: string): string | undefined;
  diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis>;
  close(): Promise<void>;
}

/** A transcript that was given by its path, or piped in. */
export interface LooseFile {
  /** For a pipe, what messages call it. */
  path: string;
  /** Of a pipe, which cannot be read twice. */
  bytes?: Uint8Array;
}

export interface Home {
  readonly agent: Agent;
  /** On the stores that could not be read. */
  readonly notes: Note<string>[];
  /** On threads in a form that is not read. It is for the user, and no part of another thread's export. */
  readonly passedOver?: string;
  /** What to tell someone who finds no thread here. */
  readonly whenEmpty: string;
  threads(): StoredThread[];
  get(id: string): StoredThread | undefined;
  /**
   * A quick test for folded terms. A thread that fails it does not hold them all. Absent if threads cannot be
   * searched.
   */
  sieve?(terms: string[]): (id: string) => boolean;
  /** Plain data for `Source.revive`. */
  share?(): unknown;
}

export interface StoredThread {
  readonly id: string;
  readonly home: Home;
  /** The one that a user or a client gave it. */
  readonly name?: string;
  /** The start of its first prompt, where a store has that at hand. */
  readonly preview?: string;
  readonly archived: boolean;
  /** `isMain` and `keywords` need not open a file. */
  readonly isIndexed: boolean;
  /** A worker thread finds the same thread under its id in the revived home, and reads it at no extra cost. */
  readonly isShareable: boolean;
  lastActive(): number;
  /** False for a sub-agent, and for a helper that the agent starts by itself. */
  isMain(): boolean;
  /** Its folder, and the texts that `--search` looks through. */
  keywords(): { cwd?: string; texts: (string | undefined)[] };
  origin(): Origin;
  /** A quick test of its own records. One that fails it changed no file with any of these names. */
  mayChange(names: string[]): boolean;
  /** `quickly` lets it trust an index. */
  summary(quickly?: boolean): ThreadSummary;
  /** It differs once the thread has grown. */
  stamp(): string;
  read(options: ReadOptions): Promise<Material>;
}

/** Counts and type names only, with no text, id or path, so that it is safe to paste. */
export interface Diagnosis {
  json: object;
  sections: { heading: string; lines: string[] }[];
}
