// One export from start to end, as plain data in and out, so that a worker thread can run it too.

import { ThreadreelError } from '../common/errors.js';
import type { Edits } from '../model/edits.js';
import type { Format, QuoteOptions, SiteLinks } from '../model/formats.js';
import { pageName } from '../model/naming.js';
import type { RedactionSummary } from '../model/replay.js';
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

export interface Job extends Authoring, Pick<Choices, 'policy' | 'edits' | 'site' | 'keepsKeys'> {
  format: Format;
  /** A size that was asked for must be met. The default gives way, with a warning. */
  maxSize?: number;

  countsSuspects?: boolean;
  /** For `--save`. */
  capturesFlags?: boolean;
  /** For a quote. `baseUrl` is that of the site with the whole replay. */
  steps?: QuoteOptions['steps'];
  baseUrl?: string;
  /** For a site, by thread id. */
  links?: Map<string, SiteLinks>;
}

export interface SitePage {
  entry: SiteEntry;
  redaction: RedactionSummary;
  /** The numbers of those that it shows. */
  turns: number[];
  /** How many notes of the author's it has. */
  notes: number;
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
  return redact(reading, job);
}

export async function exportOf(proof: Proof, job: Job): Promise<Exported> {
  const chosen = proof.first;
  const isEdited = chosen.layers.some(({ from }) => from === 'own');
  if (isEdited && chosen.thread.turns.length > 0 && proof.replay.turns.length === 0)
    throw new ThreadreelError(
      'Every turn of this thread is left out, so there is nothing to export. Keep one in "threadreel edit".',
    );
  const links = job.links?.get(chosen.thread.thread.id);
  const quote = { steps: job.steps, address: job.baseUrl && job.baseUrl + pageName(chosen.thread.thread.id) };
  const size = { maxBytes: job.maxSize ?? DEFAULT_MAX_BYTES, isSizeAsked: job.maxSize !== undefined };
  const publication = await publish(proof, job.format, { ...size, links, quote });
  const { stem, pieces, story, oversize } = publication;
  if (oversize && job.maxSize !== undefined) throw new ThreadreelError(`${oversize} Nothing was written.`);
  return {
    stem,
    pieces,
    receipt: await receiptOf(proof, publication, story, job.countsSuspects),
    flags: job.capturesFlags ? flagsAsEdits(chosen, job) : undefined,
    page: job.links && {
      entry: siteEntry(story),
      redaction: proof.replay.redaction,
      turns: proof.replay.turns.map(({ number }) => number),
      notes: proof.replay.turns.flatMap(({ annotations = [] }) => annotations).length,
      choices: siteChoices(chosen),
      held: heldBack(chosen, proof.replay),
    },
  };
}

export async function runJob(
  thread: StoredThread,
  job: Job,
  onProgress?: OpenOptions['onProgress'],
): Promise<Exported> {
  return exportOf(await proofOf(thread, job, onProgress), job);
}
