// A home for a source whose threads are found by a scan, and that needs no more of one.

import { codeOf, expected, reasonOf, ThreadreelError } from '../common/errors.js';
import { ensured, present, tally } from '../common/lists.js';
import { grouped, plural } from '../common/wording.js';
import type { Agent } from '../model/agent.js';
import { plainTitle } from '../model/markers.js';
import type { Material, Origin, ReadOptions, ThreadSummary } from '../model/material.js';
import { shortId, titleLine } from '../model/naming.js';
import type { Note } from '../model/thread.js';
import type { Diagnosis, Home, LooseFile, StoredThread } from './source.js';
import { stampOf } from './storage/bytes.js';
import { mentions } from './storage/mentions.js';
import { sieveFor } from './storage/sift.js';

/** What a source can tell of a thread without reading all of it. */
export interface Glance extends Origin, Pick<ThreadSummary, 'status' | 'endedInError' | 'createdAt' | 'updatedAt'> {
  name?: string;
  firstPrompt?: string;
}

export interface Found {
  id: string;
  /** Every JSONL or text file that holds a part of it. Empty when it lies in a database. */
  files(): LooseFile[];
  /** Records of those files that name files all the time, and change none. */
  idleRecord?: RegExp;
  /** For a thread without files. */
  stamp?(): string;
  glance(): Glance;
  read(options: ReadOptions): Material;
}

class PlainThread implements StoredThread {
  readonly id: string;
  readonly archived = false;
  readonly isIndexed = true;
  readonly isShareable = false;
  private glanced?: Glance;

  constructor(
    readonly found: Found,
    readonly home: PlainHome,
  ) {
    this.id = found.id;
  }

  get name(): string | undefined {
    return this.origin().name;
  }

  get preview(): string | undefined {
    return this.origin().firstPrompt;
  }

  lastActive(): number {
    return this.origin().updatedAt ?? 0;
  }

  /** Agents leave many files and rows that hold no conversation. */
  isMain(): boolean {
    return this.origin().status !== 'metadata-only';
  }

  keywords(): ReturnType<StoredThread['keywords']> {
    const { cwd, name, firstPrompt, branches = [] } = this.origin();
    return { cwd, texts: [this.id, name, firstPrompt, cwd, ...branches] };
  }

  origin(): Glance {
    try {
      this.glanced ??= this.found.glance();
    } catch (error) {
      // One unreadable file must not hide the other threads. Exporting it says what is wrong.
      if (!codeOf(error)) expected(error);
      this.glanced = { status: 'incomplete' };
    }
    return this.glanced;
  }

  mayChange(names: string[]): boolean {
    const files = this.found.files();
    return files.length === 0 || mentions(files, names, this.found.idleRecord ?? /(?!)/);
  }

  summary(): ThreadSummary {
    const { name, firstPrompt, status, endedInError, forkedFromId, createdAt, updatedAt, cwd, branches } =
      this.origin();
    const { id, archived, home } = this;
    const title = titleLine(name ?? firstPrompt ?? plainTitle(home.agent.name));
    return {
      id,
      agent: home.agent.id,
      title,
      status,
      endedInError,
      archived,
      forkedFromId,
      createdAt,
      updatedAt,
      cwd,
      branch: branches?.at(-1),
    };
  }

  stamp(): string {
    return this.found.stamp?.() ?? stampOf(this.found.files());
  }

  async read(options: ReadOptions): Promise<Material> {
    try {
      return this.found.read(options);
    } catch (error) {
      if (!codeOf(error)) throw error;
      throw new ThreadreelError(
        `Cannot read thread ${shortId(this.id)}: ${reasonOf(error)}. Check its file, and try again.`,
      );
    }
  }
}

export class PlainHome implements Home {
  private readonly byId = new Map<string, PlainThread>();

  /** Of two threads with one id, the first counts. */
  constructor(
    readonly agent: Agent,
    found: Found[],
    readonly whenEmpty = '',
    readonly notes: Note<string>[] = [],
    readonly passedOver?: string,
  ) {
    for (const each of found) ensured(this.byId, each.id, () => new PlainThread(each, this));
  }

  threads(): StoredThread[] {
    return [...this.byId.values()];
  }

  get(id: string): StoredThread | undefined {
    return this.byId.get(id);
  }

  sieve(terms: string[]): (id: string) => boolean {
    const mayHold = sieveFor(terms);
    return (id) => {
      const files = this.byId.get(id)?.found.files() ?? [];
      return files.length === 0 || mayHold(files);
    };
  }

  /** Counts only, for `doctor`. */
  async diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis> {
    const threads = this.threads().filter((thread) => thread.isMain());
    const counts = new Map<string, number>();
    for (const [index, thread] of threads.entries()) {
      onProgress(index, threads.length);
      const codes = await thread.read({}).then(
        (material) => material.thread.notes.map(({ code }) => code),
        (error) => expected(error) && ['unreadable'],
      );
      for (const code of new Set(codes)) tally(counts, code);
    }
    const empty = this.byId.size - threads.length;
    const lines = present([
      `${plural(threads.length, 'thread')}, and ${grouped(empty)} without a conversation`,
      ...[...counts].map(([code, count]) => `With the note ${code}: ${grouped(count)}`),
      this.passedOver,
      this.notes.length && `Stores that were not read: ${this.notes.length}`,
    ]);
    const json = { threads: threads.length, empty, notes: Object.fromEntries(counts), unreadStores: this.notes.length };
    return { json: { [this.agent.id]: json }, sections: [{ heading: this.agent.name, lines }] };
  }
}
