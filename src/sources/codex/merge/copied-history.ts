// A legacy fork, and a sub-agent that was given context, begin with an unmarked copy of the parent's history.

import { firstPrompt } from '../../../model/traverse.js';
import type { Header } from '../entry.js';
import { timeOfId } from '../ids.js';
import type { Draft } from './turns.js';

/** A copy is written in one burst, without the pause that sending a prompt takes. */
const BURST_PAUSE_MS = 20;
/** With the parent to compare against, only a pause that no slow disk explains counts. */
const HUMAN_PAUSE_MS = 1000;

export interface CopyEvidence {
  threadId: string;
  header?: Header;
  /** The prompts that the parent had when the copy was made. Undefined when its file is gone. */
  parentPrompts(): string[] | undefined;
}

/** Marks the copied turns as inherited. False when only their timing could tell. */
export function markCopiedTurns(drafts: Draft[], { threadId, header, parentPrompts }: CopyEvidence): boolean {
  const lastOrdinal = drafts.at(-1)?.ordinal ?? 0;
  // Migration sets this ordinal to the end of the file, which would hide the child's own work.
  const firstOwn =
    header?.firstOwnOrdinal !== undefined && header.firstOwnOrdinal <= lastOrdinal ? header.firstOwnOrdinal : undefined;
  let prompts: string[] | undefined | null = null;
  let matched = 0;
  let certain = true;

  function isCopy({ id, ordinal, turn, pauseMs }: Draft): boolean {
    if (id && timeOfId(id) && timeOfId(threadId)) return id < threadId;
    if (firstOwn !== undefined && ordinal !== undefined) return ordinal < firstOwn;
    if (prompts === null) prompts = parentPrompts();
    const prompt = firstPrompt([turn]);
    certain &&= prompts !== undefined;
    if (!prompts) return pauseMs <= BURST_PAUSE_MS;
    if (pauseMs > HUMAN_PAUSE_MS) return false;
    const found = prompt === undefined ? matched : prompts.indexOf(prompt, matched) + 1;
    matched = Math.max(matched, found);
    return prompt === undefined || found > 0;
  }

  for (const draft of drafts) {
    if (!isCopy(draft)) break;
    draft.inherited = true;
  }
  return certain;
}
