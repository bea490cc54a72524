// The ids of steps. Links into a page must keep working, so this is the numbering of the first release, which
// counted in the order that it drew. It must not follow later changes to how steps are grouped.

import { sum } from '../common/lists.js';
import { isStripped } from '../model/markers.js';
import type { Clean } from '../model/replay.js';
import type { Call, Item, Thread, Turn } from '../model/thread.js';

/** A step in a line of work: what it stands for, and how many of its commands only looked. */
interface Drawn {
  item?: Item<Clean>;
  looks?: number;
}

/** The first release did not show the commands that only a script's source names. */
const isUncounted = ({ inferred, action, status, calls }: Call<Clean>): boolean =>
  Boolean(inferred) && action === 'command' && status !== 'running' && !calls?.length;

/** A reply with no phase is the answer when no more work follows it. */
export function isAnswer(items: Item<Clean>[], index: number): boolean {
  const item = items[index];
  if (item?.kind !== 'reply' || item.phase) return item?.kind === 'reply' && item.phase === 'final';
  for (let next = index + 1; next < items.length && items[next]?.kind !== 'prompt'; next++)
    if (['call', 'reply', 'reasoning'].includes(items[next]?.kind ?? '')) return false;
  return true;
}

export class Anchors {
  readonly ids = new Map<Item<Clean>, string>();
  /** The id of a run of looks, by its first step. */
  readonly groupIds = new Map<Item<Clean>, string>();
  private turn = 0;
  private count = 0;

  constructor(
    turns: Turn<Clean>[],
    readonly prefix = '',
  ) {
    for (const turn of turns) {
      this.turn = turn.number;
      this.count = 0;
      this.items(turn.items);
    }
  }

  private next(): string {
    return `${this.prefix}step-${this.turn}-${++this.count}`;
  }

  private items(items: Item<Clean>[]): void {
    const line: Drawn[] = [];
    const endLine = (): void => this.groups(line.splice(0));
    for (const [index, item] of items.entries()) {
      if (item.kind === 'call') line.push(...this.steps(item));
      else if (item.kind === 'reasoning' || (item.kind === 'context' && item.text !== undefined))
        line.push(this.one(item));
      else if (item.kind === 'reply' && !isAnswer(items, index)) line.push({});
      else if (item.kind === 'review') {
        this.child(item.thread);
        if (item.request || item.thread) line.push(this.one(item));
        for (const call of item.calls ?? []) line.push(...this.steps(call));
        if (item.verdict || item.explanation || item.findings.length) endLine();
      } else if (item.kind !== 'context') {
        endLine();
        if (item.kind === 'compaction' && item.summary) line.push(this.one(item));
      }
    }
    endLine();
  }

  private one(item: Item<Clean>): Drawn {
    this.ids.set(item, this.next());
    return { item };
  }

  private child(thread: Thread<Clean> | undefined): void {
    for (const { items } of thread?.turns ?? []) this.items(items);
  }

  private call(call: Call<Clean>): Drawn {
    this.one(call);
    if (call.action !== 'script') this.groups((call.calls ?? []).flatMap((each) => this.steps(each)));
    else
      for (const [index, extra] of call.calls?.filter(isUncounted).entries() ?? [])
        this.ids.set(extra, `${this.ids.get(call)}-${index + 1}`);
    this.child(call.thread);
    return { item: call, looks: call.glance && !isStripped(call, 'input') ? 1 : undefined };
  }

  private steps(call: Call<Clean>): Drawn[] {
    const counted = call.action === 'script' ? (call.calls?.filter((each) => !isUncounted(each)) ?? []) : [];
    if (counted.length === 0) return [this.call(call)];
    const ran = counted.flatMap((each) => this.steps(each));
    const script = this.call(call);
    if (ranOnly(call, counted)) return ran;
    return [...ran, { ...script, looks: call.status === 'ok' && ran.at(-1)?.looks !== undefined ? 0 : undefined }];
  }

  private groups(line: Drawn[]): void {
    let run: Drawn[] = [];
    for (const drawn of [...line, {}]) {
      if (drawn.looks !== undefined) {
        run.push(drawn);
        continue;
      }
      const first = run[0]?.item;
      if (first && sum(run.map(({ looks = 0 }) => looks)) > 1) this.groupIds.set(first, this.next());
      run = [];
    }
  }
}

/** The one call that a script did nothing but run, if so. */
export function ranOnly(script: Call<Clean>, [first, second]: Call<Clean>[]): Call<Clean> | undefined {
  const addsNothing =
    !script.images?.length && !script.thread && (script.status === 'ok' || script.status === first?.status);
  return !second && first?.action !== 'script' && addsNothing ? first : undefined;
}
