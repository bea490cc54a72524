// One export from start to end, as plain data in and out, so that a worker thread can run it too.

import { ThreadreelError } from '../common/errors.js';
import type { Edits } from '../model/edits.js';
import type { CutTotal } from '../model/receipt.js';
import type { RedactionSummary } from '../model/replay.js';
import type { Figures } from '../model/story.js';
import type { ThreadStatus, Turn } from '../model/thread.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import { keyOf } from '../policy/edits/spots.js';
import { isChosen } from '../redact/select.js';
import { collectInto, type Shown } from '../redact/shown.js';
import type { Format, SiteLinks } from '../render/formats.js';
import { type SiteEntry, siteEntry } from '../render/site/entry.js';
import type { Suspect } from '../review/suspects/index.js';
import { flagsAsEdits, heldBack, siteChoices } from './choices.js';
import { type Authoring, type Loaded, type LoadOptions, load } from './load.js';
import { type Finished, finish, nameOf, oversizeMessage } from './output.js';
import type { Target } from './sources.js';

export const DEFAULT_MAX_BYTES = 25e6;

export interface Job extends Authoring, Pick<LoadOptions, 'policy' | 'edits'> {
  format: Format;
  /** A size that was asked for must be met. The default gives way, with a warning. */
  maxSize?: number;
  /** It takes a little time, and only a receipt of its own names them. */
  countsSuspects?: boolean;
  /** For `--save`. */
  capturesFlags?: boolean;
  /** For a site, by thread id. */
  pages?: Map<string, { links: SiteLinks; remembered?: SiteChoices }>;
}

export interface Receipt {
  bytes: number;
  status: ThreadStatus;
  figures: Figures;
  redaction: RedactionSummary;
  cut: CutTotal;
  packed: number;
  notes: string[];
  /** Those of the notes that are about the home, and so are the same for many threads. */
  storeNotes: string[];
  warning?: string;
  /** The user's rules that matched. */
  usedRules: string[];
  /** Of the rule file in the thread's project. */
  ruleWarnings: string[];
  /** Set when saved edits were applied. */
  edits?: { newTurns: number };
  suspects?: { found: Pick<Suspect, 'text' | 'why'>[]; threadId: string };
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

function editsApplied({ layers, thread, applied }: Loaded): Receipt['edits'] {
  if (layers.every(({ from }) => from === 'site')) return undefined;
  const seen = layers.find(({ from }) => from === 'own')?.edits.seen;
  const isNew = (turn: Turn<string>): boolean => isChosen(turn, applied.policy) && !seen?.includes(keyOf(turn));
  return { newTurns: seen?.length ? thread.turns.filter(isNew).length : 0 };
}

/** Loads a thread, and counts its suspects where the job asks for that. */
export async function loadFor(
  target: Target,
  job: Omit<Job, 'format'>,
  onProgress?: (offset: number) => void,
): Promise<Loaded & Pick<Receipt, 'suspects'>> {
  const [{ id }, texts] = [target.ref, [] as Shown[]];
  const loaded = await load(target, {
    ...job,
    maxBytes: job.maxSize ?? DEFAULT_MAX_BYTES,
    remembered: job.pages?.get(id)?.remembered,
    observer: job.countsSuspects ? collectInto(texts) : undefined,
    onProgress,
  });
  if (!job.countsSuspects) return loaded;
  const { likelySuspects } = await import('../review/suspects/index.js');
  const found = likelySuspects(texts, loaded.surroundings, loaded.applied.policy.keep);
  return { ...loaded, suspects: { found, threadId: id } };
}

export function receiptOf(loaded: Loaded & Pick<Receipt, 'suspects'>, { story, draft }: Finished): Receipt {
  const { replay, figures, notes } = story;
  const { bytes, cut, packed } = draft;
  return {
    bytes,
    status: replay.thread.status,
    figures,
    redaction: replay.redaction,
    cut,
    packed,
    notes,
    storeNotes: replay.notes.filter(({ code }) => code === 'unreadable-store').map(({ message }) => message),
    usedRules: [...loaded.used],
    ruleWarnings: loaded.applied.policy.warnings,
    edits: editsApplied(loaded),
    suspects: loaded.suspects,
  };
}

export async function exportOf(
  loaded: Loaded & Pick<Receipt, 'suspects'>,
  job: Job,
  links?: SiteLinks,
): Promise<Exported> {
  const maxBytes = job.maxSize ?? DEFAULT_MAX_BYTES;
  const finished = await finish(loaded, job.format, { maxBytes, links });
  const { story, draft } = finished;
  const warning = draft.bytes > maxBytes ? oversizeMessage(draft, maxBytes) : undefined;
  if (warning && job.maxSize !== undefined) throw new ThreadreelError(`${warning} Nothing was written.`);
  return {
    stem: nameOf(loaded),
    pieces: draft.pieces,
    receipt: { ...receiptOf(loaded, finished), warning },
    flags: job.capturesFlags ? flagsAsEdits(loaded, job) : undefined,
    page: job.pages && { entry: siteEntry(story), choices: siteChoices(loaded), held: heldBack(loaded) },
  };
}

export async function runJob(target: Target, job: Job, onProgress?: (offset: number) => void): Promise<Exported> {
  return exportOf(await loadFor(target, job, onProgress), job, job.pages?.get(target.ref.id)?.links);
}
