// Each file that was changed, with its edits in order and what they come to.

import { ensured, present, sum } from '../common/lists.js';
import { grouped, plural } from '../common/wording.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { CallStep, ChangedFile, Edit, LineCounts, Total } from '../model/story.js';
import type { FileChange } from '../model/thread.js';
import { isWhole } from '../model/traverse.js';
import { relativePath } from './lines.js';
import { netLines } from './net-lines.js';

interface History {
  path: string;
  edits: Edit[];
  isMoved?: boolean;
  isDeleted?: boolean;
}

type Extent = Pick<ChangedFile, 'lines' | 'isSum'>;

export const lineCounts = (all: (Partial<LineCounts> | undefined)[]): Required<LineCounts> => ({
  added: sum(all.map((each) => each?.added ?? 0)),
  removed: sum(all.map((each) => each?.removed ?? 0)),
});

const isCounted = ({ added, applied }: FileChange<Clean>): boolean => added !== undefined && applied === 'yes';
class Histories {
  /** By the number of a file. One without a number has a history of its own. */
  private readonly byFile = new Map<number | Edit, History>();
  /** Files that went along with their folder, which no command has named at their new path yet. */
  private readonly carried = new Map<string, History>();

  constructor(private readonly root: string | undefined) {}

  get all(): History[] {
    return [...new Set(this.byFile.values())];
  }

  add(edit: Edit): void {
    const { id, movedToId, movedTo, change, applied } = edit.file;
    const path = this.pathOf(edit.file.path);
    const history = ensured(this.byFile, id ?? edit, () => this.carried.get(path) ?? { path, edits: [] });
    history.edits.push(edit);
    if (applied !== 'yes') return;
    for (const each of [...this.filesBelow(history, edit), history]) {
      each.isDeleted = change === 'delete';
      if (!movedTo) continue;
      each.isMoved = true;
      each.path = this.pathOf(movedTo) + each.path.slice(history.path.length);
      if (each !== history) this.carried.set(each.path, each);
    }
    if (movedToId === undefined || movedToId === id) return;
    history.edits.unshift(...(this.byFile.get(movedToId)?.edits ?? []));
    this.byFile.delete(id ?? edit);
    this.byFile.set(movedToId, history);
  }

  /** A command can move or remove a whole folder. */
  private filesBelow({ path }: History, { file }: Edit): History[] {
    const mayBeFolder = file.byCommand && (file.movedTo || file.change === 'delete') && !isStripped(file, 'path');
    return mayBeFolder ? this.all.filter((each) => each.path.startsWith(`${path}/`)) : [];
  }

  private pathOf(stored: string): string {
    return relativePath(stored, this.root).replaceAll('\\', '/').replace(/^\.\//, '');
  }
}

function extentOf({ edits, isDeleted }: History): Extent {
  const files = edits.map(({ file }) => file).filter((file) => !(file.byCommand && file.movedTo && !file.diff));
  const lastWhole = files.findLastIndex(isWhole);
  const sinceWhole = files.slice(Math.max(0, lastWhole));
  const { added, removed } = lineCounts(sinceWhole.filter(isCounted));
  const isKnown = sinceWhole.length > 0 && sinceWhole.every(isCounted);
  if (isDeleted)
    return isKnown && lastWhole < 0 && files.at(-1)?.removed ? { lines: { added: 0, removed: removed - added } } : {};
  // What a file held before it was replaced is seldom recorded, but its length since then is.
  if (isKnown && lastWhole >= 0 && added >= removed)
    return { lines: { added: added - removed, removed: files[0]?.change === 'add' ? 0 : undefined } };
  const counted = files.filter(isCounted);
  if (counted.length === 0) return {};
  const net = isKnown && files.length > 1 ? netLines(files.map(({ diff }) => diff)) : undefined;
  return net ? { lines: net } : { lines: lineCounts(counted), isSum: files.length > 1 };
}

function stateOf({ edits, isDeleted, isMoved }: History): ChangedFile['state'] {
  const sure = edits.map(({ file }) => file).filter(({ applied }) => applied === 'yes');
  const [first] = sure;
  if (!first) return 'may have changed';
  if (isDeleted)
    return first.change === 'add' ? 'added, then deleted' : first.whole ? 'written, then deleted' : 'deleted';
  if (first.change === 'add') return 'new';
  if (sure.some(isWhole)) return first.whole ? 'written' : 'rewritten';
  return isMoved ? 'renamed' : '';
}

function wordsFor({ edits }: History, state: ChangedFile['state'], { isSum }: Extent): string {
  const files = edits.map(({ file }) => file);
  const uncounted = files.filter((file) => file.byCommand && !isCounted(file)).length;
  if (state === 'may have changed') return state;
  if (files.every(({ byCommand }) => byCommand) && !isSum)
    return `${state || 'changed'} by ${files.length > 1 ? `${files.length} commands` : 'a command'}`;
  const counted = files.filter(isCounted).length;
  const count = isSum
    ? `sum of ${plural(counted, 'edit')}`
    : !(state && files.length === 1) && plural(files.length, 'edit');
  return present([state, count, isSum && uncounted && `and ${grouped(uncounted)} by command`]).join(', ');
}

/** Every change of these steps that took place, or may have. */
export function editsOf(steps: Pick<CallStep, 'call' | 'id' | 'turn'>[]): Edit[] {
  return steps.flatMap(({ call, id, turn }) =>
    (call.files ?? []).flatMap((file, place) => (file.applied === 'no' ? [] : { id, turn, file, place })),
  );
}

/** By path. */
export function changesIn(edits: Edit[], root: string | undefined): ChangedFile[] {
  const histories = new Histories(root);
  for (const edit of edits) histories.add(edit);
  const changes = histories.all.map((history): ChangedFile => {
    const state = stateOf(history);
    const extent = extentOf(history);
    const isNamed = !history.edits.some(({ file }) => isStripped(file, 'path'));
    return {
      path: history.path,
      isNamed,
      state,
      ...extent,
      words: wordsFor(history, state, extent),
      edits: history.edits,
    };
  });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** What several files' changes come to. */
export function totalOf(changes: ChangedFile[]): Total {
  const count = changes.filter(({ state }) => state !== 'may have changed').length;
  const { added, removed } = lineCounts(changes.map(({ lines }) => lines));
  const isPartial = changes.some(({ lines }) => lines && lines.removed === undefined);
  return {
    count,
    lines: { added, removed: removed || !isPartial ? removed : undefined },
    isSum: changes.some(({ isSum }) => isSum),
  };
}
