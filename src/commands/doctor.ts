import { grouped } from '../common/wording.js';
import { type Diagnosis, diagnose } from '../sources/codex/diagnose.js';
import type { HomeOptions } from '../sources/codex/ingest/home.js';
import { print, printable, printJson, progress, styled } from './terminal/print.js';

export interface DoctorFlags extends HomeOptions {
  json?: boolean;
}

type Counted = Exclude<keyof Diagnosis['problems'], 'unknownRecords' | 'unreadableStores'>;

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

export async function doctorCommand(flags: DoctorFlags): Promise<void> {
  const diagnosis = await diagnose(flags, (done, of) =>
    progress(() => `Reading rollout ${grouped(done + 1)} of ${grouped(of)}…`),
  );
  if (flags.json) return printJson(diagnosis);
  const { threadreel, node, platform, codexHomeChosenBy, sqliteHomeChosenBy, stores, codexVersions, problems } =
    diagnosis;
  const section = (heading: string, lines: string[]): void =>
    print(`\n${styled(process.stdout, 'bold', heading)}\n${lines.map((line) => `  ${printable(line)}`).join('\n')}`);
  const placeWidth = Math.max(...stores.map(({ place }) => place.length));
  const found = [
    ...problems.unreadableStores,
    ...(Object.keys(MEANINGS) as Counted[])
      .filter((key) => problems[key])
      .map((key) => `${MEANINGS[key]}: ${grouped(problems[key])}`),
    ...Object.entries(problems.unknownRecords).map(
      ([name, count]) => `Unknown record type ${name} (left out, with a note): ${grouped(count)}`,
    ),
  ];
  print(`threadreel ${threadreel}, Node ${node}, ${platform}`);
  section('Folders', [
    `$CODEX_HOME   chosen by ${codexHomeChosenBy === 'the default' ? 'the default, ~/.codex' : codexHomeChosenBy}`,
    `$SQLITE_HOME  chosen by ${sqliteHomeChosenBy}${sqliteHomeChosenBy === 'the default' ? ', the Codex home' : ''}`,
  ]);
  section(
    'Stores',
    stores.map(({ name, place, holds }) => `${name.padEnd(15)} ${place.padEnd(placeWidth)}  ${holds ?? 'not there'}`),
  );
  section('Rollouts by Codex release', [
    Object.entries(codexVersions)
      .map(([version, count]) => `${version}: ${grouped(count)}`)
      .join(', ') || 'none',
  ]);
  section('Disagreements and damage', found.length ? found : ['none']);
}
