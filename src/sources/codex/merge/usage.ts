// Token figures, counted once: from one record per response where there is one, else from running totals.

import type { Turn, Usage } from '../../../model/thread.js';
import { sumUsage } from '../../../model/usage.js';
import type { EntryOf } from '../entry.js';

interface Spent {
  recorded: Usage | null;
  snapshots: Usage | null;
}

const keyOf = ({ input, output }: Usage): string => `${input} ${output}`;

export class Tokens {
  private readonly spent = new Map<Turn<string>, Spent>();
  private readonly seenTotals = new Set<string>();
  private total?: string;
  private resuming = false;
  private compacted = false;

  /** A continuation starts from some earlier total, which its first snapshot may only repeat. */
  nextFile(): void {
    this.resuming = true;
  }

  compaction(): void {
    this.compacted = true;
  }

  record(turn: Turn<string>, usage: Usage): void {
    const spent = this.spentIn(turn);
    spent.recorded = sumUsage([spent.recorded, usage]);
  }

  snapshot(turn: Turn<string> | undefined, { total, last, contextWindow }: EntryOf<'token-snapshot'>): void {
    const key = keyOf(total);
    const changed = key !== this.total && !(this.resuming && this.seenTotals.has(key));
    this.total = key;
    this.resuming = false;
    this.seenTotals.add(key);
    if (!turn) return;
    const isResponse = changed && last.input + last.output > 0;
    // After a compaction, a `last` with only a total is Codex's estimate of the new context size.
    const isEstimate = this.compacted && last.input + last.output === 0 && last.total > 0;
    if (isResponse) this.spentIn(turn).snapshots = sumUsage([this.spentIn(turn).snapshots, last]);
    if (isResponse || isEstimate) {
      turn.context.push({ tokens: last.total, compacted: this.compacted || undefined });
      this.compacted = false;
    }
    turn.contextWindow = contextWindow ?? turn.contextWindow;
  }

  /** A file that several releases wrote has records for its later turns only, so each turn chooses. */
  of(turn: Turn<string>): Usage | null {
    const spent = this.spent.get(turn);
    return spent?.recorded ?? spent?.snapshots ?? null;
  }

  private spentIn(turn: Turn<string>): Spent {
    const spent = this.spent.get(turn) ?? { recorded: null, snapshots: null };
    this.spent.set(turn, spent);
    return spent;
  }
}
