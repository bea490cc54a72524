import path from 'node:path';
import { UsageError } from '../common/errors.js';
import type { Writer } from '../common/writer.js';
import { makeReport, type ReportFile } from '../pipeline/report.js';
import { jobOf } from './batch.js';
import { chooseThread, withLibrary } from './choose.js';
import { openFile } from './open.js';
import type { ReplayFlags } from './options.js';
import { print, printable, progress, tell } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';
import { writerFor } from './write.js';

export interface ReportFlags extends ReplayFlags {
  zip?: boolean;
  focus?: number;
}

export async function reportCommand(given: string | undefined, flags: ReportFlags): Promise<void> {
  const { output = '.' } = flags;
  if (output === '-' || /\.(?:html|md|zip)$/i.test(output))
    throw new UsageError('A report is several files. Pass a folder with -o.');
  const job = await jobOf(flags, 'publish');
  await withLibrary(flags, async (library) => {
    const thread = await chooseThread(given, flags, library);
    const writer = writerFor(library, flags);
    writer.checkPlace(output);
    const { text, page, zip, receipt, link } = await makeReport(thread, {
      ...job,
      focus: flags.focus,
      withZip: flags.zip,
      onProgress: () => progress(() => 'Making the report…'),
    });
    const placeOf = ({ name }: ReportFile): string => path.resolve(output, name);
    const files = [page, text, ...(zip ? [zip] : [])];
    await writer.write(...files.map((file): Parameters<Writer['write']>[0] => [placeOf(file), file.pieces]));
    const receipts = new Receipts(job.policy, 1);
    receipts.add(page.name, receipt);
    for (const file of files) print(printable(placeOf(file)));
    const attached = `attach the ${zip ? '.zip' : '.html'} file`;
    if (link) tell(`Open the form: ${link}`);
    const copied = link ? 'each part of the .md file into its field' : 'the .md file into your report';
    tell(`Copy ${copied}, complete the parts marked "fill in", and ${attached}.`);
    receipts.finish();
    if (flags.open) await openFile(placeOf(page));
  });
}
