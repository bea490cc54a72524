// A site's folder, and which of its files are threadreel's to replace.
// Each file is announced in a journal before it is written, so a run that is killed leaves none unaccounted for.

import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { codeOf, reasonOf, ThreadreelError } from '../common/errors.js';
import { present } from '../common/lists.js';
import { withLock } from '../common/lock.js';
import { isFolder } from '../common/paths.js';
import { removeFile } from '../common/remove.js';
import type { Writer } from '../common/writer.js';
import { TEMPORARY_NAME } from '../common/writer.js';
import type { SiteEntry } from '../pipeline/pages.js';
import type { Omissions } from './manifest.js';
import { type Manifest, parseJournal, parseManifest, type Recorded } from './manifest.js';
import { earlyOmissions, hasRemovals } from './omissions.js';

const MANIFEST = '.threadreel-site.json';
const LOCK = '.threadreel-site.lock';
const JOURNAL = '.threadreel-site.journal';

export type SiteSettings = Pick<Manifest, 'title' | 'baseUrl'>;

function hashOf(pieces: (string | Buffer)[]): string {
  const hash = createHash('sha256');
  // Git on Windows may have changed the line ends of a file that is still ours.
  for (const piece of pieces) hash.update(piece.includes('\r\n') ? piece.toString().replaceAll('\r\n', '\n') : piece);
  return hash.digest('hex');
}

const retiredName = (name: string): string => hashOf([name]).slice(0, 16);

export class SiteFolder {
  /** As the last run left them. */
  readonly settings: SiteSettings;
  changed = 0;
  /** When the thread of a page began, where this machine knows. It orders pages that show no date. */
  readonly began = new Map<string, number | undefined>();
  private readonly earlier = new Map<string, Recorded>();
  private readonly current = new Map<string, Recorded>();
  private readonly retired: Map<string, string>;
  private readonly guarded: Set<string>;

  constructor(
    private readonly folder: string,
    private readonly writer: Writer,
  ) {
    const source = this.read(MANIFEST);
    const manifest: Manifest =
      source === undefined ? { format: 1, files: [] } : parseManifest(source, this.pathOf(MANIFEST));
    this.settings = { title: manifest.title, baseUrl: manifest.baseUrl };
    this.retired = new Map(Object.entries(manifest.retired ?? {}));
    this.guarded = new Set(manifest.guarded);
    const announced = parseJournal(this.read(JOURNAL) ?? '');
    for (const file of [...manifest.files, ...announced.filter(({ name, sha256 }) => this.hashOnDisk(name) === sha256)])
      if (existsSync(this.pathOf(file.name))) this.earlier.set(file.name, file);
      else this.retire(file);
  }

  pathOf(name: string): string {
    return path.resolve(this.folder, name);
  }

  read(name: string): string | undefined {
    const file = this.pathOf(name);
    try {
      return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : undefined;
    } catch (error) {
      throw new ThreadreelError(`Cannot read ${file}: ${reasonOf(error)}. Move it away, or pass another folder.`);
    }
  }

  recordOf(name: string): Recorded | undefined {
    return this.earlier.get(name);
  }

  /** Its own first. */
  marksOf(name: string): string[] {
    const record = this.earlier.get(name);
    return present(record ? [record.mark, ...(record.otherMarks ?? [])] : [this.retired.get(retiredName(name))]);
  }

  /** The page is gone, and the author had removed something from it. */
  isGuarded(name: string): boolean {
    return !this.earlier.has(name) && this.guarded.has(retiredName(name));
  }

  omissionsOf(name: string): Omissions | undefined {
    const record = this.earlier.get(name);
    return record && (record.omissions ?? earlyOmissions(this.read(name) ?? '', record.labels));
  }

  /**
   * A file that was edited since it was written is the user's. One with the very bytes to be written costs nobody
   * anything.
   */
  claim(name: string, sha256?: string): void {
    const found = this.hashOnDisk(name);
    if (found === undefined || found === sha256 || found === this.earlier.get(name)?.sha256) return;
    throw new ThreadreelError(
      `${this.pathOf(name)} was not written by threadreel, or was edited since. ` +
        `Move it away, or pass another folder with -o.`,
    );
  }

  async put(name: string, pieces: string[], facts: Omit<Recorded, 'name' | 'sha256'> = {}): Promise<void> {
    const file = { name, sha256: hashOf(pieces), ...facts };
    this.claim(name, file.sha256);
    const isNew = this.hashOnDisk(name) !== file.sha256;
    if (isNew || file.mark !== this.marksOf(name)[0]) this.announce(file);
    if (isNew) await this.writer.write([this.pathOf(name), pieces]);
    this.changed += Number(isNew);
    this.current.set(name, file);
    this.retired.delete(retiredName(name));
    this.guarded.delete(retiredName(name));
  }

  /** Pages from earlier runs that this run did not write. */
  others(): string[] {
    return [...this.earlier.values()].flatMap(({ name, entry }) => (entry && !this.current.has(name) ? name : []));
  }

  remove(name: string): void {
    const file = this.earlier.get(name);
    if (!file) return;
    this.claim(name);
    removeFile(this.pathOf(name));
    this.earlier.delete(name);
    this.retire(file);
  }

  pages(): { name: string; entry: SiteEntry }[] {
    return this.files().flatMap(({ name, entry }) => (entry ? { name, entry } : []));
  }

  /** Writes the manifest, which ends the run, and clears away what a killed one left. */
  async finish(settings: SiteSettings): Promise<void> {
    const files = this.files().sort((a, b) => Number('entry' in a) - Number('entry' in b));
    const retired = this.retired.size ? Object.fromEntries(this.retired) : undefined;
    const guarded = this.guarded.size ? [...this.guarded] : undefined;
    const manifest = [`${JSON.stringify({ format: 1, ...settings, files, retired, guarded }, null, 2)}\n`];
    if (this.hashOnDisk(MANIFEST) !== hashOf(manifest)) await this.writer.write([this.pathOf(MANIFEST), manifest]);
    for (const name of readdirSync(this.folder))
      if (name === JOURNAL || TEMPORARY_NAME.test(name)) removeFile(this.pathOf(name));
  }

  /** Newest first. A page whose age nobody here knows stays behind the one that it followed. */
  private files(): Recorded[] {
    const added = [...this.current.values()].filter(({ name }) => !this.earlier.has(name));
    const kept = [...this.earlier.values()].map((file) => this.current.get(file.name) ?? file);
    let time = Number.MAX_SAFE_INTEGER;
    const timed = [...added, ...kept].map((file) => {
      time = file.entry?.date ?? this.began.get(file.name) ?? time;
      return { file, time };
    });
    return timed.sort((a, b) => b.time - a.time).map(({ file }) => file);
  }

  private retire({ name, mark, omissions, labels = [] }: Recorded): void {
    if (omissions ? hasRemovals(omissions) : labels.length) this.guarded.add(retiredName(name));
    if (mark) this.retired.set(retiredName(name), mark);
  }

  private announce(file: Recorded): void {
    try {
      appendFileSync(this.writer.checkPlace(this.pathOf(JOURNAL)), `\n${JSON.stringify(file)}`);
    } catch (error) {
      throw new ThreadreelError(`Cannot write to ${this.folder}: ${reasonOf(error)}. Pass another place with -o.`);
    }
  }

  private hashOnDisk(name: string): string | undefined {
    const stats = lstatSync(this.pathOf(name), { throwIfNoEntry: false });
    return stats && (stats.isFile() ? hashOf([readFileSync(this.pathOf(name))]) : 'not a file');
  }
}

/** Runs that start together take turns. A folder that this one made goes again if it stays empty. */
export async function withSite(
  folder: string,
  writer: Writer,
  onWait: () => void,
  work: (site: SiteFolder) => Promise<void>,
): Promise<void> {
  const lock = writer.checkPlace(path.join(folder, LOCK));
  try {
    const made = !isFolder(folder) && mkdirSync(folder, { recursive: true });
    await withLock(lock, onWait, () => work(new SiteFolder(folder, writer))).finally(() => {
      if (made && readdirSync(folder).length === 0) rmdirSync(folder);
    });
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new ThreadreelError(`Cannot write to ${folder}: ${reasonOf(error)}. Pass another place with -o.`);
  }
}
