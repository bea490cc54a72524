// Threads that Codex starts by itself: sub-agents and reviewers.

import { closeAgent, spawnAgent, waitAgent } from '../model/agents.js';
import { shell } from '../model/commands.js';
import { answer, say } from '../model/messages.js';
import { findTools } from '../model/tools.js';
import type { Recording } from '../recording.js';
import { REPO } from '../world/places.js';
import type { OpenOptions } from '../writers/writer.js';
import { ask, inCodeMode, type Scenarios } from './scenario.js';

async function subAgents(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  const prompt = 'Use two sub-agents: one to count the tests, one to look for TODO comments.';
  const [count, todos] = [
    'Count the test files and report the number.',
    'Search src for TODO comments and report them.',
  ];
  const counter = thread.expectChild(`${name}-child`, [
    [shell('echo "test files: $(ls test | wc -l)"', { prints: 'test files: 1' })],
    [answer('There is 1 test file.')],
  ]);
  const finder = thread.expectChild(
    `${name}-child-with-history`,
    [[shell('grep -rn TODO src', { exit: 1 })], [answer('There are no TODO comments in src.')]],
    [prompt],
  );
  await thread.turn(prompt, [
    [findTools('spawn wait close agent')],
    [say('I’ll start with the test count.'), spawnAgent(counter, 'count_tests', count)],
    [waitAgent()],
    [closeAgent()],
    [spawnAgent(finder, 'find_todos', todos)],
    [waitAgent()],
    [closeAgent()],
    [answer('Both agents are back: 1 test file, and no TODO comments.')],
  ]);
}

export const AGENT_SCENARIOS: Scenarios = {
  subagents: { since: 118, run: subAgents },
  'subagents-v2': inCodeMode(subAgents),
  review: {
    since: 80,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'I am about to ship the cart code.', 'A review first would be wise.');
      const instructions = 'Review the rounding in src/cart.js';
      const verdict = JSON.stringify({
        findings: [
          {
            title: '[P1] Round the discount once',
            body: 'Rounding each line lets checkout differ from the invoice by a cent.',
            confidence_score: 0.9,
            priority: 1,
            code_location: { absolute_file_path: `${REPO}/src/cart.js`, line_range: { start: 10, end: 12 } },
          },
        ],
        overall_correctness: 'patch is incorrect',
        overall_explanation: 'Checkout and the invoice can disagree.',
        overall_confidence_score: 0.85,
      });
      const reviewer = thread.expectChild(`${name}-child`, [
        [shell('sed -n 7,14p src/cart.js', { prints: 'roundCents' })],
        [answer(verdict)],
      ]);
      reviewer.ledger.note({ type: 'prompt', text: instructions });
      await thread.review(instructions);
      await ask(thread, 'Is that finding serious?', 'Yes, fix it before you ship.');
    },
  },
};
