// The threads of one Codex home, or of Codex's API.

import { UUID } from '../../common/ids.js';
import { uninterrupted } from '../../common/interrupts.js';
import { ensured } from '../../common/lists.js';
import { VERSION } from '../../common/package.js';
import type { ReadOptions } from '../../model/material.js';
import type { Note } from '../../model/thread.js';
import type { Home, StoredThread } from '../source.js';
import { CODEX } from './agent.js';
import type { AppServer } from './ingest/app-server/client.js';
import type { HomeOptions } from './ingest/home.js';
import { noStores, readerOf, scanStores } from './ingest/stores.js';
import { mergeFamily } from './merge/children.js';
import type { ThreadRef } from './merge/directory.js';
import { Directory } from './merge/directory.js';
import { segmentsOf } from './merge/lineage.js';
import type { Merged } from './merge/thread.js';
import { mergeThread } from './merge/thread.js';
import type { RolloutFile, Stores } from './stores.js';
import { CodexThread } from './thread.js';

const WHOLE_ID = new RegExp(`^${UUID}$`);

export class CodexHome implements Home {
  readonly agent = CODEX;
  readonly directory: Directory;
  readonly sieve: Home['sieve'];

  /** A `server` runs until this is closed, and is asked for each thread that is read. */
  constructor(
    private readonly stores: Stores,
    private readonly server?: AppServer,
  ) {
    this.directory = new Directory(stores, readerOf(stores));
    this.sieve = server ? undefined : (terms) => this.sieveOfFiles(terms);
  }

  get notes(): Note<string>[] {
    return this.stores.notes;
  }

  get whenEmpty(): string {
    const where = this.stores.home ? `in ${this.stores.home}` : 'were listed';
    return `No threads ${where}. Start one with Codex, or pass another home with --codex-home.`;
  }

  threads(): StoredThread[] {
    return Array.from(this.directory.threads.values(), (ref) => new CodexThread(ref, this));
  }

  get(id: string): StoredThread | undefined {
    // The API can read sub-agents that it does not list.
    const unlisted = this.server && WHOLE_ID.test(id) ? { id, files: [] } : undefined;
    const ref = this.directory.threads.get(id) ?? unlisted;
    return ref && new CodexThread(ref, this);
  }

  threadIn(file: RolloutFile): StoredThread {
    return new CodexThread(this.directory.refOfFile(file), this);
  }

  share(): Stores {
    return this.stores;
  }

  async merge(ref: ThreadRef, options: ReadOptions): Promise<Merged> {
    const { directory, stores, server } = this;
    const merge = (): Merged => (options.alone ? mergeThread : mergeFamily)(ref, directory, options);
    // Without a rollout, the transcript comes from a temporary copy of a database.
    if (!server) return ref.files.length ? merge() : uninterrupted(merge);
    stores.fetched = await server.readFamily(ref.id, stores.rows, options);
    for (const id of stores.fetched.keys()) ensured(directory.threads, id, () => ({ id, files: [] }));
    return merge();
  }

  async close(): Promise<void> {
    await this.server?.close();
  }

  private sieveOfFiles(terms: string[]): (id: string) => boolean {
    const { directory } = this;
    const mayHold = directory.reader.sieve(terms);
    return (id) => {
      const ref = directory.threads.get(id);
      const files = ref ? segmentsOf(ref, directory, []).map(({ file }) => file) : [];
      return files.length === 0 || mayHold(files);
    };
  }
}

export async function scanHome(options: HomeOptions, idPart?: string): Promise<CodexHome> {
  return new CodexHome(await uninterrupted(() => scanStores(options, idPart)));
}

export async function startApi(command: string): Promise<CodexHome> {
  const server = await (await import('./ingest/app-server/client.js')).AppServer.start(command, VERSION);
  try {
    return new CodexHome({ ...noStores(), rows: await server.rows(), fetched: new Map() }, server);
  } catch (error) {
    await server.close();
    throw error;
  }
}
