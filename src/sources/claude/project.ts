// One folder under `projects`. A thread's title, and the thread that it was copied from, are in its other files.

import { statSync } from 'node:fs';
import path from 'node:path';
import { UUID } from '../../common/ids.js';
import { ensured } from '../../common/lists.js';
import { namesIn } from '../../common/paths.js';
import type { LooseFile } from '../source.js';
import { readEnd } from '../storage/bytes.js';
import type { Json } from '../storage/json.js';
import { recordsIn } from '../storage/records.js';
import type { Node } from './entry.js';
import { Transcript } from './transcript.js';

export const THREAD_FILE = new RegExp(`^(${UUID})\\.jsonl$`);

const MOST_HEAD_RECORDS = 300;
const TAIL_BYTES = [64 * 1024, 2 * 1024 * 1024];

/** The start and the end of a file, which may overlap. */
export interface Ends {
  head: Transcript;
  tail: Transcript;
}

export const messagesOf = ({ nodes }: Transcript): Node[] =>
  [...nodes.values()].filter((node) => node.isMessage && !node.isSidechain);

function* upToFirstResponse(file: LooseFile): Generator<[Json, number]> {
  for (const [record, line] of recordsIn(file)) {
    yield [record, line];
    if (record.type === 'assistant' || line > MOST_HEAD_RECORDS) return;
  }
}

function tailOf(file: LooseFile): Transcript {
  let tail = new Transcript(file.bytes ? recordsIn(file) : []);
  for (const length of file.bytes ? [] : TAIL_BYTES) {
    tail = new Transcript(recordsIn({ path: file.path, bytes: readEnd(file.path, 'tail', length).bytes }));
    if (messagesOf(tail).length || statSync(file.path).size <= length) break;
  }
  return tail;
}

export class Project {
  private readonly ends = new Map<string, Ends>();
  private listed?: Map<string, LooseFile>;
  private index?: { summaries: Map<string, string>; copies: Map<string, string[]> };

  /** Without a folder, it is for a thread that was piped in. */
  constructor(readonly folder?: string) {}

  /** By the ids of their threads. */
  get files(): Map<string, LooseFile> {
    const { folder = '' } = this;
    this.listed ??= new Map(
      namesIn(folder).flatMap((name) => {
        const id = THREAD_FILE.exec(name)?.[1];
        return id ? [[id, { path: path.join(folder, name) }]] : [];
      }),
    );
    return this.listed;
  }

  endsOf(file: LooseFile): Ends {
    return ensured(this.ends, file.path, () => ({ head: new Transcript(upToFirstResponse(file)), tail: tailOf(file) }));
  }

  /** The last summary that ends at one of these records. */
  summaryOf(transcript: Transcript): string | undefined {
    const { summaries } = this.indexed();
    const titles = [...transcript.nodes.keys()].map((id) => transcript.summaries.get(id) ?? summaries.get(id));
    return titles.findLast((title) => title && !title.startsWith('API Error'));
  }

  /** Resuming or forking can start a new file with the old one's records. Only some releases say from where. */
  sourceOf(id: string, file: LooseFile): string | undefined {
    const stated = this.statedSource(file);
    const first = messagesOf(this.endsOf(file).head)[0];
    if (stated || !first) return stated;
    const copies = (this.indexed().copies.get(first.id) ?? []).filter(
      (other) => !this.statedSource(this.files.get(other) as LooseFile),
    );
    return copies[copies.indexOf(id) - 1];
  }

  private statedSource(file: LooseFile): string | undefined {
    const { head, tail } = this.endsOf(file);
    const first = messagesOf(head)[0]?.sessionId;
    const isOwn = first === messagesOf(tail).at(-1)?.sessionId || path.basename(file.path, '.jsonl') === first;
    return isOwn ? undefined : first;
  }

  /** The copies of one conversation are in the order that they ended. */
  private indexed(): NonNullable<Project['index']> {
    if (this.index) return this.index;
    this.index = { summaries: new Map(), copies: new Map() };
    const all = [...this.files].flatMap(([id, file]) => {
      try {
        return { id, ...this.endsOf(file) };
      } catch {
        // Reading that thread itself says what is wrong.
        return [];
      }
    });
    const endOf = ({ tail }: Ends): number => messagesOf(tail).at(-1)?.at ?? 0;
    for (const { id, head } of all.sort((a, b) => endOf(a) - endOf(b))) {
      for (const [leaf, title] of head.summaries) this.index.summaries.set(leaf, title);
      ensured(this.index.copies, messagesOf(head)[0]?.id ?? '', () => []).push(id);
    }
    return this.index;
  }
}
