// Counts what could not be read, and says so.

import { LIMITS } from '../common/limits.js';
import { byteSize, plural, ranges } from '../common/wording.js';
import type { Note } from '../model/thread.js';

const LISTED_LINES = 20;
const LISTED_TYPES = 30;

class LineList {
  count = 0;
  private readonly lines: number[] = [];

  add(line: number): void {
    if (this.count++ < LISTED_LINES && line > 0) this.lines.push(line);
  }

  toString(): string {
    if (this.lines.length === 0) return '';
    const more = this.count > LISTED_LINES ? ' and more' : '';
    return ` (${this.count === 1 ? 'line' : 'lines'} ${ranges(this.lines)}${more})`;
  }
}

/** For one file. */
export class Damage {
  private isPointer = false;
  private readonly damaged = new LineList();
  private readonly oversized = new LineList();
  private readonly unknown = new Map<string, LineList>();

  addDamaged(line: number, cause?: 'lfs' | 'oversized'): void {
    if (cause === 'lfs') this.isPointer = true;
    else (cause === 'oversized' ? this.oversized : this.damaged).add(line);
  }

  addUnknown(line: number, name: string): void {
    const key = this.unknown.has(name) || this.unknown.size < LISTED_TYPES ? name : 'other types';
    const lines = this.unknown.get(key) ?? new LineList();
    this.unknown.set(key, lines);
    lines.add(line);
  }

  notes(where: string): Note<string>[] {
    const { damaged, oversized, unknown } = this;
    const notes: Note<string>[] = [];
    if (this.isPointer)
      notes.push({
        code: 'missing-rollout',
        message: `A Git LFS pointer stands in place of ${where}. Run "git lfs pull" in the clone to fetch it.`,
      });
    if (damaged.count)
      notes.push({
        code: 'damaged-lines',
        message: `${plural(damaged.count, 'damaged line')} in ${where} could not be read in full${damaged}.`,
      });
    if (oversized.count) {
      const message =
        `${plural(oversized.count, 'line')} in ${where} passed the limit of ${byteSize(LIMITS.lineBytes)}, ` +
        `and could not be read${oversized}.`;
      notes.push({ code: 'oversized-lines', message });
    }
    if (unknown.size) {
      const types = [...unknown].map(([name, lines]) => `${lines.count} × ${name}${lines}`);
      notes.push({
        code: 'unknown-records',
        message: `Records of unknown types in ${where} were left out: ${types.join('; ')}.`,
      });
    }
    return notes;
  }
}
