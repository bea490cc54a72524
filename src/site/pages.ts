// The pages of a site's threads: their names, their links, and the promise that none shows more than it did.

import { expected, ThreadreelError } from '../common/errors.js';
import type { StoredThread } from '../library/library.js';
import type { SiteLinks } from '../model/formats.js';
import { hashedId } from '../model/naming.js';
import type { SitePage } from '../pipeline/job.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import type { SiteFolder } from './folder.js';
import { INDEX } from './manifest.js';
import { recall, remember } from './memory.js';
import { readPublished } from './published.js';
import { returning, userKinds } from './returning.js';

/** From the id's hash under every preset, so that neither a new title nor a new preset moves a page. */
export const pageName = (id: string): string => `thread-${hashedId(id)}.html`;

export function linksAmong(threads: StoredThread[], earlierPages: string[], baseUrl?: string): Map<string, SiteLinks> {
  const linksOf = (id: string): SiteLinks => ({
    index: INDEX,
    children: [],
    address: baseUrl && baseUrl + pageName(id),
  });
  const links = new Map(threads.map(({ id }) => [id, linksOf(id)]));
  for (const thread of threads) {
    const { parentId, forkedFromId } = thread.origin();
    const origin = parentId ?? forkedFromId;
    const own = links.get(thread.id);
    if (!origin || !own || !(links.has(origin) || earlierPages.includes(pageName(origin)))) continue;
    own.parent = pageName(origin);
    links.get(origin)?.children.push({ href: pageName(thread.id), isFork: !parentId });
  }
  return links;
}

/** A note given now takes the place of the one that an earlier run put on that turn. */
export function rememberedFor(site: SiteFolder, id: string, annotated: number[]): SiteChoices | undefined {
  const choices = recall(site.markOf(pageName(id)));
  return choices && { ...choices, notes: choices.notes.filter((note) => !annotated.includes(note.in.turn)) };
}

export interface Placed {
  /** What `--reset` brought back. */
  returned: string[];
  warnings: string[];
}

/** `basis` says where the page's earlier choices were: applied already, forgotten on request, or not found. */
export async function placePage(
  site: SiteFolder,
  name: string,
  { pieces, entry, choices }: SitePage & { pieces: string[] },
  basis: 'remembered' | 'reset' | 'missing',
): Promise<Placed> {
  const record = site.recordOf(name);
  const placed: Placed = { returned: [], warnings: [] };
  if (record && basis !== 'remembered') {
    site.claim(name);
    const old = readPublished(site.read(name) ?? '');
    const next = readPublished(pieces.join(''));
    placed.returned = returning(old, next, choices, record.labels);
    if (basis === 'missing' && placed.returned.length)
      throw new ThreadreelError(
        `${name} stays as it is, because this run would bring back ${placed.returned.join('; ')}. ` +
          'The choices that made the page are not on this machine. ' +
          'Repeat the flags that it was made with, or pass --reset.',
      );
    if (record.entry?.title !== entry.title) placed.warnings.push(`${name} has a new title: ${entry.title}`);
    if (old.notes > next.notes) placed.warnings.push(`${name} lost notes of yours. Pass --annotate to put them back.`);
  }
  // A read-only home, as in a build, must not stop the site. The next run then compares with the page.
  const mark = await remember(choices).catch(expected);
  if (typeof mark !== 'string') placed.warnings.push(`The site cannot remember its choices. ${mark.message}`);
  await site.put(name, pieces, {
    mark: typeof mark === 'string' ? mark : undefined,
    labels: userKinds(choices),
    entry,
  });
  return placed;
}
