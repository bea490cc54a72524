// Where turns begin and end, with markers and without them.

import type { Turn } from '../../../model/thread.js';
import type { TurnEnd } from '../entry.js';

/** A turn while it is being read. */
export interface Draft {
  turn: Turn<string>;
  id?: string;
  ordinal?: number;
  /** Opened by a marker, so a further prompt steers it. */
  marked: boolean;
  closed: boolean;
  inherited: boolean;
  undone: boolean;
  /** It counts as undone, though its record can be read both ways. */
  isDoubtful?: boolean;
  /** The pause before its first record. A copied history has none. */
  pauseMs: number;
}

/** Where in the stores the current record stands. */
export interface Position {
  at?: number;
  ordinal?: number;
  inherited: boolean;
  undone: boolean;
  /** The longest pause since the last record of the model's work. */
  pauseMs: number;
}

/** Some clients write the prompt an instant before the marker of its turn. */
const SAME_MOMENT_MS = 100;

export class Turns {
  readonly drafts: Draft[] = [];
  private readonly byId = new Map<string, Draft>();
  /** Unset between files, so that no turn spans a revert or a fork. */
  private latest?: Draft;

  constructor(
    private readonly position: Position,
    private readonly onOpen: () => void,
  ) {}

  get active(): Draft | undefined {
    return this.latest?.closed ? undefined : this.latest;
  }

  open(marked: boolean, id?: string): Draft {
    const { at, ordinal, inherited, undone, pauseMs } = this.position;
    const turn: Turn<string> = {
      number: 0,
      origin: 'own',
      status: 'open',
      startedAt: at,
      usage: null,
      context: [],
      items: [],
    };
    this.latest = { turn, id, ordinal, marked, closed: false, inherited, undone, pauseMs };
    this.drafts.push(this.latest);
    if (id) this.byId.set(id, this.latest);
    this.onOpen();
    return this.latest;
  }

  start(id: string | undefined): Draft {
    const { active } = this;
    if (active && id && active.id === id) return active;
    if (!active || active.marked || !this.isJustBegun(active)) return this.open(true, id);
    active.marked = true;
    this.alias(id, active);
    return active;
  }

  alias(id: string | undefined, draft: Draft): void {
    draft.id ??= id;
    if (id) this.byId.set(id, draft);
  }

  /** A record that names a new turn stands in for a start marker that was lost. */
  mention(id: string | undefined): void {
    if (id && !this.byId.has(id) && (this.latest?.id || !this.active)) this.open(true, id);
  }

  forPrompt(): Draft {
    const { active } = this;
    return active && (active.marked || active.turn.items.every(({ kind }) => kind === 'context' || kind === 'settings'))
      ? active
      : this.open(false);
  }

  /** An item can arrive after its turn has closed. */
  find(id?: string): Draft | undefined {
    return (id ? this.byId.get(id) : undefined) ?? this.latest;
  }

  forItem(id?: string): Draft {
    return this.find(id) ?? this.open(false);
  }

  end(id: string | undefined, { status, durationMs, error }: TurnEnd): void {
    const draft = (id ? this.byId.get(id) : undefined) ?? this.active;
    if (!draft || draft.closed) return;
    const { turn } = draft;
    if (error && !turn.items.some((item) => item.kind === 'error' && item.text === error))
      turn.items.push({ kind: 'error', at: this.position.at, text: error });
    draft.closed = true;
    turn.status = status === 'completed' && turn.items.at(-1)?.kind === 'error' ? 'failed' : status;
    turn.endedAt = this.position.at;
    turn.durationMs = durationMs;
  }

  leaveFile(): void {
    this.latest = undefined;
  }

  private isJustBegun({ turn }: Draft): boolean {
    const age = (this.position.at ?? Number.POSITIVE_INFINITY) - (turn.startedAt ?? 0);
    // Speech comes before the turn that it is handed over to.
    const [opening] = turn.items.filter(({ kind }) => kind !== 'context');
    if (opening?.kind === 'prompt' && opening.sender === 'voice') return true;
    return turn.items.every(({ kind }) => kind === 'context' || (kind === 'prompt' && age < SAME_MOMENT_MS));
  }
}

export const isEmpty = ({ marked, turn }: Draft): boolean =>
  !marked && turn.items.every(({ kind }) => kind === 'context' || kind === 'settings');

/** Without markers, a turn is over when its prompt has a reply and its last call an output. */
export function settleStatus({ turn, marked, closed }: Draft): void {
  if (marked || closed) return;
  const { items } = turn;
  const since = items.slice(items.findLastIndex(({ kind }) => kind === 'prompt') + 1);
  const answered =
    since.length === items.length ||
    since.some((item) => item.kind === 'reply' || (item.kind === 'review' && item.explanation));
  const waiting = items.findLast((item) => item.kind === 'call')?.status === 'running';
  if (items.at(-1)?.kind === 'error') turn.status = 'failed';
  else if (answered && !waiting) turn.status = 'completed';
}
