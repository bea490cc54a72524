// The files of a bug report. Each fits GitHub's limit for attachments, by keeping the latest turns.

import { ThreadreelError, UsageError } from '../common/errors.js';
import { byteSize, ranges } from '../common/wording.js';
import type { Format } from '../model/formats.js';
import { writeIssue } from '../render/markdown/issue.js';
import { formFor, formLink } from '../render/markdown/issue-forms.js';
import type { StoredThread } from '../sources/source.js';
import { latestPart } from '../story/latest.js';
import type { Job } from './job.js';
import { proofOf } from './job.js';
import type { OpenOptions } from './open.js';
import type { Proof } from './proof.js';
import type { Publication, Publishable } from './publish.js';
import { DEFAULT_MAX_BYTES, publish } from './publish.js';
import type { Receipt } from './receipt.js';
import { receiptOf } from './receipt.js';

export interface ReportFile {
  name: string;
  pieces: (string | Uint8Array)[];
}

export interface Report {
  text: ReportFile;
  page: ReportFile;
  zip?: ReportFile;
  receipt: Receipt;
  /** Opens the form that the text follows, if the agent has one. */
  link?: string;
}

export interface ReportJob extends Omit<Job, 'format'>, Pick<OpenOptions, 'onProgress'> {
  focus?: number;
  withZip?: boolean;
}

/** Leaves room for the outputs of the turns that stay. */
const SHARE_OF_LIMIT = 0.6;

async function fitted(whole: Publishable, format: Format, maxBytes: number, focus?: number): Promise<Publication> {
  for (let { replay } = whole; ; ) {
    const publication = await publish({ replay, check: whole.check }, format, { maxBytes, report: { focus } });
    const { bytes } = publication;
    if (bytes <= maxBytes) return publication;
    const latest = latestPart(replay, (SHARE_OF_LIMIT * maxBytes) / bytes, focus);
    if (!latest)
      throw new ThreadreelError(
        `Even with only one prompt, the report is ${byteSize(bytes)}, over ${byteSize(maxBytes)}. Raise --max-size.`,
      );
    replay = latest;
  }
}

async function zipped(files: ReportFile[]): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  const entries = files.map(({ name, pieces }) => [name, Buffer.concat(pieces.map((piece) => Buffer.from(piece)))]);
  // A fixed local date keeps the bytes the same from run to run, and tells nothing.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) });
}

function checkFocus({ replay }: Proof, focus: number | undefined): void {
  const shown = replay.turns.flatMap(({ number, items }) => (items.length ? number : []));
  if (focus !== undefined && !shown.includes(focus))
    throw new UsageError(`The report has no turn ${focus} to focus on. Its turns are: ${ranges(shown) || 'none'}.`);
}

export async function makeReport(thread: StoredThread, { focus, withZip, ...job }: ReportJob): Promise<Report> {
  const limit = job.maxSize ?? DEFAULT_MAX_BYTES;
  const policy = { ...job.policy, report: { focus }, keep: [...job.policy.keep, thread.id] };
  const proof = await proofOf(thread, { ...job, policy }, job.onProgress);
  checkFocus(proof, focus);
  const form = formFor(proof.replay.thread);
  const link = form && formLink(form);
  for (let maxBytes = limit; ; ) {
    const publication = await fitted(proof, 'html', maxBytes, focus);
    const { story } = publication;
    const stem = `${publication.stem}-report`;
    const page = { name: `${stem}.html`, pieces: publication.pieces };
    const text = { name: `${stem}.md`, pieces: [writeIssue(story, withZip ? `${stem}.zip` : page.name, focus)] };
    const receipt = await receiptOf(proof, publication, story, true);
    if (!withZip) return { text, page, receipt, link };
    const { pieces } = await fitted({ replay: story.replay, check: proof.check }, 'json', maxBytes, focus);
    const json = { name: `${stem}.json`, pieces };
    const zip = await zipped([text, page, json]);
    if (zip.length <= limit) return { text, page, zip: { name: `${stem}.zip`, pieces: [zip] }, receipt, link };
    maxBytes = Math.floor((0.9 * maxBytes * limit) / zip.length);
  }
}
