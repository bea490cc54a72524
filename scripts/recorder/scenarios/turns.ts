// Turns that change course or end badly.

import { shell } from '../model/commands.js';
import { answer, say, think } from '../model/messages.js';
import { hang, httpError } from '../model/step.js';
import { ask, type Scenarios } from './scenario.js';

export const TURN_SCENARIOS: Scenarios = {
  'model-change': {
    since: 23,
    async run(recording, name) {
      const thread = await recording.start(name);
      await ask(thread, 'Give me a slogan for the shop.', 'Everything you need, to the cent.');
      await ask(thread, 'Try again with the other model.', 'Good things, fairly priced.', {
        model: recording.codex.otherModel,
      });
      await ask(thread, 'Switch back and pick one.', 'The first one.', { model: recording.codex.model });
    },
  },
  interrupt: {
    async run(recording, name) {
      const thread = await recording.start(name);
      const during = () => thread.interrupt();
      await thread.turn(
        'Run the slow import.',
        [[say('Starting the import.'), shell('echo importing; sleep 25', { exit: null, outcome: 'aborted' })]],
        { during },
      );
      await thread.turn(
        'Just describe it instead.',
        [[think('**Describing the import**\n\nIt loads the supplier catalogue.'), hang()]],
        { during },
      );
      await ask(thread, 'One sentence, please.', 'It loads the supplier catalogue into the shop.');
    },
  },
  steer: {
    since: 100,
    async run(recording, name) {
      const thread = await recording.start(name);
      await thread.turn(
        'Warm the price cache.',
        [[shell('sleep 2; echo cache-warm', { prints: 'cache-warm' })], [answer('Der Cache ist bereit.')]],
        { during: () => thread.steer('And answer in German.') },
      );
    },
  },
  'api-error': {
    since: 23,
    async run(recording, name) {
      const thread = await recording.start(name);
      const refusal = [httpError(400, 'invalid_value', 'The scripted server rejected this request.')];
      await thread.turn('Summarise the changelog.', [refusal], { fails: true });
      await ask(thread, 'Try that again.', 'There is no changelog yet.');
    },
  },
  denied: {
    async run(recording, name) {
      const thread = await recording.start(name, recording.since(118) ? {} : { approvalPolicy: 'untrusted' });
      const justification = recording.since(118) ? 'May I write the release marker outside the workspace?' : undefined;
      await thread.turn('Mark this build as released.', [
        [shell('touch ~/released.flag', { exit: null, outcome: 'denied', prints: 'rejected', justification })],
        [answer('You declined the command, so the build is not marked.')],
      ]);
    },
  },
};
