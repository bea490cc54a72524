import path from 'node:path';
import { UsageError } from '../common/errors.js';
import { isFolder } from '../common/paths.js';
import type { Format } from '../model/formats.js';
import { extensionOf, FORMATS, formatOf } from '../model/formats.js';
import type { Job } from '../pipeline/job.js';
import { combined } from '../policy/edits/capture.js';
import { changeEdits } from '../policy/edits/store.js';
import { tryTurnRanges } from '../policy/policy.js';
import { forEachExport, jobOf } from './batch.js';
import { chooseThreads, withLibrary } from './choose.js';
import { openFile } from './open.js';
import type { ReplayFlags } from './options.js';
import { print, printable, tell, warn } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';
import { earlierExports, writerFor, writeToStdout } from './write.js';

export interface ExportFlags extends ReplayFlags {
  format?: Format;
  steps?: string;
  baseUrl?: string;
  save?: boolean;
  gist?: boolean;
  yes?: boolean;
}

/** Names that ask for a kind of file which no format gives. Any other name gets a page. */
const OTHER_KINDS =
  /^\.(?:pdf|txt|rtf|docx?|odt|pptx?|zip|csv|gif|a?png|jpe?g|webp|avif|bmp|tiff?|mp4|m4v|mov|webm|mkv|avi|cast)$/i;

/** Two files can hold the same thread, and so get the same name. */
function unusedName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}`;
  taken.add(name);
  return name;
}

function quoteOptions({ steps, baseUrl }: ExportFlags, format: Format): Pick<Job, 'steps' | 'baseUrl'> {
  if (format !== 'quote' && (steps ?? baseUrl) !== undefined)
    throw new UsageError('--steps and --base-url go with --format quote.');
  const ranges = steps === undefined ? undefined : tryTurnRanges(steps);
  if (steps !== undefined && !ranges)
    throw new UsageError(`"${steps}" is not a list of steps. Count from 1, as in 2-4,7.`);
  return { steps: ranges, baseUrl };
}

export async function exportCommand(given: string[], flags: ExportFlags): Promise<void> {
  if (flags.save && flags.edits === false)
    throw new UsageError('--save adds to the saved edits, which --no-edits ignores. Pass one of the two.');
  if (flags.gist) return (await import('./gist.js')).gistCommand(given, flags);
  const { output = '.' } = flags;
  const isSeveral = given.length > 1 || flags.all === true;
  if (output === '-' && (isSeveral || flags.open))
    throw new UsageError('"-o -" writes one thread to standard output. For several threads, or --open, pass a folder.');
  if (isSeveral && formatOf(output) && !isFolder(output))
    throw new UsageError(
      `${output} would hold one thread, and there are several. Pass a folder with -o. ` +
        'For one page of a pull request’s threads use "threadreel pr", and for pages with an index "threadreel site".',
    );
  const isDirectory = output !== '-' && (isSeveral || /[\\/]$/.test(output) || isFolder(output));
  const extension = isDirectory ? '' : path.extname(output);
  const format = flags.format ?? (isDirectory ? undefined : formatOf(output)) ?? 'html';
  if (!flags.format && OTHER_KINDS.test(extension)) {
    const known = FORMATS.map(extensionOf);
    throw new UsageError(
      `threadreel does not write ${extension} files. Use one of ${known.join(', ')}; for a PDF, print the page.`,
    );
  }
  const base = await jobOf(flags, format === 'quote' ? 'publish' : undefined);
  const job = { ...base, ...quoteOptions(flags, format), format, capturesFlags: flags.save };

  await withLibrary(flags, async (library) => {
    const threads = await chooseThreads(given, flags, library);
    const writer = writerFor(library, flags);
    const receipts = new Receipts(job.policy, threads.length);
    const taken = new Set<string>();
    let first: string | undefined;
    if (output !== '-') writer.checkPlace(output);
    await forEachExport(threads, job, async ({ stem, pieces, receipt, flags: chosen }, { id }) => {
      if (chosen) await changeEdits(id, (saved) => combined(saved, chosen));
      if (output === '-') {
        if (await writeToStdout(pieces)) receipts.add('to standard output', receipt);
        return;
      }
      const file = isDirectory ? path.join(output, unusedName(stem, taken) + extensionOf(format)) : output;
      await writer.write([file, pieces]);
      first ??= file;
      for (const earlier of isDirectory && !isSeveral ? earlierExports(file) : [])
        warn(`${earlier} is an earlier export of this thread, and may show more. Delete it if you do not need it.`);
      receipts.add(path.basename(file), receipt);
      print(printable(path.resolve(file)));
    });
    if (flags.save && !process.exitCode) tell('Saved these choices. Every later export applies them.');
    receipts.finish();
    if (flags.open && first) await openFile(first);
  });
}
