// The showcase: three turns that find a bug, fix it and tidy up.

import { parallel, patch, shell, stdin } from '../model/commands.js';
import { answer, say, think } from '../model/messages.js';
import { plan } from '../model/tools.js';
import type { Recording } from '../recording.js';
import { TEST_COMMAND } from '../world/shop.js';
import type { OpenOptions } from '../writers/writer.js';
import { inCodeMode, inLegacyHistory, type Scenarios } from './scenario.js';

async function bugFix(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  thread.pace = name === 'bugfix' ? 700 : 80;
  // The earliest releases keep only the stderr of a failed command and only the start of a long output.
  const ifKept = (text: string): string | null => (recording.since(36) ? text : null);
  const steps = [
    'Trace how checkout and the invoice compute totals',
    'Reproduce order A-1042 in a test',
    'Fix the rounding',
    'Run the whole suite',
  ];
  await thread.turn(
    'Checkout is a cent short when a percent coupon is used. Order A-1042 was charged $40.35, but its invoice says $40.36. Can you find out why and fix it?',
    [
      [
        think(
          '**Locating the missing cent**\n\nA gap of exactly one cent suggests that two code paths round at different moments. I should compare checkout with the invoice before changing either.',
        ),
        say(
          'I’ll compare how checkout and the invoice each work out the discount, then reproduce the order in a test.',
        ),
        plan(steps, 0),
      ],
      [
        parallel(
          ['grep -rni "round" src', { prints: 'src/invoice.js:5' }],
          ['cat src/cart.js', { prints: 'export function discount' }],
          ['git log --oneline -5', { prints: 'Add cart totals and coupons' }],
        ),
      ],
      [
        think(
          '**Comparing the two paths**\n\n`discount()` rounds every line and adds the results. `invoiceTotal()` rounds once, on the subtotal.',
          '**Working through the order**\n\nTen percent of 1995, 1495 and 995 ends in half a cent three times. Per line that makes 450; on the subtotal it makes 449.',
        ),
        say(
          'Found a likely cause: checkout rounds the discount **per line**, while the invoice rounds **once**. I’ll pin that down with a failing test first.',
        ),
        patch(`*** Add File: test/coupon.test.js
+import { total } from '../src/cart.js';
+import { invoiceTotal } from '../src/invoice.js';
+
+const order = [1995, 1495, 995].map((price) => ({ price, qty: 1 }));
+const coupon = { percent: 10 };
+
+export default [
+  ['charges order A-1042 what its invoice says', total(order, coupon), invoiceTotal(order, coupon)],
+];`),
      ],
      [shell(TEST_COMMAND, { exit: 1, prints: ifKept('expected 4036, got 4035') })],
      [
        say('The test fails by the same cent as the real order. Now the fix.'),
        plan(steps, 2, 'Reproduced: 4035 charged against 4036 invoiced.'),
      ],
      [
        patch(
          `*** Update File: src/cart.js
@@
-  let amount = 0;
+  return Math.round((subtotal(lines) * coupon.percent) / 100);`,
          { fails: 'Failed to find expected lines' },
        ),
      ],
      [
        think(
          '**Correcting the patch**\n\nThe variable is called `cents`. The whole loop has to go, and the import with it.',
        ),
        patch(`*** Update File: src/cart.js
@@
-import { roundCents } from './legacy-rounding.js';
-
 export function subtotal(lines) {
@@ export function discount(lines, coupon) {
   if (!coupon) return 0;
-  let cents = 0;
-  for (const line of lines) {
-    cents += roundCents((line.price * line.qty * coupon.percent) / 100);
-  }
-  return cents;
+  // Round once, on the subtotal, as the invoice does.
+  return Math.round((subtotal(lines) * coupon.percent) / 100);
 }`),
      ],
      [shell(TEST_COMMAND, { prints: '3 passed, 0 failed' })],
      [plan(steps, 4)],
      [
        answer(`Fixed. Order A-1042 now comes to **$40.36** in both places.

Checkout rounded the discount on every line, so three half cents each rounded up:

| | Discount | Total |
| --- | ---: | ---: |
| Checkout, before | 200 + 150 + 100 = 450¢ | $40.35 |
| Invoice | 448.5 → 449¢ | $40.36 |
| Checkout, now | 448.5 → 449¢ | $40.36 |

- \`src/cart.js\` rounds once, on the subtotal.
- \`test/coupon.test.js\` replays the order. All 3 tests pass.`),
      ],
    ],
  );
  await thread.turn(
    'Nice. How many past orders were affected? And check A-1042 in the quote tool, since support uses that.',
    [
      [
        think(),
        say('I’ll run the audit over past orders.'),
        shell('node scripts/audit.js', { prints: ifKept('900 orders checked, 128 undercharged'), maxTokens: 600 }),
      ],
      [
        say('The audit has its answer. Next, the quote tool.'),
        shell('node scripts/quote.js', { tty: true, exit: null, prints: 'quote tool ready' }),
      ],
      [stdin('1995 1495 995 10\n', { prints: 'to pay: $40.36' })],
      [stdin('quit\n', { exit: 0, prints: 'bye' })],
      [shell('echo "1995 1495 995 10" | node scripts/quote.js | tail -n 2', { prints: 'to pay: $40.36' })],
      [
        answer(
          '**128 of 900** past orders were undercharged, each by one cent: $1.28 in all. Nobody was overcharged, so no refunds are due.\n\nThe quote tool shares the checkout code and now gives `$40.36` for A-1042.',
        ),
      ],
    ],
  );
  await thread.turn(
    'Last thing: drop the old rounding file, and rename utils.js to something that says what it does.',
    [
      [
        think(
          '**Planning the tidy-up**\n\nNothing imports the old rounding file any more. `utils.js` only formats money, and only the quote tool uses it.',
        ),
        patch(`*** Delete File: src/legacy-rounding.js
*** Update File: src/utils.js
*** Move to: src/format-money.js
@@
-// Odds and ends.
+// Formats an amount in cents for display.
*** Update File: scripts/quote.js
@@
-import { dollars } from '../src/utils.js';
+import { dollars } from '../src/format-money.js';`),
      ],
      [shell(`${TEST_COMMAND} && git -c color.status=always status --short`, { prints: 'src/format-money.js' })],
      [
        answer(
          'Done:\n\n1. Deleted `src/legacy-rounding.js`.\n2. Renamed `src/utils.js` to `src/format-money.js` and updated its one import.\n\nThe tests still pass. Nothing is committed yet; a fitting message would be:\n\n```text\nRound coupon discounts once per order\n```',
        ),
      ],
    ],
  );
  if (recording.since(100))
    await thread.rename(name === 'bugfix' ? 'Fix the one-cent coupon bug' : `Coupon bug (${name})`);
}

export const BUGFIX_SCENARIOS: Scenarios = {
  bugfix: { run: bugFix },
  'bugfix-code-mode': inCodeMode(bugFix),
  'bugfix-legacy': inLegacyHistory(bugFix),
  'bugfix-extended-history': {
    since: 118,
    until: 129,
    run: (recording, name) => bugFix(recording, name, { start: { persistExtendedHistory: true } }),
  },
};
