// Tools besides plain commands and patches.

import { script, shell, waitScript } from '../model/commands.js';
import { answer, think } from '../model/messages.js';
import { findTools, invoke, mcp, viewImage, web } from '../model/tools.js';
import type { Recording } from '../recording.js';
import { BRANCH, REPO, SCREENSHOT } from '../world/places.js';
import type { OpenOptions } from '../writers/writer.js';
import { ask, inCodeMode, inLegacyHistory, type Scenarios } from './scenario.js';

async function mcpLookup(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  await thread.turn('How many MUG-01 do we have, and when is the next delivery?', [
    [findTools('inventory stock supplier delivery')],
    [mcp('lookup_stock', { sku: 'MUG-01' }, { prints: '37 units in warehouse Osaka-2' })],
    [mcp('supplier_eta', { sku: 'MUG-01' }, { fails: 'supplier feed is offline' })],
    [answer('There are 37 in Osaka-2. The supplier feed is offline, so I have no delivery date.')],
  ]);
}

async function images(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  await ask(
    thread,
    'What is wrong in this screenshot?',
    'The green pay button sticks out past the right edge of the card.',
    { image: SCREENSHOT },
  );
  await thread.turn('Does the copy in docs/ show the same thing?', [
    [viewImage(`${REPO}/docs/checkout.png`)],
    [answer('Yes, the button overflows there too.')],
  ]);
}

export const TOOL_SCENARIOS: Scenarios = {
  mcp: { run: mcpLookup },
  'mcp-code-mode': inCodeMode(mcpLookup),
  'mcp-legacy': inLegacyHistory(mcpLookup),
  web: {
    since: 36,
    async run(recording, name) {
      const url = 'https://tax.example/rounding';
      const query = 'sales tax rounding per line or per invoice';
      await (await recording.start(name)).turn('Look up whether tax is rounded per line or per invoice.', [
        [
          think('**Searching for guidance**\n\nThe rule probably depends on the country.'),
          web({ type: 'search', query, queries: [query, 'invoice rounding rules'] }),
          ...(recording.since(80)
            ? [web({ type: 'open_page', url }), web({ type: 'find_in_page', url, pattern: 'per invoice' })]
            : []),
          answer(`[This guide](${url}) allows either, as long as you are consistent.`),
        ],
      ]);
    },
  },
  images: { run: images },
  'images-code-mode': inCodeMode(images),
  'images-legacy': inLegacyHistory(images),
  'code-mode-scripts': inCodeMode(async (recording, name, options) => {
    await (await recording.start(name, options)).turn('What is 15% off $44.85? Compute it.', [
      [script('text(prices.length);', { fails: 'prices is not defined' })],
      [
        // biome-ignore lint/suspicious/noTemplateCurlyInString: the template is part of the script that Codex runs
        script('notify("working it out");\ntext(`cents due: ${4485 - Math.round(4485 * 0.15)}`);', {
          prints: 'cents due: 3812',
        }),
      ],
      [shell('sleep 2; echo "double-checked: $((4485 - 673))"', { yieldAfterMs: 500 })],
      [waitScript({ prints: 'double-checked: 3812' })],
      [answer('$38.12.')],
    ]);
  }),
  'async-messages': {
    since: 177,
    async run(recording, name) {
      const thread = await recording.start(name, { model: recording.codex.codeModel });
      const [update, question] = ['The export is half done.', 'Which format should the export use?'];
      await thread.turn('Export the order list.', [
        [invoke('send_message_to_user_async', 'message', { message: update }, update)],
        [
          invoke(
            'request_user_input_async',
            'question',
            { questions: [{ title: question, options: ['CSV', 'JSON'] }] },
            question,
          ),
        ],
        [invoke('sleep', 'sleep', { duration_ms: 300 })],
        [answer('I went with CSV while waiting for your choice.')],
      ]);
    },
  },
  'plan-mode': {
    since: 118,
    async run(recording, name) {
      const thread = await recording.start(name);
      const question = 'Should coupons stack?';
      const options = [
        { label: 'One per order', description: 'The simplest rule.' },
        { label: 'Stack them', description: 'Apply them in order.' },
      ];
      await thread.turn(
        'Plan support for fixed-amount coupons.',
        [
          [
            invoke(
              'request_user_input',
              'question',
              { questions: [{ id: 'stacking', header: 'Stacking', question, options }] },
              question,
            ),
          ],
          [
            answer(
              'Here is the plan.\n\n<proposed_plan>\n# Fixed-amount coupons\n\n1. Add `amount` to the coupon.\n2. Cap the discount at the subtotal.\n</proposed_plan>',
            ),
          ],
        ],
        {
          params: {
            collaborationMode: {
              mode: 'plan',
              settings: { model: recording.codex.model, reasoning_effort: 'medium', developer_instructions: null },
            },
          },
        },
      );
    },
  },
  'user-shell': {
    since: 118,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'I will check the branch myself.', 'Go ahead.');
      await thread.userShell('git branch --show-current', BRANCH);
      await ask(thread, 'Is that the right branch?', 'Yes, that is the one.');
    },
  },
};
