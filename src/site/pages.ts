// The pages of a site's threads: their names and their links.

import type { StoredThread } from '../library/library.js';
import type { SiteLinks } from '../model/formats.js';
import { pageName } from '../model/naming.js';
import { ancestorsOf } from '../policy/layers.js';
import { INDEX } from './manifest.js';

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

export const ancestorIds = (thread: StoredThread): string[] =>
  ancestorsOf(thread.origin(), (id) => thread.home.get(id)?.origin());
