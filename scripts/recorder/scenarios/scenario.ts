// A scenario is a scripted conversation. `thread.turn(prompt, steps)` takes one step for each model response.

import { answer } from '../model/messages.js';
import type { Recording } from '../recording.js';
import type { Thread } from '../thread.js';
import type { OpenOptions, TurnOptions } from '../writers/writer.js';

export interface Scenario {
  /** The first and last minor release that can play it. */
  since?: number;
  until?: number;
  run: (recording: Recording, name: string) => Promise<unknown>;
}

export type Scenarios = Record<string, Scenario>;

/** A conversation that is told in more than one way. */
type Story = (recording: Recording, name: string, options: OpenOptions) => Promise<unknown>;

export function inCodeMode(story: Story): Scenario {
  return { since: 144, run: (recording, name) => story(recording, name, { model: recording.codex.codeModel }) };
}

/** From 0.160 the app-server writes paginated history unless asked otherwise. */
export function inLegacyHistory(story: Story): Scenario {
  return { since: 160, run: (recording, name) => story(recording, name, { start: { historyMode: 'legacy' } }) };
}

/** A turn with one reply and no tools. */
export function ask(thread: Thread, prompt: string, reply: string, options?: TurnOptions): Promise<void> {
  return thread.turn(prompt, [[answer(reply)]], options);
}
