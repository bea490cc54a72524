// What selection makes of a text: it stays, to be masked, or it is removed.

import type { Scanned } from '../detect/span.js';
import { readMarker, strippedMarker } from '../model/markers.js';

/** It holds nothing of the text that it stands for. */
export class Removed {
  /** `noun` says what stood here. A read keeps its size, which says how much the agent saw. */
  constructor(
    private readonly noun: string,
    private readonly bytes?: number,
  ) {}

  get marker(): string {
    return this.bytes === undefined ? strippedMarker(this.noun) : readMarker(this.bytes);
  }
}

export type Kept = Scanned | Removed;

export const isRemoved = (value: Kept): value is Removed => value instanceof Removed;
