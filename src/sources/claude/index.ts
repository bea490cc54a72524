// Claude Code: the transcripts under a home's `projects`, or one by its path. Nothing else in a home is opened.

import path from 'node:path';
import { ThreadreelError } from '../../common/errors.js';
import { isFolder, isWithin, namesIn, withHomeExpanded } from '../../common/paths.js';
import { hashedId } from '../../model/naming.js';
import type { Found } from '../plain-home.js';
import { PlainHome } from '../plain-home.js';
import type { Access, Diagnosis, LooseFile, Source, StoredThread } from '../source.js';
import { decodeText } from '../storage/lines.js';
import { CLAUDE } from './agent.js';
import { glanceAt } from './glance.js';
import { messagesOf, Project, THREAD_FILE } from './project.js';
import { subAgentFiles } from './sub-agents.js';
import { ownFolderOf, readThread } from './thread.js';

export interface ClaudeOptions {
  /** Default: `CLAUDE_CONFIG_DIR`, else `~/.claude`. */
  claudeHome?: string;
}

const FIRST_RECORD = new RegExp(
  '"(?:parentUuid|leafUuid|isSidechain)": ?|' +
    String.raw`^\s*\{"type": ?"(?:file-history-snapshot|queue-operation)"|` +
    String.raw`^\s*\{"type": ?"[\w-]+",[^\n]{0,1000}"sessionId"`,
);

function filesOf(file: LooseFile): LooseFile[] {
  const own = ownFolderOf(file);
  if (!own) return [file];
  const inFolder = (folder: string, form: RegExp): LooseFile[] =>
    namesIn(folder).flatMap((name) => (form.test(name) ? { path: path.join(folder, name) } : []));
  // Release 2.0 keeps the sub-agents of all threads beside them.
  const beside = isFolder(own) ? [] : inFolder(path.dirname(own), /^agent-.+\.jsonl$/);
  return [file, ...subAgentFiles(own), ...inFolder(path.join(own, 'tool-results'), /\./), ...beside];
}

const found = (id: string, file: LooseFile, project: Project): Found => ({
  id,
  files: () => filesOf(file),
  glance: () => glanceAt(id, file, project),
  read: (options) => readThread(id, file, project, options),
});

const threadsOf = (project: Project): Found[] => [...project.files].map(([id, file]) => found(id, file, project));

class ClaudeAccess implements Access {
  private readonly folder: string;
  private readonly looseFolders: string[] = [];
  private scanned?: PlainHome;

  constructor({ claudeHome }: ClaudeOptions) {
    this.folder = path.resolve(withHomeExpanded(claudeHome || process.env.CLAUDE_CONFIG_DIR || '~/.claude'));
  }

  hasHome(): boolean {
    return isFolder(path.join(this.folder, 'projects'));
  }

  async home(): Promise<PlainHome> {
    const projects = path.join(this.folder, 'projects');
    if (!isFolder(this.folder))
      throw new ThreadreelError(
        `No Claude Code home at ${this.folder}. Pass --claude-home with the folder that holds "projects".`,
      );
    this.scanned ??= new PlainHome(
      CLAUDE,
      namesIn(projects).flatMap((name) => threadsOf(new Project(path.join(projects, name)))),
      `No threads in ${projects}. Start one with Claude Code, or pass another home with --claude-home.`,
    );
    return this.scanned;
  }

  /** The files beside it supply its title and its source. */
  async file(file: LooseFile): Promise<StoredThread> {
    const folder = file.bytes ? undefined : path.dirname(file.path);
    const project = new Project(folder);
    const name = path.basename(file.path);
    const named = THREAD_FILE.exec(name)?.[1] ?? /^agent-([\w-]+)\.jsonl$/.exec(name)?.[1];
    const id = named ?? messagesOf(project.endsOf(file).tail).at(-1)?.sessionId ?? hashedId(file.path);
    if (
      folder &&
      path.basename(path.dirname(folder)) === 'projects' &&
      THREAD_FILE.test(name) &&
      /^(?:[A-Za-z]-)?-/.test(path.basename(folder))
    )
      this.looseFolders.push(folder);
    return new PlainHome(CLAUDE, [found(id, file, project), ...threadsOf(project)]).get(id) as StoredThread;
  }

  runningThread(): string | undefined {
    return process.env.CLAUDE_CODE_SESSION_ID?.trim() || undefined;
  }

  guards(file: string): string | undefined {
    const isInHome = [this.folder, ...this.looseFolders].some((folder) => isWithin(file, folder));
    return isInHome ? 'is inside the home of Claude Code, which threadreel only reads' : undefined;
  }

  async diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis> {
    return (await this.home()).diagnose(onProgress);
  }

  async close(): Promise<void> {}
}

export const claude: Source<ClaudeOptions> = {
  agent: CLAUDE,
  recognises: (head) => FIRST_RECORD.test(decodeText(head)),
  isNamed: ({ claudeHome }) => Boolean(claudeHome),
  connect: (options) => new ClaudeAccess(options),
};
