// Which parts of which files make up a thread, after forks and reverts.

import { ThreadreelError } from '../../../common/errors.js';
import type { Note } from '../../../model/thread.js';
import type { HistoryBase, StoredRecord } from '../entry.js';
import type { RolloutFile } from '../stores.js';
import { currentFile, type Directory, type ThreadRef } from './directory.js';

export interface Segment {
  file: RolloutFile;
  inherited: boolean;
  /** Where the thread leaves this file. What follows is undone, or is an ancestor's own business. */
  cut?: Omit<HistoryBase, 'rolloutId'>;
}

/** Rollouts in a chain of forks and reverts. */
const MOST_ANCESTORS = 1000;
const WHOLLY_UNDONE = { endOffset: 0 };

/** Bytes shift when a file is saved again with other line ends, and ordinals can repeat after a crash. */
export function isPastCut(
  { offset, ordinal }: StoredRecord,
  { endOffset, endOrdinal }: Omit<HistoryBase, 'rolloutId'>,
): boolean {
  if (offset === endOffset) return true;
  if (ordinal === undefined || endOrdinal === undefined) return endOffset !== undefined && offset >= endOffset;
  return ordinal > endOrdinal || (ordinal === endOrdinal && offset >= (endOffset ?? 0));
}

function ancestry(
  current: RolloutFile,
  ref: ThreadRef,
  directory: Directory,
  notes: Note<string>[],
): Map<string, Segment> {
  const chain = new Map<string, Segment>([[current.rolloutId, { file: current, inherited: false }]]);
  for (let base = directory.reader.header(current)?.base; base; ) {
    if (chain.size > MOST_ANCESTORS) {
      throw new ThreadreelError(
        `This thread continues a chain of over ${MOST_ANCESTORS} rollouts. ` +
          'Copy its file out of the Codex home, and export that file.',
      );
    }
    const file = directory.rollout(base.rolloutId);
    if (!file || chain.has(file.rolloutId)) {
      const problem = file ? 'that leads back to it' : 'that was not found';
      notes.push({
        code: 'missing-ancestor',
        message: `This thread continues an earlier rollout ${problem}, so its first turns are missing.`,
      });
      break;
    }
    chain.set(file.rolloutId, { file, inherited: file.threadId !== ref.id, cut: base });
    base = directory.reader.header(file)?.base;
  }
  return chain;
}

/** In the order that they were written. */
export function segmentsOf(ref: ThreadRef, directory: Directory, notes: Note<string>[]): Segment[] {
  const current = currentFile(ref);
  if (!current) return [];
  const chain = ancestry(current, ref, directory, notes);
  const abandoned = ref.files.filter(({ rolloutId }) => !chain.has(rolloutId));
  const live = [...chain.values()].reverse();
  const own = [
    ...live.filter(({ inherited }) => !inherited),
    ...abandoned.map((file) => ({ file, inherited: false, cut: WHOLLY_UNDONE })),
  ];
  const age = ({ file }: Segment): number => ref.files.findIndex(({ rolloutId }) => rolloutId === file.rolloutId);
  return [...live.filter(({ inherited }) => inherited), ...own.sort((a, b) => age(a) - age(b))];
}
