// What an export tells its author.

import { present, sum } from '../common/lists.js';
import { keyOf } from '../model/keys.js';
import type { CutTotal } from '../model/receipt.js';
import type { RedactionSummary } from '../model/replay.js';
import type { Figures } from '../model/story.js';
import type { ThreadStatus, Turn } from '../model/thread.js';
import type { Chosen } from '../policy/choices.js';
import { isChosen } from '../policy/policy.js';
import type { Suspect } from '../review/suspects/index.js';
import type { Proof } from './proof.js';
import type { Publication } from './publish.js';

export interface Receipt {
  /** For a pull request: its range, its size and its credit. */
  change?: string;
  bytes: number;
  status: ThreadStatus;
  figures: Figures;
  redaction: RedactionSummary;
  cut: CutTotal;
  packed: number;
  notes: string[];
  /** Those of the notes that are about the home, and so are the same for many threads. */
  storeNotes: string[];
  warning?: string;
  /** The user's rules that matched. */
  usedRules: string[];
  /** Of the rule file in the thread's project. */
  ruleWarnings: string[];
  /** Set when saved edits were applied. */
  edits?: { newTurns: number };
  suspects?: { found: Pick<Suspect, 'text' | 'why'>[]; threadId: string };
}

function editsApplied({ layers, thread, applied }: Chosen): Receipt['edits'] {
  if (layers.every(({ from }) => from === 'site' || from === 'range')) return undefined;
  const seen = layers.find(({ from }) => from === 'own')?.edits.seen;
  const isNew = (turn: Turn<string>): boolean => isChosen(turn, applied.policy) && !seen?.includes(keyOf(turn));
  return { newTurns: seen?.length ? thread.turns.filter(isNew).length : 0 };
}

/** Counting suspects takes a little time, and only a receipt of its own names them. */
export async function receiptOf(
  proof: Proof,
  { bytes, cut, packed, oversize }: Pick<Publication, 'bytes' | 'cut' | 'packed' | 'oversize'>,
  { figures, redaction, notes }: Pick<Receipt, 'figures' | 'redaction' | 'notes'>,
  countsSuspects = false,
): Promise<Receipt> {
  const { replay } = proof;
  const edited = present(proof.threads.map(editsApplied));
  return {
    bytes,
    status: replay.thread.status,
    figures,
    redaction,
    cut,
    packed,
    notes,
    storeNotes: replay.notes.filter(({ code }) => code === 'unreadable-store').map(({ message }) => message),
    warning: oversize,
    usedRules: [...proof.used],
    ruleWarnings: proof.first.applied.policy.warnings,
    edits: edited.length ? { newTurns: sum(edited.map(({ newTurns }) => newTurns)) } : undefined,
    suspects: countsSuspects ? { found: await proof.suspects(), threadId: proof.first.thread.thread.id } : undefined,
  };
}
