// A removal must reach the pages that a run does not name: those that hold a newly masked text, and the forks and
// sub-agents of its threads. Each is made again with the turns that it shows already.

import { expected, ThreadreelError } from '../common/errors.js';
import type { Home, StoredThread } from '../library/library.js';
import type { MaskEdit } from '../model/edits.js';
import { pageName } from '../model/naming.js';
import { stricter } from '../model/presets.js';
import { maskedTextTest } from '../pipeline/check.js';
import type { Job } from '../pipeline/job.js';
import { runJob } from '../pipeline/job.js';
import { distinct } from '../policy/edits/capture.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import type { Policy } from '../policy/policy.js';
import { emptyPolicy } from '../policy/policy.js';
import type { SiteFolder } from './folder.js';
import { memoryFor, rememberedOn } from './memory.js';
import { ancestorIds, linksAmong } from './pages.js';
import { placePage } from './placing.js';

function removesMore(
  choices: SiteChoices | undefined,
  { extends: preset = 'none' }: Partial<SiteChoices> = {},
): boolean {
  if (!choices) return false;
  const { only, leaveOut, strip, maskHere } = choices;
  return (
    only !== undefined ||
    leaveOut.length + strip.length + maskHere.length > 0 ||
    stricter(preset, choices.extends) !== preset
  );
}

/** The pages of earlier runs that show more than the site now allows. */
function* stalePages(
  site: SiteFolder,
  masks: MaskEdit[],
  made: Map<string, SiteChoices>,
  threads: Map<string, StoredThread>,
): Generator<string> {
  const holdsMasked = maskedTextTest(masks);
  for (const name of site.others()) {
    const thread = threads.get(name);
    const remembered = rememberedOn(site, name);
    const known = new Set(remembered?.mask.map((mask) => JSON.stringify(mask)));
    const hasNewMask = masks.some((mask) => !known.has(JSON.stringify(mask)));
    if (
      (thread && ancestorIds(thread).some((id) => removesMore(made.get(id), remembered))) ||
      (hasNewMask && holdsMasked(site.read(name) ?? ''))
    )
      yield name;
  }
}

/** `made` has the choices of this run's pages, by thread id. Returns the pages that could not be made again. */
export async function catchUp(
  site: SiteFolder,
  homes: Home[],
  job: Job,
  made: Map<string, SiteChoices>,
  baseUrl: string | undefined,
): Promise<{ mended: string[]; stale: string[] }> {
  const threads = new Map(homes.flatMap((home) => home.threads()).map((thread) => [pageName(thread.id), thread]));
  const masks = distinct([...made.values()].flatMap(({ mask }) => mask));

  const outcome = { mended: [] as string[], stale: [] as string[] };
  for (const name of [...stalePages(site, masks, made, threads)]) {
    const thread = threads.get(name);
    const remembered = rememberedOn(site, name);
    const shown = site.omissionsOf(name)?.turns ?? [];
    if (!thread || !remembered) {
      outcome.stale.push(name);
      continue;
    }
    const { pages } = memoryFor(site, [thread], [], false);
    const policy: Policy = {
      ...emptyPolicy(),
      allow: job.policy.allow,
      include: remembered.include,
      turns: shown.length ? shown.map((turn) => [turn, turn]) : undefined,
    };
    const onSite = site.pages().flatMap((page) => threads.get(page.name) ?? []);
    const links = linksAmong(onSite, [], baseUrl);
    const { format, maxSize, edits } = job;
    const again = await runJob(thread, {
      format,
      maxSize,
      edits,
      policy,
      links,
      site: { pages: new Map([...pages, ...made]), masks },
    }).catch(expected);
    if (again instanceof ThreadreelError || !again.page) outcome.stale.push(name);
    else {
      // It was limited to its turns only for this once.
      const choices = { ...remembered, mask: again.page.choices.mask, extends: again.page.choices.extends };
      await placePage(site, name, { ...again.page, choices, pieces: again.pieces }, 'remembered');
      outcome.mended.push(name);
    }
  }
  return outcome;
}
