// What happens to a thread between its turns.

import { shell } from '../model/commands.js';
import { answer, summary } from '../model/messages.js';
import { inputTokens } from '../model/step.js';
import type { Recording } from '../recording.js';
import type { Thread } from '../thread.js';
import type { OpenOptions } from '../writers/writer.js';
import { compress } from './compress.js';
import { ask, inLegacyHistory, type Scenarios } from './scenario.js';

async function compaction(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  await ask(thread, 'Which files make up the pricing code?', '`src/cart.js` and `src/invoice.js`.');
  await thread.compact([summary('So far: pricing lives in src/cart.js and src/invoice.js. Nothing has been edited.')]);
  await ask(thread, 'Which of the two is shorter?', '`src/invoice.js`, at six lines.');
}

async function forks(recording: Recording, name: string, options?: OpenOptions): Promise<void> {
  const thread = await recording.start(name, options);
  await thread.turn('Suggest a way to store coupons.', [
    [shell('ls src', { prints: 'invoice.js' })],
    [answer('Start with a JSON file next to the code.')],
  ]);
  await ask(thread, 'What if we outgrow that?', 'Move them into a database table.');
  const fork = await thread.fork(`${name}-child`);
  await ask(fork, 'Explore the SQLite option.', 'One table keyed by coupon code is enough.');
  await ask(thread, 'Stay with JSON for now.', 'Agreed: JSON it is.');
  await ask(await fork.fork(`${name}-grandchild`), 'Add an expiry column to that.', 'Use `expires_at`, stored in UTC.');
  if (recording.since(144))
    await ask(
      await thread.fork(`${name}-from-first-turn`, 1),
      'What about YAML instead?',
      'It works, but adds a dependency.',
    );
}

export async function rollback(recording: Recording, name: string, options?: OpenOptions): Promise<Thread> {
  const thread = await recording.start(name, options);
  await ask(thread, 'Draft a name for the winter sale.', 'How about "Frost Fest"?');
  await thread.turn('Make it about penguins.', [
    [shell('echo penguin-draft', { prints: 'penguin-draft' })],
    [answer('"Penguin Price Plunge".')],
  ]);
  await thread.dropLastTurn();
  await ask(thread, 'Make it about hot drinks.', '"The Big Warm-Up".');
  return thread;
}

export const HISTORY_SCENARIOS: Scenarios = {
  'compact-manual': {
    since: 23,
    run: (recording, name) =>
      compaction(recording, name, recording.since(50) && !recording.since(100) ? { via: 'tui' } : {}),
  },
  'compact-legacy': inLegacyHistory(compaction),
  'compact-remote': { since: 100, run: (recording, name) => compaction(recording, name, { provider: 'mock-remote' }) },
  'compact-auto': {
    since: 36,
    async run(recording, name) {
      const thread = await recording.start(name);
      await thread.turn('Read every source file and tell me how big the project is.', [
        [inputTokens(231_000), shell('wc -l src/*.js', { prints: 'src/cart.js' })],
        [summary('The user asked for the size of the project. The source files have been counted; report the result.')],
        [answer('It is small: four source files, under 30 lines.')],
      ]);
      await ask(thread, 'Thanks. Is that too small to split up?', 'Yes, leave it as it is.');
    },
  },
  resume: {
    since: 23,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'Remember that the sale starts on Friday.', 'Noted: Friday.');
      await thread.resume(recording.since(36) && !recording.since(50) ? { via: 'exec' } : {});
      await ask(thread, 'When does the sale start?', 'On Friday.');
    },
  },
  fork: { since: 80, run: forks },
  'fork-legacy': inLegacyHistory(forks),
  rollback: { since: 80, run: rollback },
  'rollback-then-fork': {
    since: 118,
    async run(recording, name) {
      const thread = await rollback(recording, name);
      await ask(await thread.fork(`${name}-child`), 'Shorten that to two words.', '"Warm Up".');
      await thread.archive();
    },
  },
  rename: {
    since: 100,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'Ideas for the gift card page?', 'Show the balance first.');
      await thread.rename('Gift cards');
      await ask(thread, 'Anything else?', 'Let people schedule delivery.');
      await thread.rename('Gift cards: "launch" <draft> 🎁');
    },
  },
  archive: {
    since: 50,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'Do we still support the old till?', 'No, it was retired.');
      if (recording.since(100)) await thread.rename('Old till');
      await thread.archive();
    },
  },
  compressed: {
    since: 144,
    async run(recording, name) {
      const thread = await recording.start(name);
      await thread.turn('What did the shop look like last month?', [
        [shell('git ls-files src', { prints: 'src/utils.js' })],
        [answer('Much as it does today.')],
      ]);
      await compress(recording, thread);
    },
  },
};
