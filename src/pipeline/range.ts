// A range's diff, with credit for its rows. Not redacted.

import { present } from '../common/lists.js';
import type { Author } from '../provenance/deeds.js';
import { diffOf } from '../provenance/diff.js';
import type { CreditedFile } from '../provenance/diff-credit.js';
import { creditDiff } from '../provenance/diff-credit.js';
import { Ledger } from '../provenance/ledger.js';
import { tracedFile } from '../provenance/lines.js';
import type { Range } from '../provenance/range.js';
import { AGENTS } from '../sources/index.js';
import type { Trace, Where } from './trace.js';
import { trace } from './trace.js';

export interface CreditedRange extends Trace {
  range: Range;
  files: CreditedFile[];
  /** The steps with credit. */
  authors: Set<Author>;
}

export async function creditRange(where: Where, range: Range): Promise<CreditedRange> {
  const { repository, onProgress } = where;
  const { base, head } = range;
  const diff = diffOf(
    repository,
    range,
    AGENTS.map(({ memory }) => memory),
  );
  const traced = diff.map((file, index) => {
    onProgress?.(`Reading file ${index + 1} of ${diff.length}…`);
    const { path, renamedFrom, added, folded } = file;
    const { names = [], lines = [] } = (added && !folded && tracedFile(repository, path, head, base)) || {};
    return { file, lines, names: folded ? [] : [...new Set(present([path, renamedFrom, ...names]))] };
  });
  const found = await trace(
    where,
    traced.flatMap(({ names }) => names),
    head,
  );
  const ledger = new Ledger(found.deeds);
  const timeOf = (commit: string | undefined): number | undefined =>
    commit && repository.maybeCommit(commit) ? repository.timeOf(commit) : undefined;
  const times = { beganAt: timeOf(base), endedAt: timeOf(head) };
  const files = traced
    .map(({ file, lines, names }) => creditDiff(file, lines, ledger.writesTo(names), times))
    .filter(({ isUntracked, credits }) => !isUntracked || credits.some(Boolean));
  const authors = new Set(files.flatMap(({ credits }) => present(credits).map(({ author }) => author)));
  return { ...found, range, files, authors };
}
