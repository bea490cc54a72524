// Puts a thread together from its items, in order.

import type { Agent, Term } from '../model/agent.js';
import { plainTitle } from '../model/markers.js';
import type { Item, Note, Thread, ThreadInfo, Turn, TurnOrigin } from '../model/thread.js';
import { firstRequest } from '../model/traverse.js';
import { sumUsage } from '../model/usage.js';
import { assignKeys } from './keys.js';

export interface Heading
  extends Pick<ThreadInfo<string>, 'id'>,
    Partial<
      Pick<
        ThreadInfo<string>,
        'cwd' | 'branch' | 'parentId' | 'forkedFromId' | 'agentName' | 'agentVersion' | 'client' | 'createdAt'
      >
    > {
  store: Term;
  /** As a store has it. */
  name?: string;
}

/** A turn that ends in one of these was cut short. */
const isUnfinished = (item: Item<string> | undefined): boolean =>
  item?.kind === 'prompt' || item?.kind === 'reasoning' || (item?.kind === 'call' && !item.byUser);

export class Draft {
  readonly notes: Note<string>[] = [];
  private readonly turns: { turn: Turn<string>; id?: string }[] = [];
  private readonly models: string[] = [];
  private model?: string;
  /** Context that came before any turn. */
  private readonly early: Item<string>[] = [];
  private current?: Turn<string>;

  constructor(private readonly agent: Agent) {}

  get turn(): Turn<string> | undefined {
    return this.current;
  }

  /** `id` must be the same in every copy of the turn. */
  begin(id: string | undefined, at: number | undefined, origin: TurnOrigin = 'own'): Turn<string> {
    const items = this.early.splice(0);
    const turn: Turn<string> = {
      number: this.turns.length + 1,
      origin,
      status: 'completed',
      startedAt: at,
      usage: null,
      context: [],
      items,
    };
    this.turns.push({ turn, id });
    this.current = turn;
    return turn;
  }

  /** After turns that were undone, what follows belongs to the last one that stands. */
  resume(): void {
    this.current = this.turns.findLast(({ turn }) => turn.origin !== 'undone')?.turn;
  }

  add(item: Item<string>): void {
    if (!this.current && item.kind === 'context') {
      this.early.push(item);
      return;
    }
    const turn = this.current ?? this.begin(undefined, item.at);
    turn.items.push(item);
    if (item.kind === 'context' || item.kind === 'compaction') return;
    if (item.at !== undefined && item.at > (turn.endedAt ?? turn.startedAt ?? 0)) turn.endedAt = item.at;
    if (item.kind !== 'settings' && item.kind !== 'prompt')
      turn.status = item.kind === 'error' ? 'failed' : 'completed';
  }

  useModel(model: string | undefined, at: number | undefined): void {
    if (!model || model === this.model) return;
    if (this.model) this.add({ kind: 'settings', at, from: { model: this.model }, to: { model } });
    if (!this.models.includes(model)) this.models.push(model);
    this.model = model;
  }

  finish({ store, name, ...heading }: Heading): Thread<string> {
    assignKeys(this.turns);
    const turns = this.turns.map(({ turn }) => turn);
    const own = turns.filter(({ origin }) => origin === 'own');
    const last = own.at(-1);
    const isOpen = last?.status === 'completed' && isUnfinished(last.items.findLast(({ kind }) => kind !== 'context'));
    if (isOpen) last.status = 'open';
    const prompt = firstRequest(own) ?? firstRequest(turns.filter(({ origin }) => origin === 'inherited'));
    return {
      thread: {
        createdAt: turns[0]?.startedAt,
        ...heading,
        agent: this.agent.id,
        title: name ?? prompt ?? plainTitle(this.agent.name),
        titleSource: name ? store : prompt ? 'prompt' : 'label',
        status: turns.length === 0 ? 'metadata-only' : isOpen ? 'incomplete' : 'complete',
        archived: false,
        updatedAt: turns.at(-1)?.endedAt ?? turns.at(-1)?.startedAt,
        models: this.models,
        settings: { model: this.model },
        stores: [store],
        turnCount: turns.length,
      },
      turns,
      usage: sumUsage(turns.map(({ origin, usage }) => (origin === 'inherited' ? null : usage))),
      notes: this.notes,
    };
  }
}
