import { withControlsEscaped } from '../common/wording.js';
import type { DrawOptions } from '../model/formats.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Story } from '../model/story.js';
import type { Call, FileChange } from '../model/thread.js';
import { Budget, type Cutter, type Drawn, fitText } from './budget.js';

/** A turn to a line, so that line tools work on it and no string has to hold a whole thread. */
export function writeJson({ turns, ...rest }: Replay, cutter: Cutter): string[] {
  function withCuts(_key: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if ('diff' in value) {
      const { text, cutBytes } = cutter.diff(value as FileChange<Clean>);
      return { ...value, diff: text, cutBytes };
    }
    if (!('action' in value) || (value as Call<Clean>).output === undefined) return value;
    const { text, cutBytes } = cutter.output(value as Call<Clean>);
    return { ...value, output: text, cutBytes };
  }
  const lines = turns.map((turn, index) => `${index ? ',' : ''}\n    ${JSON.stringify(turn, withCuts)}`);
  const head = JSON.stringify({ ...rest, cut: cutter.total }, null, 2).slice(0, -2);
  return [`${head},\n  "turns": [`, ...lines, '\n  ]\n}\n'].map(withControlsEscaped);
}

export const draw = ({ replay }: Story, { maxBytes }: DrawOptions): Drawn =>
  fitText(new Budget([replay]), maxBytes, (cutter) => writeJson(replay, cutter));
