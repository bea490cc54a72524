import { AGENT_SCENARIOS } from './agents.js';
import { BUGFIX_SCENARIOS } from './bugfix.js';
import { FRONT_END_SCENARIOS } from './front-ends.js';
import { HISTORY_SCENARIOS } from './history.js';
import type { Scenarios } from './scenario.js';
import { TEXT_SCENARIOS } from './text.js';
import { TOOL_SCENARIOS } from './tools.js';
import { TURN_SCENARIOS } from './turns.js';

export const SCENARIOS: Scenarios = {
  ...TEXT_SCENARIOS,
  ...BUGFIX_SCENARIOS,
  ...TOOL_SCENARIOS,
  ...TURN_SCENARIOS,
  ...HISTORY_SCENARIOS,
  ...AGENT_SCENARIOS,
  ...FRONT_END_SCENARIOS,
};

export function pick(...names: string[]): Scenarios {
  return Object.fromEntries(
    names.map((name) => {
      const scenario = SCENARIOS[name];
      if (!scenario) throw new Error(`There is no scenario "${name}".`);
      return [name, scenario];
    }),
  );
}
