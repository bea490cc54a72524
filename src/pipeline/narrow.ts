import type { Filters } from '../library/listing.js';
import type { Home } from '../sources/source.js';
import type { GitFilters } from './filters.js';

export type { GitFilters };

/** The filters, with those that need git worked out. Most runs have none, and never load that code. */
export async function narrowed<Given extends Filters & GitFilters>(
  filters: Given,
  homes: Home[],
  onProgress?: (words: string) => void,
): Promise<Given & { among?: Set<string> }> {
  if (filters.file === undefined && filters.commit === undefined) return filters;
  return { ...filters, among: await (await import('./filters.js')).passingGitFilters(filters, homes, onProgress) };
}
