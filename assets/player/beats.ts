// The document as a sequence of things that happen. Playback, keys, search and the timeline all count in these.

import { all, byId } from './dom.js';

export interface Beat {
  element: HTMLElement;
  turn: TurnPart;
  /** A step in a turn's work, which the Conversation view hides. */
  isStep: boolean;
}

export interface TurnPart {
  element: HTMLElement;
  number: string;
  first: number;
  last: number;
}

const STEPS = ':scope > .steps > *, :scope > .earlier > .steps > *';

export class Beats {
  readonly all: Beat[] = [];
  readonly turns: TurnPart[] = [];
  private readonly places = new Map<Element, number>();

  constructor() {
    for (const element of all('.turn', byId('thread'))) {
      const turn = { element, number: element.id.replace(/^.*-/, ''), first: this.all.length, last: 0 };
      this.places.set(element, turn.first);
      for (const block of element.children) {
        this.places.set(block, this.all.length);
        for (const part of block.matches('details.work') ? all(STEPS, block) : [block as HTMLElement]) {
          this.places.set(part, this.all.length);
          this.all.push({ element: part, turn, isStep: part !== block && part.classList.contains('step') });
        }
      }
      turn.last = this.all.length - 1;
      this.turns.push(turn);
    }
  }

  at(index: number): Beat {
    return this.all[Math.max(0, Math.min(this.all.length - 1, index))] as Beat;
  }

  /** The beat that holds an element, or that a turn starts with. */
  indexOf(inner: Element): number | undefined {
    for (let element: Element | null = inner; element; element = element.parentElement) {
      const index = this.places.get(element);
      if (index !== undefined) return index;
    }
    return undefined;
  }

  /** A few words for the timeline. */
  describe(index: number): string {
    const { element, turn } = this.at(index);
    const words =
      (element.querySelector(':scope > summary, :scope > .typed, :scope > .prose') ?? element).textContent ?? '';
    return `Turn ${turn.number}: ${words.slice(0, 200).replace(/\s+/g, ' ').trim().slice(0, 90)}`;
  }
}
