// Where threads come from. The rest of the pipeline sees only this interface.

import { UUID } from '../common/ids.js';
import { uninterrupted } from '../common/interrupts.js';
import { VERSION } from '../common/package.js';
import { findThread } from '../library/lookup.js';
import type { AppServer } from '../sources/codex/ingest/app-server/client.js';
import type { HomeOptions } from '../sources/codex/ingest/home.js';
import { noStores, readerOf, scanStores } from '../sources/codex/ingest/stores.js';
import { mergeFamily } from '../sources/codex/merge/children.js';
import { Directory, type ThreadRef } from '../sources/codex/merge/directory.js';
import type { Merged, MergeOptions } from '../sources/codex/merge/thread.js';
import type { RolloutFile, Stores } from '../sources/codex/stores.js';

export interface Source {
  readonly directory: Directory;
  /** By id, by part of one, or by name. */
  find(given: string): ThreadRef;
  /** A thread with its sub-agents. */
  read(ref: ThreadRef, options: MergeOptions): Promise<Merged>;
  close?(): Promise<void>;
}

const WHOLE_ID = new RegExp(`^${UUID}$`);

const directoryOf = (stores: Stores): Directory => new Directory(stores, readerOf(stores));

/** A Codex home on this machine. */
export class HomeSource implements Source {
  readonly directory: Directory;

  constructor(stores: Stores) {
    this.directory = directoryOf(stores);
  }

  static async scan(options: HomeOptions, idPart?: string): Promise<HomeSource> {
    return new HomeSource(await uninterrupted(() => scanStores(options, idPart)));
  }

  find(given: string): ThreadRef {
    return findThread(given, this.directory);
  }

  async read(ref: ThreadRef, options: MergeOptions): Promise<Merged> {
    const merge = (): Merged => mergeFamily(ref, this.directory, options);
    // Without a rollout, the transcript comes from a temporary copy of a database.
    return ref.files.length ? merge() : uninterrupted(merge);
  }
}

/** One rollout, from a path or a pipe. A home, where there is one, supplies its name and its ancestors. */
export class FileSource implements Source {
  readonly directory: Directory;

  constructor(
    private readonly file: RolloutFile,
    home: Source | undefined,
  ) {
    this.directory = home?.directory ?? directoryOf(noStores());
  }

  find(): ThreadRef {
    return this.directory.refOfFile(this.file);
  }

  async read(ref: ThreadRef, options: MergeOptions): Promise<Merged> {
    return mergeFamily(ref, this.directory, options);
  }
}

/** Codex's API, through an app-server that runs for as long as this is open. */
export class ApiSource implements Source {
  private constructor(
    readonly directory: Directory,
    private readonly server: AppServer,
  ) {}

  static async start(command: string): Promise<ApiSource> {
    const server = await (await import('../sources/codex/ingest/app-server/client.js')).AppServer.start(
      command,
      VERSION,
    );
    try {
      const stores = { ...noStores(), rows: await server.rows(), fetched: new Map() };
      return new ApiSource(directoryOf(stores), server);
    } catch (error) {
      await server.close();
      throw error;
    }
  }

  /** The API can read sub-agents that it does not list. */
  find(given: string): ThreadRef {
    const isUnlisted = WHOLE_ID.test(given) && !this.directory.threads.has(given);
    return isUnlisted ? { id: given, files: [] } : findThread(given, this.directory);
  }

  async read(ref: ThreadRef, options: MergeOptions): Promise<Merged> {
    const { stores, threads } = this.directory;
    stores.fetched = await this.server.readFamily(ref.id, stores.rows, options);
    for (const id of stores.fetched.keys()) if (!threads.has(id)) threads.set(id, { id, files: [] });
    return mergeFamily(ref, this.directory, options);
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
