import { UsageError } from '../common/errors.js';
import { plural } from '../common/wording.js';
import type { SitePage } from '../pipeline/job.js';
import { drawFeed, drawIndex, embedSnippet } from '../pipeline/pages.js';
import { SiteFolder, type SiteSettings } from '../site/folder.js';
import { FEED, INDEX } from '../site/manifest.js';
import { linksAmong, pageName, placePage, rememberedFor } from '../site/pages.js';
import { forEachExport, jobOf } from './batch.js';
import { chooseThreads, withLibrary } from './choose.js';
import { openFile } from './open.js';
import type { ReplayFlags } from './options.js';
import { print, printable, tell, warn } from './terminal/print.js';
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
  if (others)
    tell(
      `${plural(others, 'page')} from earlier runs stayed, under the rules of that time. --prune removes such pages.`,
      'yellow',
    );
}

export async function siteCommand(given: string[], flags: SiteFlags): Promise<void> {
  if (flags.output === '-') throw new UsageError('A site is several files. Pass a folder with -o.');
  const base = await jobOf(flags, 'publish');
  await withLibrary(flags, async (library) => {
    const threads = await chooseThreads(given, flags, library);
    const writer = writerFor(library, flags);
    writer.checkPlace(flags.output);
    const site = new SiteFolder(flags.output, writer);
    const settings = { title: flags.siteTitle ?? site.settings.title, baseUrl: flags.baseUrl ?? site.settings.baseUrl };
    for (const name of settings.baseUrl ? [INDEX, FEED] : [INDEX]) site.claim(name);
    const receipts = new Receipts(base.policy, threads.length);
    const warnings = new Set<string>();
    const annotated = (base.annotations ?? []).map(({ turn }) => turn);
    const pages = new Map(
      [...linksAmong(threads, flags.prune ? [] : site.others(), settings.baseUrl)].map(([id, links]) => [
        id,
        { links, remembered: flags.reset ? undefined : rememberedFor(site, id, annotated) },
      ]),
    );
    await forEachExport(threads, { ...base, format: 'html', pages }, async ({ pieces, receipt, page }, { id }) => {
      const name = pageName(id);
      const made = page as SitePage;
      const { links, remembered } = pages.get(id) ?? {};
      const basis = flags.reset ? 'reset' : remembered ? 'remembered' : 'missing';
      const placed = await placePage(site, name, { ...made, pieces }, basis);
      receipts.add(name, receipt);
      if (placed.returned.length) tell(`${name} shows again: ${placed.returned.join('; ')}.`, 'yellow');
      if (made.held.length)
        tell(
          `${name} keeps the choices of an earlier run: ${made.held.join('; ')}. ` +
            `Looser flags have no effect without --reset.`,
          'yellow',
        );
      for (const warning of placed.warnings) warnings.add(warning);
      print(flags.embed ? embedSnippet(links?.address ?? name, made.entry.title) : printable(site.pathOf(name)));
    });
    // After a failure, a page that is missing from this run may still be wanted.
    const pruned = flags.prune && !process.exitCode ? site.others() : [];
    for (const name of pruned) site.remove(name);
    if (site.pages().length === 0) return;
    await finishSite(site, settings);
    if (!flags.embed) print(printable(site.pathOf(INDEX)));
    for (const warning of warnings) warn(warning);
    receipts.finish();
    tellTotals(site, pruned.length);
    if (flags.open) await openFile(site.pathOf(INDEX));
  });
}
