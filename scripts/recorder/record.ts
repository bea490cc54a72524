// Records one Codex home by running a real release against a scripted model. See docs/releases.md.

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runCommand, UsageError } from './command.js';
import { install, resolveRelease } from './install.js';
import { furnishNamespaces, isIsolated, rerunIsolated } from './isolation.js';
import { assertReplaceable, save } from './output/save.js';
import { PLANS } from './plans.js';
import { Recording } from './recording.js';
import { SCENARIOS } from './scenarios/index.js';

const USAGE = `npm run record -- RELEASE [OUT] [--only a,b] [--plan ${[...PLANS.keys()].join('|')}]`;
const FIXTURES = fileURLToPath(new URL('../../fixtures/recorded', import.meta.url));

await runCommand(USAGE, async () => {
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: { plan: { type: 'string', default: 'standard' }, only: { type: 'string' } },
  });
  const [wanted, out, ...extra] = positionals;
  const plan = PLANS.get(flags.plan);
  const only = flags.only?.split(',');
  const unknown = only?.find((name) => !Object.hasOwn(SCENARIOS, name));
  if (!wanted || extra.length) throw new UsageError('Name one release, and at most one folder.');
  if (!plan) throw new UsageError(`There is no plan "${flags.plan}".`);
  if (unknown !== undefined)
    throw new UsageError(`There is no scenario "${unknown}". Choose from: ${Object.keys(SCENARIOS).join(', ')}.`);

  const release = resolveRelease(wanted);
  const outDir = path.resolve(
    out ?? path.join(FIXTURES, flags.plan === 'standard' ? release : `${release}-${flags.plan}`),
  );
  assertReplaceable(outDir);
  if (!isIsolated()) {
    for (const version of [...(plan.earlierReleases ?? []), release]) install(version);
    return rerunIsolated([release, outDir, '--plan', flags.plan, ...(flags.only ? ['--only', flags.only] : [])]);
  }

  furnishNamespaces();
  const recording = await Recording.begin(release, { ...plan, only });
  await plan.run(recording);
  const { threads } = await save(recording, outDir);
  console.error(`Recorded ${threads.length} threads in ${outDir}`);
  return recording.problems ? 1 : 0;
});
