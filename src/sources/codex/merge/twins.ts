// Pairs the two copies of an answer or a thought, one to one, within a turn.

import type { Family } from '../entry.js';

interface Copy<Message> {
  message: Message;
  family: Family;
  id?: string;
}

export class Twins<Message extends { text: string }> {
  private readonly byId = new Map<string, Copy<Message>>();
  private readonly unpaired = new Map<string, Copy<Message>[]>();
  private newest?: Copy<Message>;

  /** The message that this one repeats, if any. Otherwise it is new, and waits for a twin of its own. */
  pair(message: Message, family: Family, id?: string): Message | undefined {
    const twin = this.findTwin(message, family, id);
    if (twin) {
      this.withdraw(twin);
      // The event is what the user saw, and one written again has more.
      if (family === 'event') twin.message.text = message.text;
      return twin.message;
    }
    this.newest = { message, family, id };
    if (id) this.byId.set(id, this.newest);
    const key = keyOf(family, message);
    const queue = this.unpaired.get(key) ?? [];
    this.unpaired.set(key, queue);
    queue.push(this.newest);
    return undefined;
  }

  /** The newest message, if only the model saw it. */
  get unseen(): Message | undefined {
    return this.newest?.family === 'model' ? this.newest.message : undefined;
  }

  /** After a damaged line or a call, the next message is no longer a twin by position. */
  interrupt(): void {
    this.newest = undefined;
  }

  reset(): void {
    this.byId.clear();
    this.unpaired.clear();
    this.interrupt();
  }

  private findTwin(message: Message, family: Family, id: string | undefined): Copy<Message> | undefined {
    const known = id ? this.byId.get(id) : undefined;
    // Only events are ever written again.
    if (known && (known.family !== family || family === 'event')) return known;
    const equal = this.unpaired.get(keyOf(family === 'event' ? 'model' : 'event', message))?.[0];
    const follows = family === 'model' && this.newest?.family === 'event' && !(id && this.newest.id);
    return equal ?? (follows ? this.newest : undefined);
  }

  private withdraw(copy: Copy<Message>): void {
    const queue = this.unpaired.get(keyOf(copy.family, copy.message)) ?? [];
    if (queue.includes(copy)) queue.splice(queue.indexOf(copy), 1);
    if (copy === this.newest) this.interrupt();
  }
}

const keyOf = (family: Family, { text }: { text: string }): string => `${family} ${text.trim()}`;
