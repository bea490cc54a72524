import type { ReadOptions } from '../../model/material.js';
import type { Note } from '../../model/thread.js';
import type { StoreName } from './agent.js';
import type { Header, StoredRecord, ThreadRole } from './entry.js';

/** What one scan of a Codex home found. Plain data, so that worker threads can share a scan. */
export interface Stores {
  home?: string;
  sqliteHome?: string;
  rows: Map<string, CatalogRow>;
  names: Map<string, string>;
  /** Threads whose newest line in the index is damaged. */
  lostNames?: Set<string>;
  files: RolloutFile[];
  /** Transcripts fetched through Codex's API, by thread id. */
  fetched?: Map<string, StoredRecord[]>;
  notes: Note<string>[];
}

export interface CatalogRow {
  id: string;
  role: ThreadRole;
  archived: boolean;
  rolloutPath?: string;
  /** A name that the user or a client gave. */
  name?: string;
  /** The start of the first prompt, even if that was undone. */
  preview?: string;
  createdAt?: number;
  updatedAt?: number;
  cwd?: string;
  codexVersion?: string;
  client?: string;
  model?: string;
  effort?: string;
  approval?: string;
  sandbox?: string;
  branch?: string;
  commit?: string;
  remote?: string;
  memoryMode?: string;
  parentId?: string;
  forkedFromId?: string;
  agentName?: string;
}

export interface RolloutFile {
  path: string;
  name: string;
  threadId: string;
  /** Differs from the thread id in a file that continues a thread after a revert. */
  rolloutId: string;
  archived: boolean;
  /** Standard input, which cannot be read twice. */
  bytes?: Uint8Array;
}

export interface Fallback {
  store: StoreName;
  records: StoredRecord[];
}

/** How merge reads transcripts, without knowing their format. */
export interface Reader {
  records(file: RolloutFile, options?: ReadOptions): Iterable<StoredRecord>;
  header(file: RolloutFile): Header | undefined;
  /** The records in a file's last bytes; undefined when it cannot be read from the end. */
  tail(file: RolloutFile, bytes: number): StoredRecord[] | undefined;
  /** Whether the start of the header names an ancestor. Much cheaper than `header`. */
  mayBeFork(file: RolloutFile): boolean;
  /** A quick test for folded terms. Files that fail it do not hold them all. */
  sieve(terms: string[]): (files: RolloutFile[]) => boolean;
  /** When the file was last appended to, if the file system still knows. */
  lastWrite(file: RolloutFile): number | undefined;
  fallback(threadId: string, rolloutId: string, options: ReadOptions): Fallback | undefined;
}
