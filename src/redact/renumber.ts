import { ensured } from '../common/lists.js';
import type { Thread } from '../model/thread.js';
import { callsOf, familyOf } from '../model/traverse.js';

/** Numbers the files and aims that stay from 1, since a gap would tell how much was left out. */
export function renumber(thread: Thread<unknown>): void {
  const numbers = new Map<number, number>();
  const anew = (old: number): number => ensured(numbers, old, () => numbers.size + 1);
  for (const call of familyOf(thread).flatMap(({ turns }) => callsOf(turns))) {
    call.reads &&= call.reads.map(anew);
    call.aims &&= call.aims.map(anew);
    if (call.check) call.check.aims = call.check.aims.map(anew);
    for (const file of call.files ?? []) {
      file.id &&= anew(file.id);
      file.movedToId &&= anew(file.movedToId);
    }
  }
}
