// Which script an operation belongs to. No record says so.

import type { Call, Item, Turn } from '../../../model/thread.js';
import type { CallStart, Operation } from '../entry.js';
import type { Tracked } from './pairing.js';
import type { Script } from './scripts.js';

const SCRIPTED_ID = /^exec-/;

export class RunningScripts {
  private readonly byCall = new Map<Call<string>, Script>();
  private readonly byCell = new Map<string, Script>();
  private readonly lastOfTurn = new Map<Turn<string>, Script>();
  private running: Script[] = [];

  nextTurn(): void {
    this.running = [];
  }

  begin(call: Call<string>, turn: Turn<string>, named: CallStart[] = []): void {
    const script = { call, turn, named, printed: [] };
    this.byCall.set(call, script);
    this.lastOfTurn.set(turn, script);
    this.running.push(script);
  }

  /** The script that a call is, or that it waits for within the same turn. */
  of({ call, turn, start }: Tracked): Script | undefined {
    const awaited = this.byCell.get(start?.cellId ?? '');
    return this.byCall.get(call) ?? (awaited?.turn === turn ? awaited : undefined);
  }

  inCell(cellId: string | undefined): Call<string> | undefined {
    return this.byCell.get(cellId ?? '')?.call;
  }

  heard(script: Script, cellId: string | undefined): void {
    if (cellId) this.byCell.set(cellId, script);
    if (script.call.status !== 'running') this.running = this.running.filter((each) => each !== script);
  }

  behind({ call, callId }: Operation, turn: Turn<string>): Call<string> | undefined {
    const namesIt = (script: Item<string>): script is Call<string> =>
      script.kind === 'call' && (script.commands?.includes(call.input ?? '') ?? false);
    const running = this.running.filter((script) => script.turn === turn).map((script) => script.call);
    const inFlight = running.find(namesIt) ?? running.at(-1);
    if (inFlight || !SCRIPTED_ID.test(callId ?? '')) return inFlight;
    return turn.items.findLast(namesIt) ?? this.lastOfTurn.get(turn)?.call;
  }
}
