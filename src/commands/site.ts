import { expected, UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import type { Library, StoredThread } from '../library/library.js';
import { pageName } from '../model/naming.js';
import type { Job, SitePage } from '../pipeline/job.js';
import { drawFeed, drawIndex, embedSnippet } from '../pipeline/pages.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import { catchUp } from '../site/catch-up.js';
import type { SiteFolder, SiteSettings } from '../site/folder.js';
import { withSite } from '../site/folder.js';
import { FEED, INDEX } from '../site/manifest.js';
import { memoryFor } from '../site/memory.js';
import { linksAmong } from '../site/pages.js';
import type { Placed } from '../site/placing.js';
import { placePage } from '../site/placing.js';
import { forEachExport, jobOf } from './batch.js';
import { chooseThreads, withLibrary } from './choose.js';
import { openFile } from './open.js';
import type { ReplayFlags } from './options.js';
import { fail, print, printable, tell, warn } from './terminal/print.js';
import { Receipts } from './terminal/receipt.js';
import { writerFor } from './write.js';

export interface SiteFlags extends ReplayFlags {
  output: string;
  embed?: boolean;
  prune?: boolean;
  reset?: boolean;
  siteTitle?: string;
  baseUrl?: string;
}

async function finishSite(site: SiteFolder, settings: SiteSettings): Promise<void> {
  const view = { ...settings, feed: FEED, pages: site.pages() };
  await site.put(INDEX, [drawIndex(view)]);
  if (settings.baseUrl) await site.put(FEED, [drawFeed({ ...view, baseUrl: settings.baseUrl })]);
  await site.finish(settings);
}

function tellTotals(site: SiteFolder, pruned: number): void {
  const replays = site.pages().length;
  const others = site.others().length;
  tell(
    `The site has ${plural(replays, 'replay')}; ` +
      `${plural(site.changed, 'file')} changed${pruned ? `, ${pruned} removed` : ''}.`,
  );
  if (others) tell(`${plural(others, 'page')} from earlier runs stayed. --prune removes such pages.`, 'yellow');
}

function tellPlaced(name: string, { returned, newTurns }: Placed, { held }: SitePage): void {
  if (newTurns) tell(`${name} has ${plural(newTurns, 'turn')} that it did not show before.`, 'yellow');
  if (returned.length) tell(`${name} shows again: ${returned.join('; ')}.`, 'yellow');
  if (held.length)
    tell(
      `${name} keeps the choices of an earlier run: ${held.join('; ')}. Looser flags have no effect without --reset.`,
      'yellow',
    );
}

function noteAges(site: SiteFolder, threads: StoredThread[]): void {
  for (const thread of threads) site.began.set(pageName(thread.id), thread.summary(true).createdAt);
}

async function mendOthers(
  site: SiteFolder,
  library: Library,
  job: Job,
  made: Map<string, SiteChoices>,
  { baseUrl }: SiteSettings,
): Promise<void> {
  if (site.others().length === 0) return;
  // Threads that were given by their paths need no home.
  const homes = await library.homes().catch((error) => expected(error) && []);
  const others = new Set(site.others());
  noteAges(
    site,
    homes.flatMap((home) => home.threads()).filter(({ id }) => others.has(pageName(id))),
  );
  const { mended, stale } = await catchUp(site, homes, job, made, baseUrl);
  if (mended.length) tell(`What this run removes also went from ${mended.join(', ')}.`);
  if (stale.length)
    fail(
      `These pages still show what this run removes, and cannot be made again here: ${stale.join(', ')}. ` +
        'Name their threads too, or remove them with --prune.',
    );
}

async function writeSite(
  site: SiteFolder,
  threads: StoredThread[],
  base: Omit<Job, 'format'>,
  library: Library,
  flags: SiteFlags,
): Promise<void> {
  const settings = { title: flags.siteTitle ?? site.settings.title, baseUrl: flags.baseUrl ?? site.settings.baseUrl };
  for (const name of settings.baseUrl ? [INDEX, FEED] : [INDEX]) site.claim(name);
  noteAges(site, threads);
  const receipts = new Receipts(base.policy, threads.length);
  const warnings = new Set<string>();
  const made = new Map<string, SiteChoices>();
  const memory = memoryFor(
    site,
    threads,
    (base.annotations ?? []).map(({ turn }) => turn),
    flags.reset === true,
  );
  const links = linksAmong(threads, flags.prune ? [] : site.others(), settings.baseUrl);
  const job: Job = { ...base, format: 'html', links, site: memory };
  await forEachExport(threads, job, async ({ pieces, receipt, ...exported }, { id }) => {
    const name = pageName(id);
    const page = exported.page as SitePage;
    const basis = flags.reset ? 'reset' : memory.pages.has(id) ? 'remembered' : 'missing';
    const placed = await placePage(site, name, { ...page, pieces }, basis);
    made.set(id, page.choices);
    receipts.add(name, receipt);
    tellPlaced(name, placed, page);
    for (const warning of placed.warnings) warnings.add(warning);
    print(printable(flags.embed ? embedSnippet(links.get(id)?.address ?? name, page.entry.title) : site.pathOf(name)));
  });
  // After a failure, a page that is missing from this run may still be wanted.
  const pruned = flags.prune && !process.exitCode ? site.others() : [];
  for (const name of pruned) site.remove(name);
  if (site.pages().length === 0) return;
  await mendOthers(site, library, job, made, settings);
  await finishSite(site, settings);
  if (!flags.embed) print(printable(site.pathOf(INDEX)));
  for (const warning of warnings) warn(warning);
  receipts.finish();
  tellTotals(site, pruned.length);
  if (flags.open) await openFile(site.pathOf(INDEX));
}

export async function siteCommand(given: string[], flags: SiteFlags): Promise<void> {
  if (flags.output === '-') throw new UsageError('A site is several files. Pass a folder with -o.');
  const base = await jobOf(flags, 'publish');
  await withLibrary(flags, async (library) => {
    const threads = await chooseThreads(given, flags, library);
    const onWait = (): void => tell('Waiting for another run that is writing this site…');
    await withSite(flags.output, writerFor(library, flags), onWait, (site) =>
      writeSite(site, threads, base, library, flags),
    );
  });
}
