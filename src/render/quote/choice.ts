// `--steps`: which steps of a turn a quote shows.

import { UsageError } from '../../common/errors.js';
import { ranges } from '../../common/wording.js';
import type { QuoteOptions } from '../../model/formats.js';
import type { Block, Step, Story, StoryTurn } from '../../model/story.js';

type Ranges = NonNullable<QuoteOptions['steps']>;

function numbersOf(step: Step): number[] {
  const ids = ['id' in step ? step.id : undefined, step.type === 'call' ? step.script?.id : undefined];
  return ids.flatMap((id) => (id ? Number(id.split('-')[2]) : []));
}

const innerOf = (step: Step): Step[] => ('steps' in step ? step.steps : []);
const allIn = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...allIn(innerOf(step))]);
const stepsOf = (block: Block): Step[] =>
  block.type === 'work' ? block.steps : block.type === 'exchange' ? [block.step] : [];

function chosenAmong(steps: Step[], wanted: Ranges): Step[] {
  const isWanted = (number: number): boolean => wanted.some(([from, to]) => number >= from && number <= to);
  return steps.flatMap((step) => (numbersOf(step).some(isWanted) ? step : chosenAmong(innerOf(step), wanted)));
}

/** The prompt and the answer stay. `others` counts the steps that go. */
export function withOnlySteps({ turns }: Story, wanted: Ranges): { turn: StoryTurn; others: number } {
  const [turn, second] = turns;
  if (!turn || second) throw new UsageError('--steps goes with one turn. Name it with --turns.');
  const blocks = turn.blocks.flatMap((block): Block | [] => {
    const steps = chosenAmong(stepsOf(block), wanted);
    if (stepsOf(block).length > 0 && steps.length === 0) return [];
    return block.type === 'work' ? { ...block, steps } : block;
  });
  const count = (some: Block[]): number => allIn(some.flatMap(stepsOf)).filter(({ type }) => type !== 'group').length;
  if (count(blocks) > 0) return { turn: { ...turn, blocks }, others: count(turn.blocks) - count(blocks) };
  const numbers = allIn(turn.blocks.flatMap(stepsOf)).flatMap(numbersOf);
  throw new UsageError(
    `--steps selects nothing. The steps of turn ${turn.turn.number} are: ` +
      `${ranges(numbers.sort((a, b) => a - b)) || 'none'}.`,
  );
}
