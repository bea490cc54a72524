// What `doctor` prints of a Codex home.

import { grouped } from '../../common/wording.js';
import type { Diagnosis } from '../source.js';
import type { Findings } from './diagnose.js';

type Counted = Exclude<keyof Findings['problems'], 'unknownRecords' | 'unreadableStores'>;

const MEANINGS: Record<Counted, string> = {
  rowsWithoutRollout: 'Catalog rows without a rollout (exported from a fallback, or as metadata only)',
  rolloutsWithoutRow: 'Rollouts without a catalog row (exported all the same)',
  namesWithoutThread: 'Names in the index without a thread',
  stalePaths: 'Stale rollout paths in the catalog (harmless: the files were found)',
  threadsMissingFromHistory: 'Terminal threads begun after history.jsonl stopped growing',
  unreadableRollouts: 'Rollouts that cannot be read',
  damagedLines: 'Damaged lines in rollouts (skipped, with a note)',
  rolloutsWithDamage: 'Rollouts with damaged lines',
  damagedIndexLines: 'Damaged lines in the index',
};

function problemLines(problems: Findings['problems']): string[] {
  const counted = (Object.keys(MEANINGS) as Counted[]).filter((key) => problems[key]);
  return [
    ...problems.unreadableStores,
    ...counted.map((key) => `${MEANINGS[key]}: ${grouped(problems[key])}`),
    ...Object.entries(problems.unknownRecords).map(
      ([name, count]) => `Unknown record type ${name} (left out, with a note): ${grouped(count)}`,
    ),
  ];
}

export function sectionsOf(findings: Findings): Diagnosis['sections'] {
  const { codexHomeChosenBy, sqliteHomeChosenBy, stores, codexVersions } = findings;
  const chosenBy = (reason: string, usual: string): string =>
    `chosen by ${reason}${reason === 'the default' ? `, ${usual}` : ''}`;
  const placeWidth = Math.max(...stores.map(({ place }) => place.length));
  const releases = Object.entries(codexVersions).map(([version, count]) => `${version}: ${grouped(count)}`);
  const problems = problemLines(findings.problems);
  return [
    {
      heading: 'Folders',
      lines: [
        `$CODEX_HOME   ${chosenBy(codexHomeChosenBy, '~/.codex')}`,
        `$SQLITE_HOME  ${chosenBy(sqliteHomeChosenBy, 'the Codex home')}`,
      ],
    },
    {
      heading: 'Stores',
      lines: stores.map(
        ({ name, place, holds }) => `${name.padEnd(15)} ${place.padEnd(placeWidth)}  ${holds ?? 'not there'}`,
      ),
    },
    { heading: 'Rollouts by Codex release', lines: [releases.join(', ') || 'none'] },
    { heading: 'Disagreements and damage', lines: problems.length ? problems : ['none'] },
  ];
}
