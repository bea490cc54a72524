// From what a user names to the thread that it means, in any agent's stores.

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { reasonOf, ThreadreelError, UsageError } from '../common/errors.js';
import { ensured } from '../common/lists.js';
import { isFolder, realPath } from '../common/paths.js';
import type { SourceOptions } from '../sources/index.js';
import { AGENTS, SOURCES } from '../sources/index.js';
import type { Access, Diagnosis, Home, LooseFile, Source, StoredThread } from '../sources/source.js';
import { readEnd } from '../sources/storage/bytes.js';
import { decodeText } from '../sources/storage/lines.js';
import { findThread } from './lookup.js';

export interface LibraryOptions extends SourceOptions {
  /** Only the threads of these agents, by their ids. */
  agent?: string[];
}

export const AGENT_IDS: string[] = AGENTS.map(({ id }) => id);

export type { Home, StoredThread };

const LOOKS_LIKE_FILE = /\.(?:jsonl?|zst)$|^(?:[.~]{0,2}|[a-z]:)[\\/]/i;
const ID_PART = /^(?=.*\d)[0-9a-f-]{8,}$/;
const OWN_EXPORT = /^\s*\{\s*"format": ?\d+,\s*"shortId"/;
const HEAD_BYTES = 4096;

function looseFile(given: string): { file: LooseFile; head: Uint8Array } {
  try {
    // A pipe, such as the shell's <(…), can be read only once.
    const bytes = statSync(given).isFile() ? undefined : readFileSync(given);
    if (bytes) return { file: { path: given, bytes }, head: bytes.subarray(0, HEAD_BYTES) };
    return { file: { path: realpathSync(given) }, head: readEnd(given, 'head', HEAD_BYTES).bytes };
  } catch (error) {
    throw new ThreadreelError(
      `Cannot read ${given}: ${reasonOf(error)}. Pass a thread’s file, or an id from "threadreel list".`,
    );
  }
}

/** Each store is opened once in its life. */
export class Library {
  /** Files that were read by path, which no output may replace. */
  readonly inputs: string[] = [];
  private readonly accesses = new Map<Source<SourceOptions>, Access>();

  constructor(readonly options: LibraryOptions) {
    const unknown = options.agent?.find((id) => !AGENT_IDS.includes(id));
    if (unknown !== undefined) throw new UsageError(`"${unknown}" is no agent. Use ${AGENT_IDS.join(', ')}.`);
  }

  /** Given a part of an id, they may leave other threads out. */
  homes(idPart?: string): Promise<Home[]> {
    return Promise.all(this.chosen().map((source) => this.access(source).home(idPart)));
  }

  /**
   * For choosing threads without a look, as `--all` does. A script that was written for the first agent must not start
   * to publish the others' threads, so those are passed over unless they are asked for.
   */
  async homesUnseen(): Promise<{ homes: Home[]; passedOver: () => Promise<Home[]> }> {
    const chosen = this.chosen();
    const isAsked = this.options.agent !== undefined || chosen.some((source) => source.isNamed(this.options));
    const count = isAsked || chosen[0] !== SOURCES[0] ? chosen.length : 1;
    const homesOf = (sources: Source<SourceOptions>[]): Promise<Home[]> =>
      Promise.all(sources.map((source) => this.access(source).home()));
    return { homes: await homesOf(chosen.slice(0, count)), passedOver: () => homesOf(chosen.slice(count)) };
  }

  /** By id, by part of one, by name or by path. `isOnly` says that no other thread will be asked for. */
  async find(given: string, isOnly = false): Promise<StoredThread> {
    if (existsSync(given) && !isFolder(given)) {
      const { file, head } = looseFile(given);
      return this.inFile(file, head);
    }
    try {
      return findThread(given, await this.homes(isOnly && ID_PART.test(given) ? given : undefined));
    } catch (error) {
      if (isFolder(given))
        throw new ThreadreelError(
          `${given} is a folder. Pass one thread’s file, or name the home, as with --codex-home, and then a thread.`,
        );
      if (LOOKS_LIKE_FILE.test(given))
        throw new ThreadreelError(
          `Cannot read ${given}: no such file. Check the path, or pass an id from "threadreel list".`,
        );
      throw error;
    }
  }

  piped(bytes: Uint8Array): Promise<StoredThread> {
    return this.inFile({ path: 'Standard input', bytes }, bytes.subarray(0, HEAD_BYTES));
  }

  /** The id of the thread whose agent started this program. */
  runningThread(): string | undefined {
    return this.chosen()
      .map((source) => this.access(source).runningThread())
      .find(Boolean);
  }

  /** Why nothing may be written at this real path, if that is so. It completes "FILE …". */
  guards(file: string): string | undefined {
    if (this.inputs.includes(file)) return 'is an input';
    return this.all()
      .map((access) => access.guards(file))
      .find(Boolean);
  }

  diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis[]> {
    return Promise.all(this.chosen().map((source) => this.access(source).diagnose(onProgress)));
  }

  async close(): Promise<void> {
    for (const access of this.accesses.values()) await access.close();
  }

  /** Those whose homes were named, or else those that have one. With none, the first says what is missing. */
  private chosen(): Source<SourceOptions>[] {
    const { options } = this;
    const asked = SOURCES.filter(({ agent }) => options.agent?.includes(agent.id) ?? true);
    const named = asked.filter((source) => source.isNamed(options));
    if (named.length && !options.agent) return named;
    const found = asked.filter((source) => named.includes(source) || this.access(source).hasHome());
    return found.length ? found : asked.slice(0, 1);
  }

  private all(): Access[] {
    return SOURCES.map((source) => this.access(source));
  }

  private access(source: Source<SourceOptions>): Access {
    return ensured(this.accesses, source, () => source.connect(this.options));
  }

  private inFile(file: LooseFile, head: Uint8Array): Promise<StoredThread> {
    if (OWN_EXPORT.test(decodeText(head)))
      throw new ThreadreelError(
        `${file.path} is a JSON export of threadreel, and no agent’s transcript. ` +
          'Export the thread again by its id, or draw this file with the library’s renderThread.',
      );
    if (!file.bytes) this.inputs.push(realPath(file.path));
    return this.access(SOURCES.find((source) => source.recognises(head, basename(file.path))) ?? SOURCES[0]).file(file);
  }
}
