import { pick } from '../recorder/scenarios/index.js';
import { ask, type Scenarios } from '../recorder/scenarios/scenario.js';

/** A page of the API holds at most 100, so both the turns and their items run over several. */
const LONG_THREAD_TURNS = 105;

export const CHECKED_SCENARIOS: Scenarios = {
  ...pick(
    'bugfix',
    'bugfix-code-mode',
    'mcp',
    'web',
    'images',
    'compact-manual',
    'fork',
    'rollback',
    'archive',
    'subagents',
    'subagents-v2',
    'exec',
  ),
  long: {
    async run(recording, name) {
      const thread = await recording.start(name);
      thread.pace = 0;
      for (let order = 1; order <= LONG_THREAD_TURNS; order++)
        await ask(thread, `Has order ${order} shipped?`, `Yes, order ${order} has.`);
    },
  },
};
