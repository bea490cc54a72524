// Cursor: the editor's database, and transcripts for the threads that it lacks.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { ThreadreelError } from '../../common/errors.js';
import { isFolder, isWithin, withHomeExpanded } from '../../common/paths.js';
import { hashedId } from '../../model/naming.js';
import { PlainHome } from '../plain-home.js';
import type { Access, Diagnosis, LooseFile, Source, StoredThread } from '../source.js';
import { decodeText } from '../storage/lines.js';
import { CURSOR } from './agent.js';
import { holdsThreads, NOT_READ, scanPlaces, usualPlaces } from './scan.js';
import { foundTranscript } from './transcript.js';

export interface CursorOptions {
  /** Each is a `.cursor` folder, the editor's `User` folder, or a `state.vscdb`. Default: the usual places. */
  cursorHome?: string[];
}

const FIRST_BYTES = /^\s*\{"role": ?"(?:user|assistant)", ?"message"|^user:\r?\n/;
const UNREAD_FILE = /(?:^|[\\/])store\.db$|\.txt$/;

class CursorAccess implements Access {
  private readonly places: string[];
  private scanned?: PlainHome;

  constructor(private readonly options: CursorOptions) {
    this.places = options.cursorHome?.map((place) => path.resolve(withHomeExpanded(place))) ?? usualPlaces();
  }

  hasHome(): boolean {
    return this.places.some(holdsThreads);
  }

  async home(): Promise<PlainHome> {
    for (const place of this.options.cursorHome ? this.places : []) {
      if (UNREAD_FILE.test(place)) throw new ThreadreelError(`${place} is not read: ${NOT_READ}`);
      if (!existsSync(place))
        throw new ThreadreelError(
          `Nothing is at ${place}. Pass --cursor-home with a .cursor folder, the editor’s User ` +
            `folder or a state.vscdb.`,
        );
    }
    this.scanned ??= scanPlaces(this.places);
    return this.scanned;
  }

  async file(file: LooseFile): Promise<StoredThread> {
    if (file.path.endsWith('.vscdb'))
      throw new ThreadreelError(
        `${file.path} holds many threads. Pass it with --cursor-home, and then a thread from "threadreel list".`,
      );
    if (UNREAD_FILE.test(file.path) || (file.bytes && !decodeText(file.bytes.subarray(0, 20)).includes('{')))
      throw new ThreadreelError(`${file.path} is not read: ${NOT_READ}`);
    const id = file.bytes ? hashedId(decodeText(file.bytes.subarray(0, 4096))) : path.parse(file.path).name;
    return new PlainHome(CURSOR, [foundTranscript(id, file)]).get(id) as StoredThread;
  }

  runningThread(): undefined {
    return undefined;
  }

  guards(file: string): string | undefined {
    // Cursor keeps checkouts of the user's own projects under `worktrees`.
    const isInHome = this.places.some(
      (place) => isWithin(file, place) && !(isFolder(place) && isWithin(file, path.join(place, 'worktrees'))),
    );
    const isStore = /\.vscdb(?:-\w+)?$|[\\/]agent-transcripts[\\/]/.test(file);
    return isInHome || isStore ? 'is among Cursor’s files, which threadreel only reads' : undefined;
  }

  async diagnose(onProgress: (done: number, of: number) => void): Promise<Diagnosis> {
    return (await this.home()).diagnose(onProgress);
  }

  async close(): Promise<void> {}
}

export const cursor: Source<CursorOptions> = {
  agent: CURSOR,
  recognises: (head, name) => FIRST_BYTES.test(decodeText(head)) || /\.vscdb$|^store\.db$/.test(name),
  isNamed: ({ cursorHome }) => Boolean(cursorHome?.length),
  connect: (options) => new CursorAccess(options),
};
