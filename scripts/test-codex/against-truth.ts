// Compares what threadreel read from the files with what the script made happen.

import type { Item, TurnOrigin, TurnStatus } from '../../src/model/thread.js';
import type { ThreadTruth } from '../recorder/truth.js';
import { subAgentsOf } from './calls.js';
import { differences } from './difference.js';
import type { Export, Row } from './threadreel.js';
import { compareCalls } from './truth-calls.js';

function itemsOf({ turns }: Export, origin: TurnOrigin = 'own'): Item<string>[] {
  return turns.filter((turn) => turn.origin === origin).flatMap(({ items }) => items);
}

function ofKind<Kind extends Item<string>['kind']>(kind: Kind, items: Item<string>[]) {
  return items.filter((item): item is Item<string> & { kind: Kind } => item.kind === kind);
}

const textsOf = (items: { text: string }[]): string[] => items.map(({ text }) => text);

/** A long title may be cut to a start that ends in an ellipsis. */
function compareTitle({ title }: ThreadTruth, actual: string): string[] {
  const isCut = actual.length > 20 && actual.endsWith('…') && title?.startsWith(actual.slice(0, -1));
  return title === null || isCut ? [] : differences(title, actual, 'title');
}

export function compareWithTruth(exported: Export, truth: ThreadTruth, all: ThreadTruth[], legacy: boolean): string[] {
  const { thread, turns, usage, notes } = exported;
  const { cached_input: cachedInput, reasoning_output: reasoningOutput, ...tokens } = truth.tokens;
  const items = itemsOf(exported);
  const turnsThat = (status: TurnStatus): number =>
    turns.filter((turn) => turn.origin === 'own' && turn.status === status).length;
  const expected = {
    status: 'complete',
    archived: truth.archived,
    parentId: truth.parent_id,
    // A sub-agent that took over its parent's history is shown as a child, and not as a fork.
    forkedFromId: truth.parent_id ? null : truth.forked_from_id,
    inheritedPrompts: truth.parent_id ? [] : truth.inherited_prompts,
    models: truth.models,
    prompts: truth.user_prompts,
    replies: truth.assistant_messages.map(({ phase, text }) => ({
      phase: phase === 'final_answer' ? 'final' : phase,
      text,
    })),
    reasoning: truth.reasoning_summaries.join('\n\n'),
    images: truth.user_images,
    compactions: truth.compactions,
    interruptedTurns: truth.aborted_turns,
    failedTurns: truth.failed_turns,
    subAgents: all.filter((each) => each.parent_id === truth.id).map(({ id }) => id),
    usage: { ...tokens, cachedInput, reasoningOutput },
    notes: [],
  };
  const actual: Record<keyof typeof expected, unknown> = {
    status: thread.status,
    archived: thread.archived,
    parentId: thread.parentId ?? null,
    forkedFromId: thread.forkedFromId ?? null,
    models: thread.models,
    inheritedPrompts: textsOf(ofKind('prompt', itemsOf(exported, 'inherited'))),
    prompts: textsOf(ofKind('prompt', items)),
    replies: ofKind('reply', items).map(({ phase, text }) => ({ phase, text })),
    reasoning: textsOf(ofKind('reasoning', items)).join('\n\n'),
    images: ofKind('prompt', items).flatMap(({ images = [] }) => images).length,
    compactions: ofKind('compaction', items).length,
    interruptedTurns: turnsThat('interrupted'),
    failedTurns: turnsThat('failed'),
    subAgents: subAgentsOf(exported).map((child) => child.thread.id),
    usage,
    notes,
  };
  return [
    ...compareTitle(truth, thread.title),
    ...differences(expected, actual),
    ...compareCalls(truth.tool_calls, items, legacy),
  ];
}

export function compareListingWithTruth(rows: Row[], threads: ThreadTruth[]): string[] {
  const problems = threads.flatMap((truth) => {
    const row = rows.find(({ id }) => id === truth.id);
    return (row ? compareTitle(truth, row.title) : ['not listed']).map((problem) => `${truth.scenario}: ${problem}`);
  });
  return [...differences(threads.length, rows.length, 'threads'), ...problems];
}
