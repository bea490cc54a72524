import { storyOf } from '../../src/pipeline/publish.js';
import { turn } from './rollouts.js';
import { unredacted } from './steps.js';

export const told = async (turns, options?) => storyOf(await unredacted(turns, {}, options));

/** The story of a thread that has these steps in its one turn. */
export const toldOf = (...steps) => told([turn('Go', ...steps)]);

export const stepsOf = ({ turns }) => turns.flatMap(({ blocks }) => blocks.flatMap(({ steps = [] }) => steps));
