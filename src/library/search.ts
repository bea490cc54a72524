// Finds words in what was said and done in a thread. It keeps no index, which would be a second copy of private text.

import { uncoloured } from '../common/colour.js';
import { expected, UsageError } from '../common/errors.js';
import { around, folded, locate, patternOf, termsOf } from '../common/fold.js';
import { ensured } from '../common/lists.js';
import { shortId } from '../model/naming.js';
import type { Thread } from '../model/thread.js';
import { looking, type Place, type Role } from '../model/walk.js';
import type { Home, StoredThread } from '../sources/source.js';

export interface Match {
  turn: number;
  kind: 'prompt' | 'reply' | 'command' | 'path' | 'output' | 'error';
  /** The words before a term, the term as it is written, and the words after it. */
  excerpt(): [string, string, string];
  /** How many of the terms this one text holds. */
  terms: number;
}

const REACH = 50;

export class Search {
  /**
   * On the threads that could not be searched whole. They are for the user, and never go into another thread's export.
   */
  readonly warnings: string[] = [];
  private readonly patterns: RegExp[];
  private readonly sieves = new Map<Home, (id: string) => boolean>();

  constructor(
    query: string,
    homes: Home[],
    private readonly withOutputs = false,
  ) {
    const terms = termsOf(query);
    if (terms.length === 0) throw new UsageError('Give at least one word to search for.');
    this.patterns = terms.map(patternOf);
    for (const home of homes) {
      if (!home.sieve)
        throw new UsageError('Searching inside threads needs their files. Run it on that machine, or use --search.');
      this.sieves.set(home, home.sieve(terms));
    }
  }

  /** Empty unless every term stands somewhere in the thread. One that cannot be read leaves a warning. */
  async matchesIn(stored: StoredThread): Promise<Match[]> {
    try {
      if (!this.sieves.get(stored.home)?.(stored.id)) return [];
      const { thread } = await stored.read({ alone: true });
      const matches = this.within(thread);
      const damage = thread.notes.find(({ code }) => code === 'damaged-lines' || code === 'oversized-lines');
      if (damage && matches.length === 0)
        this.warnings.push(`Thread ${shortId(stored.id)} was searched only in part. ${damage.message}`);
      return matches;
    } catch (error) {
      this.warnings.push(`Thread ${shortId(stored.id)} was not searched. ${expected(error).message}`);
      return [];
    }
  }

  private kindOf(role: Role, { call, file }: Place<string>): Match['kind'] | undefined {
    // A script's calls repeat what it ran.
    if (role === 'command' && call?.action === 'script' && call.calls?.length) return undefined;
    if (role === 'prompt' || role === 'reply' || role === 'command' || role === 'error') return role;
    return (role === 'path' && file) || (role === 'output' && this.withOutputs) ? role : undefined;
  }

  private within({ turns }: Thread<string>): Match[] {
    const matches: Match[] = [];
    const missing = new Set(this.patterns);
    const walk = looking<string>((stored, role, place) => {
      const kind = this.kindOf(role, place);
      if (!kind) return;
      const text = uncoloured(stored);
      const bare = folded(text);
      const found = this.patterns.filter((pattern) => pattern.test(bare));
      const [first] = found;
      if (!first) return;
      for (const pattern of found) missing.delete(pattern);
      const excerpt = (): [string, string, string] => around(text, locate(text, first) ?? [0, 0], REACH);
      matches.push({ turn: place.turn ?? 0, kind, excerpt, terms: found.length });
    });
    for (const turn of turns) walk.turn(turn);
    return missing.size ? [] : matches;
  }
}

/** Those that hold the most terms, and among them what people said, in the thread's order. None repeats another. */
export function bestOf(matches: Match[], count: number): Match[] {
  const weight = ({ terms, kind }: Match): number => 3 * terms + (kind === 'prompt' ? 2 : Number(kind === 'reply'));
  const best = new Map<string, Match>();
  for (const match of matches.toSorted((a, b) => weight(b) - weight(a))) {
    if (best.size === count) break;
    ensured(best, match.excerpt().join(''), () => match);
  }
  const shown = new Set(best.values());
  return matches.filter((match) => shown.has(match));
}
