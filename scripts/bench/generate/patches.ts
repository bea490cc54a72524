// Changes to files. Each applies to what the earlier ones left, so a repository can be built from them.

import { source, statement } from './code.js';
import { chance, int, pick, skewed, times } from './random.js';
import { filePath } from './words.js';

export interface Patch {
  /** Relative to the thread's folder. */
  path: string;
  /** The whole file after the patch. */
  content: string;
  /** The patch as the model wrote it, and as Codex reported it. */
  section: string;
  change: object;
}

const marked = (mark: string, lines: string[]): string => lines.map((line) => `${mark}${line}\n`).join('');

export function addFile(path: string, content = source(skewed(2000, 0.7, 20_000))): Patch {
  const section = `*** Add File: ${path}\n${marked('+', content.split('\n').slice(0, -1))}`;
  return { path, content, section, change: { type: 'add', content } };
}

/** Replaces one line with several. */
function updateFile({ path, content }: Patch): Patch {
  const lines = content.split('\n');
  const at = int(1, lines.length - 3);
  const added = times(int(1, 12), statement);
  const [before, removed, after] = lines.slice(at - 1);
  const hunk = ` ${before}\n-${removed}\n${marked('+', added)} ${after}\n`;
  return {
    path,
    content: lines.toSpliced(at, 1, ...added).join('\n'),
    section: `*** Update File: ${path}\n@@\n${hunk}`,
    change: { type: 'update', unified_diff: `@@ -${at},3 +${at},${added.length + 2} @@\n${hunk}`, move_path: null },
  };
}

export function nextPatch(patches: Patch[]): Patch {
  const path = patches.length > 0 && chance(0.75) ? pick(patches).path : filePath();
  const latest = patches.findLast((patch) => patch.path === path);
  return latest ? updateFile(latest) : addFile(path);
}
