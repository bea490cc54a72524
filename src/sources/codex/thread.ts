// One thread of Codex's, before it is read.

import { present } from '../../common/lists.js';
import type { Material, Origin, ReadOptions, ThreadSummary } from '../../model/material.js';
import type { Thread } from '../../model/thread.js';
import type { StoredThread } from '../source.js';
import { stampOf } from '../storage/bytes.js';
import { mentions } from '../storage/mentions.js';
import type { Header } from './entry.js';
import type { CodexHome } from './home.js';
import type { ThreadRef } from './merge/directory.js';
import { isArchived } from './merge/directory.js';
import { servedBy } from './merge/helpers.js';
import { lastActive, summarize } from './merge/summary.js';

const OWN_FOLDER = /[\\/]\.codex[\\/]/g;
const LONGEST_FOLDER = 100;
/** Records that name files all the time, and change none. */
const NO_CHANGE = /"type":"(?:\w+_output|\w*message|\w*reasoning|exec_command_end|compacted|turn_context)"/;

/** Codex's instructions name files in its own folder. Each result ends where that folder's name begins. */
function ownFoldersIn({ turns }: Thread<string>): string[] {
  const texts = turns[0]?.items.map((item) => (item.kind === 'context' && item.text) || '') ?? [];
  return texts.flatMap((text) =>
    Array.from(text.matchAll(OWN_FOLDER), ({ index }) => text.slice(Math.max(0, index - LONGEST_FOLDER), index)),
  );
}

export class CodexThread implements StoredThread {
  readonly id: string;

  constructor(
    private readonly ref: ThreadRef,
    readonly home: CodexHome,
  ) {
    this.id = ref.id;
  }

  get name(): string | undefined {
    return this.ref.name ?? this.ref.row?.name;
  }

  get preview(): string | undefined {
    return this.ref.row?.preview;
  }

  get archived(): boolean {
    return isArchived(this.ref);
  }

  get isIndexed(): boolean {
    return this.ref.row !== undefined;
  }

  /** A thread without a rollout is read from a copy of a database, which each worker would make again. */
  get isShareable(): boolean {
    return this.ref.files.length > 0 && this.home.directory.threads.get(this.id) === this.ref;
  }

  lastActive(): number {
    return lastActive(this.ref, this.home.directory);
  }

  isMain(): boolean {
    return ((this.ref.row ?? this.header())?.role ?? 'main') === 'main';
  }

  keywords(): ReturnType<StoredThread['keywords']> {
    const { name, row } = this.ref;
    const facts = row ?? this.header();
    const summary = row ? undefined : this.summary();
    return {
      cwd: facts?.cwd ?? summary?.cwd,
      texts: [this.id, name, row?.name, row?.preview, summary?.title, facts?.cwd, facts?.branch],
    };
  }

  origin(): Origin {
    const header = this.header();
    const {
      parentId = servedBy(this.ref, header, this.home.directory),
      forkedFromId,
      cwd,
    } = header ?? this.ref.row ?? {};
    const { branch, commit, remote } = header ?? this.ref.row ?? {};
    const folder = cwd ?? this.ref.row?.cwd ?? this.summary().cwd;
    return { parentId, forkedFromId, cwd: folder, branches: present([branch]), commit, remote };
  }

  mayChange(names: string[]): boolean {
    const { files } = this.ref;
    return files.length === 0 || mentions(files, names, NO_CHANGE);
  }

  summary(quickly = false): ThreadSummary {
    return summarize(this.ref, this.home.directory, quickly);
  }

  stamp(): string {
    return stampOf(this.ref.files);
  }

  async read(options: ReadOptions): Promise<Material> {
    const { thread, unshown, transcript, lostIds = [] } = await this.home.merge(this.ref, options);
    const remote = transcript.header?.remote ?? this.ref.row?.remote;
    return { thread, unshown, lostIds, remote, ownFolders: ownFoldersIn(thread) };
  }

  private header(): Header | undefined {
    return this.home.directory.header(this.ref);
  }
}
