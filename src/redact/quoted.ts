// Follows which of the texts that others repeat have gone, so that their copies go too.

import { ensured } from '../common/lists.js';
import type { Scanned } from '../detect/span.js';
import { keyOf } from '../model/keys.js';
import type { Item, Thread } from '../model/thread.js';
import type { Quote, Tied } from '../model/ties.js';
import { TIES } from '../model/ties.js';
import { callsOf, familyOf } from '../model/traverse.js';
import type { Role } from '../model/walk.js';

const nameOf = ({ of, role }: Quote): string => `${keyOf(of)} ${role}`;

export class Quoted {
  /** For each step that is quoted, the roles of the texts that are. */
  private readonly roles = new Map<string, Set<Role>>();
  private readonly gone = new Set<string>();
  private staying = new Set<string>();
  /** Those that a text which stayed repeats. */
  private needed: Quote[] = [];

  constructor(thread: Thread<Scanned>) {
    for (const { turns } of familyOf(thread))
      for (const item of [...turns.flatMap(({ items }) => items), ...callsOf(turns)])
        for (const { of, role } of item[TIES]?.quotes ?? []) ensured(this.roles, keyOf(of), () => new Set()).add(role);
  }

  /** Hears of a step that stays. `stays` is asked about each of its texts that is quoted. */
  meet(item: Item<Scanned>, stays: (role: Role) => boolean): void {
    for (const role of this.roles.get(keyOf(item)) ?? []) if (stays(role)) this.staying.add(`${keyOf(item)} ${role}`);
  }

  /** Whether the step's text in this role repeats one that is known to have gone. */
  takes(item: Tied, role: Role): boolean {
    const quotes = item[TIES]?.quotes?.filter(({ by }) => by === role) ?? [];
    if (quotes.some((quote) => this.gone.has(nameOf(quote)))) return true;
    for (const quote of quotes) this.needed.push(quote);
    return false;
  }

  /** After a pass over the thread: true if a copy of something that went is still there, so that another is due. */
  needsAnotherPass(): boolean {
    const lost = this.needed.map(nameOf).filter((name) => !this.staying.has(name));
    for (const name of lost) this.gone.add(name);
    this.needed = [];
    this.staying = new Set();
    return lost.length > 0;
  }
}
