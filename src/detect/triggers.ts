// Finds every detector's trigger words in one pass (Aho-Corasick), however many there are.

import type { CodeRow, Scan } from './detector.js';
import { CODES, type Seek, seekAll } from './text/codes.js';

/** Stands in a trigger for any digit. */
export const ANY_DIGIT = '\0';

interface Hit {
  detector: number;
  length: number;
  /** All digits share a column, so a trigger that names particular ones is compared once more. */
  exact?: string;
}

interface Trie {
  /** For each state's row and each column, the next state, or 0. */
  children: Uint16Array;
  /** For each state, the columns that have a child. */
  columnsOf: number[][];
}

/** The engine compiles a closure's constant arrays into its loop, which is a third faster than reading fields. */
function seeker(columnTable: Uint8Array, jumpTable: Int32Array, place: { row: number }): Seek {
  const [codes, columns, jumps] = [CODES, columnTable, jumpTable];
  return (from, length) => {
    let at = from;
    let { row } = place;
    for (; at < length; at++) {
      row = jumps[row + (columns[codes[at] as number] as number)] as number;
      if (row < 0) break;
    }
    place.row = Math.abs(row);
    return at;
  };
}

export class Triggers {
  /** Upper and lower case share a column; characters in no trigger share column 0. */
  private readonly columns = new Uint8Array(0x10000);
  private readonly width: number;
  /** For each state's row and each column, where the next state's row begins. Negative if a trigger ends there. */
  private readonly jumps: Int32Array;
  private readonly hits: (Hit[] | undefined)[] = [];
  private readonly place = { row: 0 };
  private readonly seek: Seek;
  private readonly doneUpTo: Int32Array;

  constructor(private readonly detectors: Pick<CodeRow, 'triggers' | 'at'>[]) {
    const letters = detectors.flatMap(({ triggers }) => triggers).join('');
    const alphabet = [...new Set(ANY_DIGIT + letters.replace(/\d/g, ''))];
    for (const [index, letter] of alphabet.entries()) {
      this.columns[letter.charCodeAt(0)] = index + 1;
      this.columns[letter.toUpperCase().charCodeAt(0)] = index + 1;
    }
    this.columns.fill(1, 48, 58).fill(0, 0, 1);
    this.width = alphabet.length + 1;
    const trie = this.buildTrie(letters.length + 1);
    this.jumps = new Int32Array(trie.columnsOf.length * this.width);
    this.linkFailures(trie);
    this.doneUpTo = new Int32Array(detectors.length);
    this.seek = seeker(this.columns, this.jumps, this.place);
  }

  run(scan: Scan): void {
    const doneUpTo = this.doneUpTo.fill(0);
    this.place.row = 0;
    seekAll(scan.text, this.seek, (at) => this.call(scan, at + 1, doneUpTo));
  }

  private call(scan: Scan, triggerEnd: number, doneUpTo: Int32Array): void {
    for (const { detector, length, exact } of this.hits[this.place.row / this.width] ?? []) {
      const start = triggerEnd - length;
      if (start < (doneUpTo[detector] ?? 0)) continue;
      if (exact && scan.text.slice(start, triggerEnd).toLowerCase() !== exact) continue;
      const end = this.detectors[detector]?.at(scan, start);
      if (end !== undefined) doneUpTo[detector] = end;
    }
  }

  /** This runs cold in every export, where iterators and maps cost several times what plain loops do. */
  private buildTrie(mostStates: number): Trie {
    const { width } = this;
    const trie: Trie = { children: new Uint16Array(mostStates * width), columnsOf: [[]] };
    for (const [detector, { triggers }] of this.detectors.entries()) {
      for (const trigger of triggers) {
        let state = 0;
        for (let at = 0; at < trigger.length; at++) {
          const column = trigger[at] === ANY_DIGIT ? 1 : (this.columns[trigger.charCodeAt(at)] ?? 0);
          const edge = state * width + column;
          if (trie.children[edge] === 0) {
            trie.columnsOf[state]?.push(column);
            trie.children[edge] = trie.columnsOf.push([]) - 1;
          }
          state = trie.children[edge] as number;
        }
        const exact = /\d/.test(trigger) ? trigger : undefined;
        this.hits[state] = [...(this.hits[state] ?? []), { detector, length: trigger.length, exact }];
      }
    }
    return trie;
  }

  /** A state goes on as its longest proper suffix would, except to its own children. */
  private linkFailures({ children, columnsOf }: Trie): void {
    const { jumps, width, hits } = this;
    const queue = [{ state: 0, suffix: 0 }];
    for (const { state, suffix } of queue) {
      jumps.copyWithin(state * width, suffix * width, (suffix + 1) * width);
      for (const column of columnsOf[state] ?? []) {
        const child = children[state * width + column] as number;
        const shorter = Math.abs(jumps[state * width + column] ?? 0) / width;
        if (hits[shorter]) hits[child] = [...(hits[child] ?? []), ...hits[shorter]];
        queue.push({ state: child, suffix: shorter });
        jumps[state * width + column] = child * (hits[child] ? -width : width);
      }
    }
  }
}
