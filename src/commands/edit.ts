import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { isFolder } from '../common/paths.js';
import { removeFile } from '../common/remove.js';
import type { Writer } from '../common/writer.js';
import { serve } from '../editor/server.js';
import { type Exporter, serviceOf } from '../editor/service.js';
import { Session, type Subject } from '../editor/session.js';
import type { StoredThread } from '../library/library.js';
import { Library } from '../library/library.js';
import type { Format } from '../model/formats.js';
import { extensionOf, FORMATS, formatOf } from '../model/formats.js';
import { PULL_REQUEST_FORMATS } from '../model/pull-request.js';
import type { Change } from '../pipeline/change.js';
import type { Exported } from '../pipeline/job.js';
import { runJob } from '../pipeline/job.js';
import { requireOwnId } from '../policy/edits/store.js';
import { loadPolicy } from '../policy/rules/load.js';
import { jobOf } from './batch.js';
import { chooseThread, withLibrary } from './choose.js';
import { openAddress } from './open.js';
import type { ReplayFlags } from './options.js';
import { print, progress, tell } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';
import { earlierExports, writerFor } from './write.js';

export interface EditFlags extends ReplayFlags {
  port?: number;
}

/** A file that was named keeps its name, with the chosen format's extension, unless another file has that name. */
function fileFor(output: string, stem: string, format: Format, own: Set<string>): string {
  const extension = extensionOf(format);
  if (/[\\/]$/.test(output) || isFolder(output) || !path.extname(output)) return path.resolve(output, stem + extension);
  if (formatOf(output) === format) return path.resolve(output);
  const { dir, name } = path.parse(output);
  const beside = path.resolve(dir, name + extension);
  return existsSync(beside) && !own.has(beside) ? path.resolve(dir, stem + extension) : beside;
}

function subjectOf(
  first: StoredThread,
  given: string | undefined,
  flags: EditFlags,
  { options, inputs }: Library,
): Subject {
  const { id } = first;
  const canChange = given !== '-' && options.appServer === undefined;
  return {
    ids: [id],
    // A new scan of the stores also finds the sub-agents that were started meanwhile.
    threads: async () => [canChange ? await new Library(options).find(inputs[0] ?? id, true) : first],
    policy: () => loadPolicy(flags),
  };
}

function writingTo(output: string, subject: Subject, writer: Writer): Exporter['write'] {
  const own = new Set<string>();
  return async ({ stem, pieces, receipt }, format) => {
    const file = fileFor(output, stem, format, own);
    await writer.write([file, pieces]);
    own.add(file);
    // An earlier name may hold the very word that is masked now.
    for (const earlier of earlierExports(file)) if (own.has(earlier)) removeFile(earlier);
    new Receipts(await subject.policy(), 1).add(file, receipt);
    const remarks = earlierExports(file).map((earlier) => `${earlier} is an earlier export, and may show more.`);
    return { file, remark: remarks.join(' ') };
  };
}

async function runEditor(
  subject: Subject,
  maker: Pick<Exporter, 'formats' | 'make'>,
  writer: Writer,
  flags: EditFlags,
): Promise<void> {
  const session = new Session(subject);
  progress(() => 'Reading the thread…');
  await session.state();
  async function quote(index: number, turn: number): Promise<Exported> {
    const policy = await loadPolicy({ ...flags, turns: String(turn) }, 'publish');
    return runJob((await subject.threads())[index] as StoredThread, { policy, format: 'quote' });
  }
  const service = serviceOf(session, { ...maker, quote, write: writingTo(flags.output ?? '.', subject, writer) });
  const { address, port, ended } = await serve(service, flags.port);
  print(address);
  tell('The editor runs at this address, on this computer only. Each change is saved at once. Ctrl+C ends it.');
  if (process.env.SSH_CONNECTION)
    tell(`To reach it from your own computer, run this there: ssh -N -L ${port}:127.0.0.1:${port} ${hostname()}`);
  else if (flags.open !== false) await openAddress(address);
  const why = (await ended) === 'idle' ? ', since no tab had it open' : '';
  tell(`The editor has ended${why}. Every later export applies the saved edits.`);
}

export async function editCommand(given: string | undefined, flags: EditFlags): Promise<void> {
  await withLibrary(flags, async (library) => {
    const first = await chooseThread(given, flags, library);
    requireOwnId(first.id);
    const subject = subjectOf(first, given, flags, library);
    const writer = writerFor(library, flags);
    if (flags.output) writer.checkPlace(flags.output);
    async function make(format: Format): Promise<Exported> {
      const [thread = first] = await subject.threads();
      return runJob(thread, { policy: await subject.policy(), format });
    }
    await runEditor(subject, { formats: FORMATS.filter((format) => format !== 'quote'), make }, writer, flags);
  });
}

export async function editChange(change: Change, writer: Writer, flags: EditFlags): Promise<void> {
  const { threads, scopes } = change;
  const { exportChange, keepingRange } = await import('../pipeline/pull-request.js');
  const subject = {
    ids: threads.map(({ id }) => id),
    threads: async () => threads,
    scopes,
    policy: async () => keepingRange(await loadPolicy(flags, 'publish'), change),
  };
  async function make(asked: Format): Promise<Exported> {
    const format = PULL_REQUEST_FORMATS.find((each) => each === asked) ?? 'summary';
    return exportChange(change, await jobOf(flags, 'publish'), format);
  }
  await runEditor(subject, { formats: PULL_REQUEST_FORMATS, make }, writer, flags);
}
