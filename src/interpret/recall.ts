// What an agent reads of other threads is context: it was never said or done in this one.

import { present } from '../common/lists.js';
import { holdsReads } from '../model/cargo.js';
import type { Call } from '../model/thread.js';

const OWN_LISTING = /\bthreadreel(?:@\S+)? (?:list|search|blame)\b/;
/** The file's name on a search hit, or above a diff. */
const NAMED_SOURCE = /^(?:diff --git a\/(\S+)|([^\s:]{1,300}(?::[\\/][^\s:]{1,300})?)[:-]\d+[:-])/gm;

const namesOf = ({ name, input, cwd, commands = [] }: Call<string>): string[] =>
  present([name, input, cwd, ...commands]);

/** `memories` are those of all agents, since one may read another's. */
export function recalls(call: Call<string>, memories: RegExp[]): boolean {
  const { action, carries, output } = call;
  if (!output || action === 'patch' || action === 'agent' || carries?.every((cargo) => cargo === 'listing'))
    return false;
  const isMemory = (text: string): boolean => memories.some((memory) => memory.test(text));
  if (namesOf(call).some((text) => isMemory(text) || OWN_LISTING.test(text))) return true;
  const namesFiles = carries?.includes('hits') || (holdsReads(carries) && output.includes('diff --git'));
  if (!namesFiles || !isMemory(output)) return false;
  return [...output.matchAll(NAMED_SOURCE)].some(([, diffed, hit]) => isMemory(diffed ?? hit ?? ''));
}
