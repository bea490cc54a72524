import { expect, test } from 'vitest';
import { loadThread } from '../../dist/index.js';
import { storyOf } from '../../src/pipeline/publish.js';
import { event, home, ID, idOf, reply, rollout, tool, turn } from '../support/rollouts.js';
import { rolledBack } from '../support/steps.js';
import { stepsOf, told } from '../support/story.js';

const LOG = ['09:10:07 INFO paid', '09:12:07 INFO paid', '09:14:07 WARN lost'].map((line) => `2026-01-01 ${line}`);
const TRACE = 'TypeError: no rows\n    at total (cart.js:3:9)\n    at main (index.js:8:1)';
const DATA = JSON.stringify({ rows: Array.from({ length: 60 }, (_, index) => index) });
const ASK = 'Why is the total wrong?';

test.each([
  ['after a log', `${LOG.join('\n')}\n${ASK}`, ASK],
  ['after a stack trace', `${TRACE}\n\n${ASK}`, ASK],
  ['after a line of data', `${DATA}\n${ASK}`, ASK],
  ['after a fence', `\`\`\`js\nconst total = 1\n\`\`\`\n${ASK}`, ASK],
  ['around a fence that is glued to it', 'I ran```total()```and got nothing', 'I ran … and got nothing'],
  ['around two pastes', `I get\n${TRACE}\n\`\`\`\ntotal()\n\`\`\`\nWhy?`, 'I get … Why?'],
  ['after front matter', `---\ndescription: Debug\nmodel: large\n---\n${ASK}`, ASK],
  ['in a template’s fence', `# Plan\n\n## User Input\n\n\`\`\`text\n${ASK}\n\`\`\`\n\nFollow the steps.`, ASK],
  ['in a template’s element', `You are a careful engineer.\n<user_request>${ASK}</user_request>`, ASK],
  ['in a program’s JSON', '{"role": "coder", "user_prompt": "Rename \\"total\\""}', 'Rename "total"'],
  ['after a huge log', `${`${LOG.join('\n')}\n`.repeat(500)}${ASK}`, ASK],
  ['that is all paste', '```\ntotal()\n```', 'total()'],
  ['with a single line of a log', `${LOG[0]} is odd`, `${LOG[0]} is odd`],
])('"Asked" and the outline show a request %s', async (_, prompt, request) => {
  const { overview, turns } = await told([turn(prompt)]);
  expect([overview.asked.text, turns[0].headline]).toEqual([request, request]);
});

test('the title is the request, and the prompt itself stays whole', async () => {
  const prompt = `${TRACE}\n\n${ASK}`;
  const { replay } = await told([turn(prompt)]);
  expect(replay.thread.title).toBe(ASK);
  expect(replay.turns[0].items).toMatchObject([{ text: prompt }]);
});

test('a slot that was never filled is no request', async () => {
  const { overview } = await told([turn('Review the cart.\n<arguments>$ARGUMENTS</arguments>')]);
  expect(overview.asked.text).toMatch(/^Review the cart/);
});

test('a goal is a request', async () => {
  const goal = event('thread_goal_updated', { goal: { objective: 'Make the cart fast', status: 'active' } });
  const story = await told([[event('task_started'), goal, reply('On it.'), event('task_complete')]]);
  expect(story).toMatchObject({
    replay: { thread: { title: 'Make the cart fast' } },
    overview: { asked: { text: 'Make the cart fast' } },
    turns: [{ headline: 'Make the cart fast', blocks: [{ name: 'Goal · active' }, { type: 'answer' }] }],
  });
});

test('an undone turn that is shown has a label, and is not what was asked', async () => {
  const story = await told([turn('Oops'), rolledBack(), turn(ASK)], { include: ['undone'] });
  expect(story.overview.asked).toMatchObject({ turn: 2, text: ASK });
  expect(story.turns.map(({ name }) => name)).toEqual(['Turn 1 · undone', 'Turn 2']);
  expect(story.figures.turns).toBe('2 turns');
});

test.each([
  ['its task stands once', 'Count the orders', ['Now the refunds']],
  ['a first prompt in other words stays', 'Count them all', ['Count them all', 'Now the refunds']],
])('in a sub-agent, %s', async (_, first, prompts) => {
  const spawned = tool('spawn_agent', { message: 'Count the orders' }, JSON.stringify({ agent_id: idOf(2) }));
  const source = { subagent: { thread_spawn: { parent_thread_id: ID } } };
  const codexHome = home({
    [ID]: rollout([turn('Go', spawned)]),
    [idOf(2)]: rollout([turn(first, reply('Twelve.')), turn('Now the refunds')], { id: idOf(2), source }),
  });
  const [{ subject, child }] = stepsOf(storyOf(await loadThread(ID, { codexHome })));
  const blocks = child.turns.flatMap((each) => each.blocks).filter(({ type }) => type === 'prompt');
  expect(subject).toBe('Count the orders');
  expect(blocks.map(({ item }) => item.text)).toEqual(prompts);
});
