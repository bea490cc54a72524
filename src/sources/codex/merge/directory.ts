// One thread for each id: the union of catalog rows, index names and files.

import type { Header } from '../entry.js';
import { timeOfId } from '../ids.js';
import type { CatalogRow, Reader, RolloutFile, Stores } from '../stores.js';

export interface ThreadRef {
  id: string;
  name?: string;
  row?: CatalogRow;
  /** Oldest first. A thread has several after a revert. */
  files: RolloutFile[];
}

export const storedFileName = (row: CatalogRow | undefined): string | undefined =>
  row?.rolloutPath?.split(/[\\/]/).at(-1);

export class Directory {
  readonly threads = new Map<string, ThreadRef>();
  private readonly rollouts = new Map<string, RolloutFile>();

  constructor(
    readonly stores: Stores,
    readonly reader: Reader,
  ) {
    for (const file of stores.files) {
      this.rollouts.set(file.rolloutId, file);
      const { files } = this.ensure(file.threadId);
      if (files.push(file) > 1) files.sort((a, b) => (startOrder(a) < startOrder(b) ? -1 : 1));
    }
    for (const [id, row] of stores.rows) this.ensure(id).row = row;
    for (const [id, name] of stores.names) this.ensure(id).name = name;
  }

  rollout(rolloutId: string): RolloutFile | undefined {
    return this.rollouts.get(rolloutId);
  }

  /** A file given by path stands for its thread, whatever else the home holds under that id. */
  refOfFile(file: RolloutFile): ThreadRef {
    const known = this.threads.get(file.threadId);
    return known?.files.some(({ path }) => path === file.path) ? known : { ...known, id: file.threadId, files: [file] };
  }

  /** Undefined too when the file cannot be read. Reading its transcript reports why. */
  header(ref: ThreadRef): Header | undefined {
    try {
      return ref.files[0] && this.reader.header(ref.files[0]);
    } catch {
      return undefined;
    }
  }

  private ensure(id: string): ThreadRef {
    const ref = this.threads.get(id) ?? { id, files: [] };
    this.threads.set(id, ref);
    return ref;
  }
}

/** Rollout ids begin with a time. File names hold local time, which can run backwards. */
const startOrder = (file: RolloutFile): string => (file.rolloutId === file.threadId ? '' : file.rolloutId);

/** The newest file, unless the catalog named an older one after the newest was made. */
export function currentFile({ files, row }: ThreadRef): RolloutFile | undefined {
  const newest = files.at(-1);
  if (files.length < 2) return newest;
  const named = files.find(({ name }) => name.replace(/\.zst$/, '') === storedFileName(row));
  const madeAt = timeOfId(newest?.rolloutId);
  return named && madeAt && row?.updatedAt && row.updatedAt > madeAt ? named : newest;
}

/** The file's place is the truth; the catalog's flag may be stale. */
export const isArchived = (ref: ThreadRef): boolean => currentFile(ref)?.archived ?? ref.row?.archived ?? false;
