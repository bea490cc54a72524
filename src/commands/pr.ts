import path from 'node:path';
import { UsageError } from '../common/errors.js';
import { isFolder } from '../common/paths.js';
import { notesOf } from '../library/listing.js';
import { extensionOf, formatOf } from '../model/formats.js';
import type { PullRequestFormat } from '../model/pull-request.js';
import type { ChangeOptions } from '../pipeline/change.js';
import { changeOf } from '../pipeline/change.js';
import { exportChange } from '../pipeline/pull-request.js';
import { whereOf } from '../pipeline/trace.js';
import { jobOf } from './batch.js';
import { withLibrary } from './choose.js';
import type { EditFlags } from './edit.js';
import { openFile } from './open.js';
import { print, printable, progress, warn } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';
import { earlierExports, writerFor, writeToStdout } from './write.js';

export interface PullRequestFlags extends EditFlags, ChangeOptions {
  format?: PullRequestFormat;
  edit?: boolean;
}

function formatFor(file: string): PullRequestFormat {
  const format = formatOf(file) ?? (path.extname(file) ? undefined : 'html');
  if (format === 'html' || format === 'json') return format;
  if (format === 'markdown' || format === 'summary') return 'summary';
  throw new UsageError(`A pull request is written as .html, .md or .json, and not as ${path.extname(file)}.`);
}

export async function pullRequestCommand(range: string | undefined, flags: PullRequestFlags): Promise<void> {
  const { output = '.' } = flags;
  if (output === '-' && (flags.open || flags.edit))
    throw new UsageError('"-o -" writes to standard output. For --open or --edit, pass a file or a folder.');
  if (flags.edit && flags.edits === false)
    throw new UsageError('--edit works on the saved edits, which --no-edits ignores. Pass one of the two.');
  const isDirectory = output !== '-' && (/[\\/]$/.test(output) || isFolder(output));
  const format = flags.format ?? (isDirectory ? 'html' : formatFor(output));
  const job = await jobOf(flags, 'publish');
  await withLibrary(flags, async (library) => {
    const writer = writerFor(library, flags);
    if (output !== '-') writer.checkPlace(output);
    const homes = await library.homes();
    const change = await changeOf(
      whereOf('.', homes, (words) => progress(() => words)),
      { ...flags, range },
    );
    for (const warning of [...notesOf(homes), ...change.warnings]) warn(warning);
    if (flags.edit) return (await import('./edit.js')).editChange(change, writer, flags);
    progress(() => 'Making the page…');
    const { stem, pieces, receipt } = await exportChange(change, { ...job, countsSuspects: true }, format);
    const receipts = new Receipts(job.policy, 1);
    const file = isDirectory ? path.join(output, stem + extensionOf(format)) : output;
    if (output === '-') await writeToStdout(pieces);
    else await writer.write([file, pieces]);
    for (const earlier of isDirectory ? earlierExports(file) : [])
      warn(`${earlier} is an earlier export from the same base, and may show more. Delete it if you do not need it.`);
    receipts.add(output === '-' ? 'to standard output' : path.basename(file), receipt);
    if (output !== '-') print(printable(path.resolve(file)));
    receipts.finish();
    if (flags.open) await openFile(file);
  });
}
