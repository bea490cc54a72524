// OpenAI Codex: a home's three stores, a single rollout, or Codex's API.

import path from 'node:path';
import { isFolder, isWithin } from '../../common/paths.js';
import type { Access, Diagnosis, Home, LooseFile, Source, StoredThread } from '../source.js';
import { isZstd } from '../storage/bytes.js';
import { decodeText } from '../storage/lines.js';
import { CODEX } from './agent.js';
import { CodexHome, scanHome, startApi } from './home.js';
import type { HomeOptions } from './ingest/home.js';
import { findHome, homeAround } from './ingest/home.js';
import { looseRollout } from './ingest/loose-file.js';
import { ROLLOUT_FOLDERS } from './ingest/rollout-files.js';
import { noStores } from './ingest/stores.js';
import type { Stores } from './stores.js';

export interface CodexOptions extends HomeOptions {
  /** A command that starts Codex's app-server, to read through in place of the files. */
  appServer?: string;
}

const FIRST_RECORD =
  /"type": ?"(?:session_meta|response_item|event_msg)"|"(?:session|thread)": ?\{|^\{"id":"[^"]+","timestamp"/;
const STORE_NAME = /^rollout-.*\.json$|\.jsonl(?:\.zst)?$|\.sqlite(?:-\w+)?$/i;

class CodexAccess implements Access {
  private chosen?: CodexHome;
  /** The homes around files that were given by path, by their folders. */
  private readonly around = new Map<string, CodexHome>();

  constructor(private readonly options: CodexOptions) {}

  hasHome(): boolean {
    return isFolder(findHome(this.options).path);
  }

  async home(idPart?: string): Promise<Home> {
    const { options } = this;
    this.chosen ??= await (options.appServer === undefined ? scanHome(options, idPart) : startApi(options.appServer));
    return this.chosen;
  }

  /** The home that the file lies in, or else one that the user named, supplies its name and its ancestors. */
  async file(given: LooseFile): Promise<StoredThread> {
    const { options } = this;
    const file = looseRollout(given);
    const named = options.codexHome && findHome(options).path;
    const codexHome = (file.bytes ? undefined : homeAround(file.path)) ?? named;
    if (!codexHome) return new CodexHome(noStores()).threadIn(file);
    const home = this.around.get(codexHome) ?? (await scanHome({ ...options, codexHome }));
    this.around.set(codexHome, home);
    return home.threadIn(file);
  }

  runningThread(): string | undefined {
    return process.env.CODEX_THREAD_ID?.trim() || undefined;
  }

  guards(file: string): string | undefined {
    const chosen = findHome(this.options).path;
    const rollouts = [chosen, ...this.around.keys()].flatMap((home) =>
      ROLLOUT_FOLDERS.map((name) => path.join(home, name)),
    );
    // Codex keeps checkouts of the user's own projects under `worktrees`.
    const isInHome = isWithin(file, chosen) && !isWithin(file, path.join(chosen, 'worktrees'));
    if (isInHome || rollouts.some((folder) => isWithin(file, folder)))
      return 'is inside the Codex home, which threadreel only reads';
    return STORE_NAME.test(path.basename(file)) ? 'is named like one of Codex’s stores' : undefined;
  }

  async diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis> {
    const { directory } = await scanHome(this.options);
    const json = await (await import('./diagnose.js')).diagnose(directory, this.options, onProgress);
    return { json, sections: (await import('./diagnosis-text.js')).sectionsOf(json) };
  }

  async close(): Promise<void> {
    await this.chosen?.close();
  }
}

export const codex: Source<CodexOptions> = {
  agent: CODEX,
  recognises: (head) => isZstd(Buffer.from(head)) || FIRST_RECORD.test(decodeText(head)),
  isNamed: ({ codexHome, sqliteHome, appServer }) => Boolean(codexHome || sqliteHome || appServer),
  connect: (options) => new CodexAccess(options),
  revive: (shared) => new CodexHome(shared as Stores),
};
