// A voice session stores what was said, and its hand-offs to the agent repeat it. Each utterance shows once.

import type { EntryOf } from '../entry.js';

/** A hand-off repeats only what was said since the one before it. */
const REMEMBERED_LETTERS = 100_000;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export class Speech {
  private readonly stored = { user: '', assistant: '' };
  private readonly handedOver = new Set<string>();

  isNew({ byUser, text, handedOver }: EntryOf<'speech'>): boolean {
    const [role, letters] = [byUser ? 'user' : 'assistant', lettersOf(text)] as const;
    if (!handedOver) {
      this.stored[role] = (this.stored[role] + letters).slice(-REMEMBERED_LETTERS);
      return !this.handedOver.delete(role + letters);
    }
    if (this.stored[role].includes(letters) || this.handedOver.has(role + letters)) return false;
    this.handedOver.add(role + letters);
    return true;
  }

  /** Words that only hand-offs hold can really be said again in the next turn. */
  endTurn(): void {
    this.handedOver.clear();
  }
}
