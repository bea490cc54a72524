// Checks the built CLI against a real Codex release. See docs/releases.md.

import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { runCommand, UsageError } from '../recorder/command.js';
import { install, resolveRelease } from '../recorder/install.js';
import { furnishNamespaces, isIsolated, rerunIsolated } from '../recorder/isolation.js';
import { save } from '../recorder/output/save.js';
import { Recording } from '../recorder/recording.js';
import { minorOf } from '../recorder/world/codex.js';
import { checkRecording } from './check.js';
import { CHECKED_SCENARIOS } from './scenarios.js';

/** Earlier releases store less than the truth, in ways that these checks do not allow for. */
const EARLIEST_MINOR = 144;

await runCommand('npm run test:codex [RELEASE]', async () => {
  const [wanted = 'latest', ...extra] = parseArgs({ allowPositionals: true }).positionals;
  if (extra.length) throw new UsageError('Name at most one release.');
  const release = resolveRelease(wanted);
  if (minorOf(release) < EARLIEST_MINOR) throw new UsageError(`This check needs Codex 0.${EARLIEST_MINOR} or later.`);
  if (!isIsolated()) {
    install(release);
    return rerunIsolated([release]);
  }

  furnishNamespaces();
  const recording = await Recording.begin(release);
  await recording.playAll(CHECKED_SCENARIOS);
  const folder = mkdtempSync(path.join(os.tmpdir(), 'threadreel-codex-'));
  const truth = await save(recording, folder);

  let failures = recording.problems;
  if (failures) console.log('FAIL Codex followed the script: see the PROBLEM lines above');
  for (const { name, problems } of checkRecording(folder, truth, recording.codex)) {
    console.log(`${problems.length ? 'FAIL' : 'ok  '} ${name}`);
    for (const problem of problems) console.log(`       ${problem}`);
    failures += problems.length;
  }
  if (failures) {
    console.log(`Codex ${release} fails. The recording and the exports are in ${folder}`);
    return 1;
  }
  rmSync(folder, { recursive: true });
  console.log(`Codex ${release} passes, with ${truth.threads.length} threads.`);
  return 0;
});
