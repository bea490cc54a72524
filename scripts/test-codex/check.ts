// Reads one recording both ways, and runs every check on it.

import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { ThreadTruth, Truth } from '../recorder/truth.js';
import type { Codex } from '../recorder/world/codex.js';
import { HOME } from '../recorder/world/places.js';
import { compareListings, compareWithApi, mayBeUnlisted } from './against-api.js';
import { compareListingWithTruth, compareWithTruth } from './against-truth.js';
import { subAgentsOf } from './calls.js';
import { type Export, Threadreel } from './threadreel.js';
import { unknownTypes } from './unknown-types.js';

interface Result {
  name: string;
  problems: string[];
}

/** Taken from Codex's own reply, so that a fault in threadreel cannot loosen a check. */
function isLegacy(folder: string, id: string): boolean {
  const { result } = JSON.parse(readFileSync(path.join(folder, 'oracle/read', `${id}.json`), 'utf8'));
  return result?.thread.historyMode === 'legacy';
}

const idsOf = (threads: ThreadTruth[]): string[] => threads.map(({ id }) => id);

/** The thread's own export, or else its place in its parent's. */
function exportOf({ id, scenario }: ThreadTruth, exports: Export[]): Export {
  const found = [...exports, ...exports.flatMap(subAgentsOf)].find(({ thread }) => thread.id === id);
  if (!found) throw new Error(`threadreel wrote no export of ${scenario} (${id}).`);
  return found;
}

/** Yields each result as soon as it is known, so that an app-server that fails hides none of the earlier ones. */
export function* checkRecording(folder: string, { threads }: Truth, codex: Codex): Generator<Result> {
  // The app-server writes to the user's home, so the files are read from a copy that it never sees.
  const copy = `${HOME}/saved-home`;
  cpSync(path.join(folder, 'home'), copy, { recursive: true });
  const files = new Threadreel(codex, ['--codex-home', copy]);
  const api = new Threadreel(codex, ['--app-server', `${codex.binary} app-server`]);

  const fromFiles = files.export(idsOf(threads), path.join(folder, 'from-files'));
  const listed = files.list();
  const eachThread = (compare: (truth: ThreadTruth, legacy: boolean) => string[]): string[] =>
    threads.flatMap((truth) =>
      compare(truth, isLegacy(folder, truth.id)).map((problem) => `${truth.scenario}: ${problem}`),
    );
  yield {
    name: 'the export from files equals the truth',
    problems: eachThread((truth, legacy) => compareWithTruth(exportOf(truth, fromFiles), truth, threads, legacy)),
  };
  yield { name: 'the list from files equals the truth', problems: compareListingWithTruth(listed, threads) };
  yield { name: 'every type in the files is known', problems: unknownTypes(fromFiles, files.doctor()) };

  const fromApi = api.export(idsOf(threads.filter((truth) => !mayBeUnlisted(truth))), path.join(folder, 'from-api'));
  yield {
    name: 'the export through the app-server agrees',
    problems: eachThread((truth, legacy) =>
      compareWithApi(exportOf(truth, fromFiles), exportOf(truth, fromApi), legacy),
    ),
  };
  yield { name: 'the list through the app-server agrees', problems: compareListings(listed, api.list(), threads) };
  yield { name: 'every type from the app-server is known', problems: unknownTypes(fromApi) };
}
