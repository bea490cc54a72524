// Which script an operation belongs to. No record says so.

import { present } from '../../../common/lists.js';
import type { Call, Item, Turn } from '../../../model/thread.js';
import { tie } from '../../../model/ties.js';
import type { CallStart, Operation } from '../entry.js';
import type { Tracked } from './pairing.js';
import type { Script } from './scripts.js';

const STORAGE = /(?<![\w.])(store|load)\(\s*(?:["']([^"'\n]{1,200})["']\s*[,)])?/g;
const SCRIPTED_ID = /^exec-/;

export class RunningScripts {
  private readonly byCall = new Map<Call<string>, Script>();
  private readonly byCell = new Map<string, Script>();
  private readonly lastOfTurn = new Map<Turn<string>, Script>();
  private running: Script[] = [];
  /** The last script that stored a value under each key. An empty key is one that is no literal. */
  private readonly storers = new Map<string, Call<string>>();

  nextTurn(): void {
    this.running = [];
  }

  begin(call: Call<string>, turn: Turn<string>, named: CallStart[] = []): void {
    const script = { call, turn, named, printed: [] };
    this.tieStored(call);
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

  /** What one script stores, a later one can load and print. */
  private tieStored(call: Call<string>): void {
    for (const [, verb, key = ''] of call.input?.matchAll(STORAGE) ?? []) {
      const sources = key ? present([this.storers.get(key), this.storers.get('')]) : [...this.storers.values()];
      if (verb === 'store') this.storers.set(key, call);
      else
        tie(call, { quotes: sources.filter((of) => of !== call).map((of) => ({ by: 'output', of, role: 'output' })) });
    }
  }
}
