// `export --gist`: shows what is about to leave the machine, asks, and uploads.

import { confirm } from '@clack/prompts';
import { expected, ThreadreelError, UsageError } from '../common/errors.js';
import { byteSize, shortLine } from '../common/wording.js';
import { cutPhrase } from '../model/receipt.js';
import type { Exported, Job } from '../pipeline/job.js';
import { exportOf, proofOf } from '../pipeline/job.js';
import type { Proof } from '../pipeline/proof.js';
import { combined } from '../policy/edits/capture.js';
import { changeEdits } from '../policy/edits/store.js';
import { jobOf } from './batch.js';
import { chooseThread, withLibrary } from './choose.js';
import type { ExportFlags } from './export.js';
import { createGist } from './gh.js';
import { openAddress } from './open.js';
import { print, printable, progress, tell } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';

const LONGEST_DESCRIPTION = 200;
/** GitHub cuts a gist's file at 1 MB when it shows it, and gives one over 10 MB only to a clone. */
const LARGEST = { text: 990_000, page: 9_900_000 };
const QUESTION = 'Upload both as a secret gist? Anyone who has its address can read it.';

async function agree({ yes }: ExportFlags): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new UsageError('Nothing was uploaded: there is no terminal to ask in. Add --yes to upload this.');
  if ((await confirm({ message: QUESTION, initialValue: false, output: process.stderr })) !== true)
    throw new ThreadreelError('Nothing was uploaded.');
}

async function textOf(proof: Proof, given: Omit<Job, 'format'>): Promise<Exported> {
  const job = { ...given, maxSize: Math.min(given.maxSize ?? LARGEST.text, LARGEST.text), countsSuspects: false };
  const whole = await exportOf(proof, { ...job, format: 'markdown' }).catch(expected);
  if (!(whole instanceof ThreadreelError)) return whole;
  const summary = await exportOf(proof, { ...job, format: 'summary' });
  tell(
    `Even with every output cut, the Markdown is over ${byteSize(job.maxSize)}. A summary takes its place.`,
    'yellow',
  );
  return summary;
}

export async function gistCommand(given: string[], flags: ExportFlags): Promise<void> {
  if (given.length > 1 || flags.all) throw new UsageError('--gist uploads one thread. Name one, or pass --last.');
  if (flags.output || flags.format)
    throw new UsageError('--gist uploads the Markdown and the page, and writes no file. Leave out -o and --format.');
  const job = { ...(await jobOf(flags)), countsSuspects: true, capturesFlags: flags.save };
  await withLibrary(flags, async (library) => {
    const thread = await chooseThread(given[0], flags, library);
    const proof = await proofOf(thread, job, (offset) => progress(() => `${byteSize(offset)} read…`));
    const text = await textOf(proof, job);
    const {
      stem,
      pieces,
      receipt,
      flags: chosen,
    } = await exportOf(proof, { ...job, maxSize: Math.min(job.maxSize ?? LARGEST.page, LARGEST.page), format: 'html' });
    if (chosen) await changeEdits(thread.id, (saved) => combined(saved, chosen));
    // A gist sorts its files by name, and the one that GitHub can show should come first.
    const files = { [`${stem}.md`]: text.pieces, [`${stem}.replay.html`]: pieces };

    const receipts = new Receipts(job.policy, 1);
    const both = { ...receipt, bytes: receipt.bytes + text.receipt.bytes, cut: { count: 0, bytes: 0 } };
    receipts.add(Object.keys(files).join(' and '), both, 'Ready to upload');
    for (const [name, { cut }] of [
      ['Markdown', text.receipt],
      ['page', receipt],
    ] as const)
      if (cut.count) tell(`  In the ${name}: ${cutPhrase(cut)}`, 'yellow');
    for (const suspect of receipt.suspects?.found ?? []) tell(`    ${suspect.text}: ${suspect.why}`);
    receipts.finish();
    await agree(flags);

    const address = createGist(printable(shortLine(proof.replay.thread.title, LONGEST_DESCRIPTION)), files);
    print(printable(address));
    if (flags.open) await openAddress(address);
  });
}
