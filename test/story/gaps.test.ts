import { expect, test } from 'vitest';
import { turn } from '../support/rollouts.js';
import { told } from '../support/story.js';

const TURNS = ['One', 'Two', 'Three', 'Four'].map((prompt) => turn(prompt));

test.each([
  ['1-2', [undefined, undefined, 'Turns 3 to 4 are left out']],
  ['1,3', [undefined, 'Turn 2 is left out', 'Turn 4 is left out']],
  ['2,4', ['Turn 1 is left out', 'Turn 3 is left out', undefined]],
])('with the turns %s, the story says what is missing before each and at the end', async (turns, gaps) => {
  const story = await told(TURNS, { turns });
  expect([...story.turns.map(({ gap }) => gap), story.gapAtEnd]).toEqual(gaps);
});
