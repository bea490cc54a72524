// Threads written by `codex exec` and the terminal UI.

import { shell } from '../model/commands.js';
import { answer, think } from '../model/messages.js';
import { TEST_COMMAND } from '../world/shop.js';
import { ask, type Scenarios } from './scenario.js';

export const FRONT_END_SCENARIOS: Scenarios = {
  exec: {
    async run(recording, name) {
      const thread = await recording.start(name, { via: 'exec' });
      await thread.turn('Run the tests and report.', [
        [shell(TEST_COMMAND, { prints: '2 passed, 0 failed' })],
        [answer('Both tests pass.')],
      ]);
      if (recording.since(36))
        await thread.turn('Is there a lint script?', [
          [shell('cat scripts/lint.js', { exit: 1, prints: 'No such file' })],
          [answer('No, there is none.')],
        ]);
    },
  },
  tui: {
    async run(recording, name) {
      const thread = await recording.start(name, { via: 'tui', model: recording.codex.codeModel });
      thread.generatedTitle = 'Check the package version';
      await thread.turn('What version is this package?', [
        [
          think('**Reading the manifest**\n\nThe version is in package.json.'),
          shell('grep version package.json', { prints: '2.4.0' }),
        ],
        [answer('It is 2.4.0.')],
      ]);
      await ask(thread, 'continue', 'The next one would be 2.4.1.');
      await ask(thread, 'continue', 'After that, 2.5.0.');
      if (recording.since(118)) await thread.rename('Version numbers');
    },
  },
  'tui-unnamed': {
    since: 144,
    async run(recording, name) {
      const thread = await recording.start(name, { via: 'tui', model: recording.codex.codeModel });
      thread.generatedTitle = 'Explain the branch name';
      await ask(thread, 'what is this branch for', 'It holds the coupon rounding fix.');
    },
  },
};
