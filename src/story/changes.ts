// Each file that a patch touched, with its edits in order. What a command changed is unknown.

import { isStripped } from '../model/markers.js';
import type { CallStep, ChangedFile } from '../model/story.js';
import { relativePath } from './lines.js';

export function changesIn(steps: CallStep[], root: string | undefined): ChangedFile[] {
  const byPath = new Map<string, ChangedFile>();
  const pathOf = (stored: string): string => relativePath(stored, root).replaceAll('\\', '/').replace(/^\.\//, '');
  for (const { call, id, turn } of steps) {
    for (const [place, file] of call.status === 'ok' ? (call.files ?? []).entries() : []) {
      const { movedTo, change, added, removed = 0 } = file;
      // With its path stripped, one file cannot be told from another.
      if (isStripped(file.path)) continue;
      const from = pathOf(file.path);
      const changed = byPath.get(from) ?? {
        path: from,
        state: change === 'add' ? 'new' : '',
        added: 0,
        removed: 0,
        edits: [],
      };
      if (change === 'delete') changed.state = 'deleted';
      else if (changed.state === 'deleted') changed.state = '';
      else if (movedTo && changed.state !== 'new') changed.state = 'renamed';
      changed.added += added;
      changed.removed += removed;
      changed.edits.push({ id, turn, file, place });
      byPath.delete(from);
      changed.path = pathOf(movedTo ?? file.path);
      byPath.set(changed.path, changed);
    }
  }
  return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
