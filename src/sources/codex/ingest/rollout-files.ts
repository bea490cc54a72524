import { readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { codeOf, reasonOf } from '../../../common/errors.js';
import { UUID } from '../../../common/ids.js';
import { isFolder } from '../../../common/paths.js';
import type { Note } from '../../../model/thread.js';
import type { RolloutFile } from '../stores.js';
import { contentSize } from './rollout/read.js';

const ROLLOUT_NAME = new RegExp(`^rollout-.*?(${UUID})(?:_(${UUID}))?\\.(?:jsonl(?:\\.zst)?|json)$`);

export const ROLLOUT_FOLDERS = ['sessions', 'archived_sessions'];

export function rolloutFile(file: string, archived: boolean, name = path.basename(file)): RolloutFile | undefined {
  const [, threadId, rolloutId] = ROLLOUT_NAME.exec(name) ?? [];
  return threadId ? { path: file, name, threadId, rolloutId: rolloutId ?? threadId, archived } : undefined;
}

/** Of two files for one rollout the longer wins, since lines are only appended; then the plain, then the later. */
function supersedes(file: RolloutFile, other: RolloutFile): boolean {
  // The first CLI wrote its whole document again at each save.
  const longerBy = file.name.endsWith('.json') ? 0 : contentSize(file) - contentSize(other);
  if (longerBy) return longerBy > 0;
  const [packed, otherPacked] = [file.name.endsWith('.zst'), other.name.endsWith('.zst')];
  return packed === otherPacked ? file.name > other.name : otherPacked;
}

/** Every rollout in the home. Paths stored in the catalog are never followed: they may lead anywhere. */
export function scanRollouts(home: string, notes: Note<string>[]): RolloutFile[] {
  const found = new Map<string, RolloutFile>();
  const linked = new Set<string>();

  function visit(folder: string, archived: boolean): void {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const entryPath = folder + path.sep + entry.name;
        const file = entry.isDirectory() ? undefined : rolloutFile(entryPath, archived, entry.name);
        const other = file && found.get(file.rolloutId);
        if (file && (!other || supersedes(file, other))) found.set(file.rolloutId, file);
        if (entry.isDirectory() || (entry.isSymbolicLink() && isNewFolder(entryPath))) visit(entryPath, archived);
      }
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return;
      const message = `The folder ${path.relative(home, folder)} could not be read (${reasonOf(error)}).`;
      notes.push({ code: 'unreadable-store', message });
    }
  }

  function isNewFolder(link: string): boolean {
    if (!isFolder(link) || linked.has(realpathSync(link))) return false;
    linked.add(realpathSync(link));
    return true;
  }

  for (const folder of ROLLOUT_FOLDERS) visit(path.join(home, folder), folder === 'archived_sessions');
  return [...found.values()];
}
