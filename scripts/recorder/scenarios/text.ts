// Text that is awkward to parse, render or redact.

import { shell } from '../model/commands.js';
import { answer, think } from '../model/messages.js';
import { REPO } from '../world/places.js';
import { ask, type Scenarios } from './scenario.js';

export const TEXT_SCENARIOS: Scenarios = {
  markdown: {
    async run(recording, name) {
      await ask(
        await recording.start(name),
        'Explain how we should represent money in JavaScript.\n\nKeep it short, and include `code` and a table.',
        `# Money in JavaScript

Store **integer cents**, and convert *only* for display. ~~Floats~~ drift: \`0.1 + 0.2 !== 0.3\`.

## Options

| Type | Exact? | Good for |
| :-- | :-: | --: |
| \`number\` of cents | up to 2^53 | carts |
| \`bigint\` | always | ledgers |

1. Parse at the edge.
   - Reject \`NaN\` & negative amounts.
   - Keep the currency beside the amount.
2. Round once.

- [x] cart
- [ ] refunds

> Rounding twice is how a cent goes missing.

\`\`\`js
const dollars = (cents) => \`$\${(cents / 100).toFixed(2)}\`;
\`\`\`

\`\`\`html
<script>document.title = "</script><b>not bold</b>";</script>
\`\`\`

---

Raw markup such as <img src=x onerror="alert(1)"> must be escaped in receipts. See the [style guide](https://docs.acme.example/money?tab=js&v=2) and [cart.js](${REPO}/src/cart.js:7).`,
      );
    },
  },
  repeated: {
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'List the release steps, one at a time.', 'First, bump the version.');
      await ask(thread, 'continue', 'Still working through it.');
      await ask(thread, 'continue', 'Still working through it.');
      await ask(thread, 'continue', 'Last, push the tag.');
    },
  },
  unicode: {
    async run(recording, name) {
      const thread = await recording.start(name);
      await thread.turn('「ご購入ありがとうございます」を各国語に翻訳して 🛒👩🏽‍💻', [
        [
          think('**翻訳を準備する**\n\nНужны русский, арабский и хинди.'),
          shell("printf '%s\\n' 'ありがとう 🎉'", { prints: 'ありがとう 🎉' }),
        ],
        [
          answer(
            '- Русский: Спасибо за покупку\n- العربية: شكراً لشرائك\n- हिन्दी: खरीदारी के लिए धन्यवाद\n- 한국어: 구매해 주셔서 감사합니다 🇰🇷\n\nA line separator sits here:\u2028and the text goes on. 𠮷野家',
          ),
        ],
      ]);
    },
  },
  'lookalike-prompts': {
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(
        thread,
        '<order id="A-1042"/> is what the till sends. Is that valid XML?',
        'Yes, it is one empty element.',
      );
      await ask(
        thread,
        'Why do my logs mention <environment_context> and AGENTS.md?',
        'Codex adds both to the start of a conversation.',
      );
    },
  },
  secrets: {
    async run(recording, name) {
      const thread = await recording.start(name);
      await thread.turn(
        'Why does postgres://shop:plum-Otter-4417@db.acme.example:5432/shop refuse me? Mail ops at ops@acme.example if needed.',
        [
          [shell('cat .env.staging', { prints: 'MAIL_PASSWORD=walnut-Heron-9052' })],
          [answer(`That URL matches \`${REPO}/.env.staging\`, so the password has probably been rotated.`)],
        ],
      );
    },
  },
};
