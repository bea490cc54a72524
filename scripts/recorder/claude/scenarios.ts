// What the user asks, and what the scripted model answers.

import type { Outcome } from '../truth.js';
import { REPO } from '../world/places.js';
import { TEST_COMMAND } from '../world/shop.js';

export interface Use {
  name: string;
  input: Record<string, unknown>;
  outcome: Outcome;
  exitCode?: number;
  outputIncludes?: string;
  /** The work of the sub-agent that it starts. */
  child?: Turn;
}

/** One response. With `error`, the request is refused. */
export interface Step {
  thinking?: string;
  text?: string;
  uses?: Use[];
  error?: string;
}

export interface Turn {
  prompt: string;
  steps: Step[];
}

export interface Scenario {
  name: string;
  /** Each after the first resumes the thread. */
  turns: Turn[];
  /** The scenario whose thread it forks. */
  forks?: string;
}

const CART = `${REPO}/src/cart.js`;

const bash = (command: string, outputIncludes: string, exitCode = 0): Use => ({
  name: 'Bash',
  input: { command },
  outcome: exitCode ? 'failed' : 'ok',
  exitCode,
  outputIncludes,
});

const use = (name: string, input: Use['input'], outputIncludes?: string): Use => ({
  name,
  input,
  outcome: 'ok',
  outputIncludes,
});

const ROUNDING_TEST = `import { total } from '../src/cart.js';

export default [['rounds once', total([{ price: 105, qty: 1 }, { price: 105, qty: 1 }], { percent: 10 }), 189]];
`;

const BUGFIX: Turn = {
  prompt: 'Orders with a coupon are a cent short. Find out why, and fix it.',
  steps: [
    {
      thinking: 'A cent suggests rounding.',
      text: 'I will look at the cart first.',
      uses: [
        use('Read', { file_path: CART }, 'export function discount'),
        use('Grep', { pattern: 'roundCents', path: 'src', output_mode: 'content' }, 'legacy-rounding.js'),
      ],
    },
    { uses: [use('Write', { file_path: `${REPO}/test/rounding.test.js`, content: ROUNDING_TEST })] },
    { uses: [bash(TEST_COMMAND, '2 passed, 1 failed', 1)] },
    {
      thinking: 'Each line is rounded by itself.',
      uses: [
        use('Edit', {
          file_path: CART,
          old_string: '    cents += roundCents((line.price * line.qty * coupon.percent) / 100);\n  }\n  return cents;',
          new_string: '    cents += (line.price * line.qty * coupon.percent) / 100;\n  }\n  return roundCents(cents);',
        }),
      ],
    },
    { uses: [bash(TEST_COMMAND, '3 passed, 0 failed')] },
    { text: 'The discount was rounded for each line. It is now rounded once.' },
  ],
};

const SEARCH: Turn = {
  prompt: 'List the callers of subtotal.',
  steps: [{ uses: [bash('grep -rl subtotal src', 'src/invoice.js')] }, { text: 'The cart and the invoice call it.' }],
};

const DELEGATE: Use = {
  ...use(
    'Agent',
    { description: 'Find callers', prompt: SEARCH.prompt, subagent_type: 'general-purpose', run_in_background: false },
    'The cart and the invoice call it.',
  ),
  child: SEARCH,
};

/** It outlasts the answer, so that its report comes as a notification. */
const SLOW_SEARCH: Turn = {
  prompt: 'List the callers of dollars.',
  steps: [
    { uses: [bash('node -e "setTimeout(console.log, 1500, 42)"', '42')] },
    { text: 'Only the quote tool calls it.' },
  ],
};

const IN_BACKGROUND: Turn = {
  prompt: 'Look into the formatter meanwhile.',
  steps: [
    {
      uses: [
        {
          ...use('Agent', { description: 'Find callers', prompt: SLOW_SEARCH.prompt }, 'Only the quote tool calls it.'),
          child: SLOW_SEARCH,
        },
      ],
    },
    { text: 'An agent is on it.' },
    { text: 'One script uses the formatter.' },
  ],
};

const oneCall = (prompt: string, call: Use, text: string): Turn[] => [{ prompt, steps: [{ uses: [call] }, { text }] }];
const said = (prompt: string, text: string): Turn => ({ prompt, steps: [{ text }] });

export const SCENARIOS: Scenario[] = [
  { name: 'bugfix', turns: [BUGFIX] },
  {
    name: 'denial',
    turns: oneCall(
      'Delete the old rounding code.',
      { name: 'Bash', input: { command: 'rm src/legacy-rounding.js' }, outcome: 'denied' },
      'I was not allowed to delete it.',
    ),
  },
  {
    name: 'spill',
    turns: oneCall(
      'Audit the past orders.',
      bash('node scripts/audit.js', '900 orders checked, 128 undercharged'),
      '128 orders were undercharged.',
    ),
  },
  { name: 'sub-agent', turns: oneCall('Have an agent find what uses the sum.', DELEGATE, 'Two files use it.') },
  { name: 'background', turns: [IN_BACKGROUND] },
  {
    name: 'resume',
    turns: [said('How is money stored?', 'As whole cents.'), said('And percentages?', 'As whole numbers.')],
  },
  { name: 'fork', forks: 'resume', turns: [said('What if we stored decimals?', 'Sums would drift.')] },
  {
    name: 'api-error',
    turns: [{ prompt: 'Write the release notes.', steps: [{ error: 'The script refuses this.' }] }],
  },
  {
    name: 'variables',
    turns: oneCall(
      'Which variables does a command get?',
      bash('node -p "Object.keys(process.env).filter((name) => /^CLAUDE/.test(name)).sort().join()"', 'CLAUDE'),
      'Those are their names.',
    ),
  },
];
