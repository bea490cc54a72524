// Hangs each sub-agent under the call that spawned it, and each reviewer under its review.

import { ThreadreelError } from '../../../common/errors.js';
import { plural } from '../../../common/wording.js';
import type { Review, Thread } from '../../../model/thread.js';
import { callsOf } from '../../../model/traverse.js';
import { assignKeys } from '../../keys.js';
import { timeOfId } from '../ids.js';
import type { Directory, ThreadRef } from './directory.js';
import { type Merged, type MergeOptions, mergeThread } from './thread.js';

/** Sub-agents of sub-agents. */
const DEEPEST_AGENT = 16;

/** A reviewer starts at once. Clocks that round to seconds can put it just before its review. */
const REVIEWER_WINDOW_MS = [-1500, 30_000] as const;

/** Up to 0.130 a reviewer does not name its parent, so it is found by when and where it began. */
function findReviewer(
  { at }: Review<string>,
  { thread }: Thread<string>,
  directory: Directory,
  taken: Set<string>,
): ThreadRef | undefined {
  const delay = ({ id }: ThreadRef): number => (timeOfId(id) ?? 0) - (at ?? Number.NaN);
  return [...directory.threads.values()]
    .filter((ref) => delay(ref) >= REVIEWER_WINDOW_MS[0] && delay(ref) <= REVIEWER_WINDOW_MS[1] && !taken.has(ref.id))
    .sort((a, b) => Math.abs(delay(a)) - Math.abs(delay(b)))
    .find((ref) => {
      const facts = directory.header(ref) ?? ref.row;
      return (
        facts?.role === 'reviewer' &&
        (facts.parentId ? [thread.id, thread.forkedFromId].includes(facts.parentId) : facts.cwd === thread.cwd)
      );
    });
}

export function mergeFamily(
  ref: ThreadRef,
  directory: Directory,
  options: MergeOptions,
  taken = new Set<string>(),
  depth = 0,
): Merged {
  taken.add(ref.id);
  const merged = mergeThread(ref, directory, options);
  const { thread, transcript } = merged;
  assignKeys(transcript.turns.drafts.filter(({ turn }) => turn.number > 0));

  const lostIds: string[] = [];

  function load(child: ThreadRef | undefined): Thread<string> | undefined {
    if (!child || taken.has(child.id) || depth >= DEEPEST_AGENT) return undefined;
    try {
      const family = mergeFamily(child, directory, options, taken, depth + 1);
      lostIds.push(...(family.lostIds ?? []));
      return family.thread;
    } catch (error) {
      if (error instanceof ThreadreelError) return undefined;
      throw error;
    }
  }

  let missing = 0;
  for (const call of transcript.calls.agents.size ? callsOf(thread.turns) : []) {
    const agentId = transcript.calls.agents.get(call);
    call.thread = load(directory.threads.get(agentId ?? ''));
    if (!agentId || call.thread) continue;
    missing++;
    lostIds.push(agentId);
  }
  for (const review of transcript.reviews) {
    review.thread = load(findReviewer(review, thread, directory, taken));
    if (review.thread?.turns.length) review.calls = undefined;
  }
  if (missing)
    thread.notes.push({
      code: 'missing-child',
      message: `The work of ${plural(missing, 'sub-agent')} was not found, or could not be read.`,
    });
  return { ...merged, lostIds };
}
