import type { MaskEdit } from '../model/edits.js';
import { noEdits } from '../model/edits.js';
import type { Layer } from './edits/apply.js';
import type { SiteChoices } from './edits/schema.js';

/** What the earlier runs of a site chose, as far as it bears on this run. */
export interface SiteMemory {
  /** By thread id: the pages of this run's threads, and of those that they came from. */
  pages: Map<string, SiteChoices>;
  /** What is masked on one page is masked on all. */
  masks: MaskEdit[];
}

export function siteLayer(site: SiteMemory | undefined, id: string): Layer[] {
  const edits = site?.pages.get(id);
  return edits ? [{ edits, from: 'site', id }] : [];
}

export const siteMasks = (site: SiteMemory | undefined): Layer[] =>
  site?.masks.length ? [{ edits: { ...noEdits(), mask: site.masks }, from: 'site', id: '' }] : [];
