// Finds the records that are about one call: by their id, by their content, or by their order.

import type { Call, Turn } from '../../../model/thread.js';
import type { CallStart } from '../entry.js';

export interface Tracked {
  call: Call<string>;
  turn: Turn<string>;
  start?: CallStart;
  answered?: boolean;
}

/** Searches, generated pictures and the user's own commands are whole in each record, and may have no id. */
export const isSelfContained = ({ action, name, byUser }: Call<string>): boolean =>
  action === 'search' || name === 'image_generation' || byUser === true;

export class Pairing {
  private readonly byId = new Map<string, Tracked>();
  /** Self-contained calls, waiting for their twin from the other family. */
  private unpaired: Tracked[] = [];
  /** Calls without an id, waiting for their results. An import has none, and a proxy can leave them empty. */
  private unanswered: Tracked[] = [];

  nextTurn(): void {
    this.unpaired = [];
    this.unanswered = [];
  }

  withId(id: string | undefined): Tracked | undefined {
    return id ? this.byId.get(id) : undefined;
  }

  name(id: string | undefined, tracked: Tracked): void {
    if (id) this.byId.set(id, tracked);
  }

  add(id: string | undefined, tracked: Tracked): void {
    this.name(id, tracked);
    if (isSelfContained(tracked.call)) this.unpaired.push(tracked);
    else if (!id && tracked.start) this.unanswered.push(tracked);
  }

  /** The call that a result answers. */
  answeredBy(id: string | undefined): Tracked | undefined {
    return id ? this.byId.get(id) : this.unanswered.shift();
  }

  takeTwin(call: Call<string>, isStart: boolean): Tracked | undefined {
    const isTwin = ({ call: other, start }: Tracked): boolean =>
      isStart === !start &&
      other.action === call.action &&
      other.byUser === call.byUser &&
      other.input?.trim() === call.input?.trim();
    const index = this.unpaired.findIndex(isTwin);
    return index < 0 ? undefined : this.unpaired.splice(index, 1)[0];
  }
}
