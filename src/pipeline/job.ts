// One export from start to end, as plain data in and out, so that a worker thread can run it too.

import { ThreadreelError } from '../common/errors.js';
import type { Edits } from '../model/edits.js';
import type { Format, SiteLinks } from '../model/formats.js';
import type { Authoring } from '../policy/authoring.js';
import { flagsAsEdits, heldBack, siteChoices } from '../policy/choices.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import { type SiteEntry, siteEntry } from '../render/site/entry.js';
import type { StoredThread } from '../sources/source.js';
import type { OpenOptions } from './open.js';
import { open } from './open.js';
import type { Proof } from './proof.js';
import { DEFAULT_MAX_BYTES, publish } from './publish.js';
import type { Receipt } from './receipt.js';
import { receiptOf } from './receipt.js';
import type { Choices } from './redact.js';
import { redact } from './redact.js';

export interface Job extends Authoring, Pick<Choices, 'policy' | 'edits'> {
  format: Format;
  /** A size that was asked for must be met. The default gives way, with a warning. */
  maxSize?: number;

  countsSuspects?: boolean;
  /** For `--save`. */
  capturesFlags?: boolean;
  /** For a site, by thread id. */
  pages?: Map<string, { links: SiteLinks; remembered?: SiteChoices }>;
}

export interface SitePage {
  entry: SiteEntry;
  choices: SiteChoices;
  /** What only an earlier run asked for, in words. */
  held: string[];
}

export interface Exported {
  /** The file's name without its extension. */
  stem: string;
  pieces: string[];
  receipt: Receipt;
  /** This run's flags as edits, if the job asked for them. */
  flags?: Edits;
  page?: SitePage;
}

export function proofOf(
  thread: StoredThread,
  job: Omit<Job, 'format'>,
  onProgress?: OpenOptions['onProgress'],
): Promise<Proof> {
  const reading = open([thread], { maxBytes: job.maxSize ?? DEFAULT_MAX_BYTES, onProgress });
  return redact(reading, { ...job, remembered: job.pages?.get(thread.id)?.remembered });
}

export async function exportOf(proof: Proof, job: Job): Promise<Exported> {
  const chosen = proof.first;
  const links = job.pages?.get(chosen.thread.thread.id)?.links;
  const publication = await publish(proof, job.format, { maxBytes: job.maxSize ?? DEFAULT_MAX_BYTES, links });
  const { stem, pieces, story, oversize } = publication;
  if (oversize && job.maxSize !== undefined) throw new ThreadreelError(`${oversize} Nothing was written.`);
  return {
    stem,
    pieces,
    receipt: await receiptOf(proof, publication, job.countsSuspects),
    flags: job.capturesFlags ? flagsAsEdits(chosen, job) : undefined,
    page: job.pages && { entry: siteEntry(story), choices: siteChoices(chosen), held: heldBack(chosen, proof.replay) },
  };
}

export async function runJob(
  thread: StoredThread,
  job: Job,
  onProgress?: OpenOptions['onProgress'],
): Promise<Exported> {
  return exportOf(await proofOf(thread, job, onProgress), job);
}
