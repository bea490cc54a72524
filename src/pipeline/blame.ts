// Which thread, turn and step wrote each line of a file. It is for the owner, and is not redacted.

import { ThreadreelError, UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import { keyOf } from '../model/keys.js';
import type { BlameRun } from '../model/pull-request.js';
import { saysLittle } from '../model/request.js';
import { withoutKeys } from '../model/walk.js';
import type { Credit } from '../provenance/credit.js';
import { creditsFor } from '../provenance/credit.js';
import type { Author } from '../provenance/deeds.js';
import { Ledger } from '../provenance/ledger.js';
import { tracedFile } from '../provenance/lines.js';
import type { TurnDigest } from '../provenance/turns.js';
import type { StoredThread } from '../sources/source.js';
import { Anchors } from '../story/anchors.js';
import type { Job } from './job.js';
import { proofOf } from './job.js';
import type { Publication } from './publish.js';
import { DEFAULT_MAX_BYTES, publish } from './publish.js';
import type { Trace, Where } from './trace.js';
import { trace } from './trace.js';

export interface BlameQuery {
  file: string;
  /** Without one it is the working file. */
  rev?: string;
  /** From 1, with both ends. */
  lines?: [from: number, to: number];
}

export interface Blamed extends Trace {
  /** `author` is the first step of a run. Where its prompt says little, `answered` has the request before. */
  runs: { run: BlameRun; author?: Author; turn?: TurnDigest; answered?: TurnDigest }[];
  /** All of the file. */
  lines: string[];
}

function requestBefore({ request, number }: TurnDigest, turns: TurnDigest[]): TurnDigest | undefined {
  return saysLittle(request)
    ? turns.slice(0, number).findLast((turn) => !turn.isUndone && !saysLittle(turn.request))
    : undefined;
}

function runsOf(credits: (Credit | undefined)[], [from, to]: [number, number], { threads }: Trace): Blamed['runs'] {
  const runs: Blamed['runs'] = [];
  for (let line = from; line <= to; line++) {
    const { author, match } = credits[line - 1] ?? {};
    const last = runs.at(-1);
    const run = { from: line, to: line, thread: author?.threadId ?? null, turn: author?.turn, match };
    const turns = threads.get(author?.threadId ?? '')?.turns ?? [];
    const turn = author && turns[author.turn - 1];
    if (last && last.turn === turn && last.run.match === match) last.run.to = line;
    else runs.push({ run, author, turn, answered: turn && requestBefore(turn, turns) });
  }
  return runs;
}

const areLines = ([from, to]: [number, number]): boolean =>
  Number.isInteger(from) && from >= 1 && Math.floor(to) === to && to >= from;

export async function blameFile(where: Where, { file, rev, lines: asked }: BlameQuery): Promise<Blamed> {
  if (asked && !areLines(asked)) throw new UsageError('Lines count from 1. Pass the first and the last, as [12, 20].');
  const { repository } = where;
  const commit = rev === undefined ? undefined : repository.commit(rev);
  const traced = tracedFile(repository, repository.pathOf(file), commit);
  if (!traced)
    throw new ThreadreelError(
      rev === undefined
        ? `${file} is no text file here. Check the path, or pass --rev for a file that is gone.`
        : `${file} is no text file at ${rev}. Check the path and the revision.`,
    );
  const { names, lines } = traced;
  const [from, to] = asked ?? [1, lines.length];
  if (asked && from > lines.length) throw new UsageError(`${file} has only ${plural(lines.length, 'line')}.`);
  const found = await trace(where, names, commit);
  const credits = creditsFor(lines, new Ledger(found.deeds).writesTo(names));
  return {
    ...found,
    runs: runsOf(credits, [from, Math.min(to, lines.length)], found),
    lines: lines.map(({ text }) => text),
  };
}

/** The thread's replay, which opens on the author's step. */
export async function pageAt(thread: StoredThread, author: Author, job: Omit<Job, 'format'>): Promise<Publication> {
  const proof = await proofOf(thread, { ...job, keepsKeys: true });
  const { ids } = new Anchors(proof.replay.turns);
  const [, startAt = `turn-${author.turn}`] = [...ids].find(([step]) => keyOf(step) === author.stepKey) ?? [];
  return publish({ replay: withoutKeys(proof.replay), check: proof.check }, 'html', {
    maxBytes: DEFAULT_MAX_BYTES,
    startAt,
  });
}
