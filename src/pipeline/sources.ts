// From what a user names to the source that holds it. Each source is opened once in a run.

import { existsSync } from 'node:fs';
import { ThreadreelError } from '../common/errors.js';
import { findHome, type HomeOptions, homeAround, isFolder } from '../sources/codex/ingest/home.js';
import { looseRollout, pipedRollout } from '../sources/codex/ingest/loose-file.js';
import type { ThreadRef } from '../sources/codex/merge/directory.js';
import type { RolloutFile } from '../sources/codex/stores.js';
import { ApiSource, FileSource, HomeSource, type Source } from './source.js';

export interface SourceOptions extends HomeOptions {
  /** A command that starts Codex's app-server, to read through in place of the files. */
  appServer?: string;
}

export interface Target {
  ref: ThreadRef;
  source: Source;
}

const LOOKS_LIKE_FILE = /\.(?:jsonl?|zst)$|^(?:[.~]{0,2}|[a-z]:)[\\/]/i;
const ID_PART = /^(?=.*\d)[0-9a-f-]{8,}$/;
const CHOSEN = '';

export class Sources {
  /** Files that were read by path, which no output may replace. */
  readonly inputs: string[] = [];
  /** By the home around a file. The one that the options choose is under `CHOSEN`. */
  private readonly opened = new Map<string, Source>();

  constructor(readonly options: SourceOptions) {}

  /** The folders of the homes that were read. */
  get homes(): string[] {
    return [...this.opened.values()].flatMap(({ directory }) => directory.stores.home ?? []);
  }

  /** With `idPart`, most of a large catalog stays unread. */
  chosen(idPart?: string): Promise<Source> {
    const { options } = this;
    const { appServer } = options;
    return this.open(CHOSEN, () =>
      appServer === undefined ? HomeSource.scan(options, idPart) : ApiSource.start(appServer),
    );
  }

  /** By id, by part of one, by name or by path. */
  async find(given: string, isOnly = false): Promise<Target> {
    if (existsSync(given) && !isFolder(given)) return this.ofFile(looseRollout(given));
    try {
      const source = await this.chosen(isOnly && ID_PART.test(given) ? given : undefined);
      return { ref: source.find(given), source };
    } catch (error) {
      if (isFolder(given))
        throw new ThreadreelError(
          `${given} is a folder. Pass one rollout, or --codex-home with the Codex home and then a thread.`,
        );
      if (LOOKS_LIKE_FILE.test(given))
        throw new ThreadreelError(
          `Cannot read ${given}: no such file. Check the path, or pass an id from "threadreel list".`,
        );
      throw error;
    }
  }

  piped(bytes: Uint8Array): Promise<Target> {
    return this.ofFile(pipedRollout(bytes));
  }

  async close(): Promise<void> {
    for (const source of this.opened.values()) await source.close?.();
  }

  private async open(key: string, start: () => Promise<Source>): Promise<Source> {
    const source = this.opened.get(key) ?? (await start());
    this.opened.set(key, source);
    return source;
  }

  /** The home that a file lies in, or else one that the user named. */
  private async ofFile(file: RolloutFile): Promise<Target> {
    const { options } = this;
    if (!file.bytes) this.inputs.push(file.path);
    const codexHome = (file.bytes ? undefined : homeAround(file.path)) ?? (options.codexHome && findHome(options).path);
    const home = codexHome ? await this.open(codexHome, () => HomeSource.scan({ ...options, codexHome })) : undefined;
    const source = new FileSource(file, home);
    return { ref: source.find(), source };
  }
}
