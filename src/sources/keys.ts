// Gives each turn and step its key. A key comes from content, so it is lost, and not misplaced, when that changes.

import { crc32 } from 'node:zlib';
import { tally } from '../common/lists.js';
import { KEY, stepKey } from '../model/keys.js';
import type { Item, Turn } from '../model/thread.js';
import { firstPrompt } from '../model/traverse.js';

/** The start of a message is there from the first, while its end can be written again. */
const TELLING_LENGTH = 200;

/** Equal contents are told apart by their order. */
function keyMaker(): (content: string) => string {
  const seen = new Map<string, number>();
  return (content) => {
    const hash = crc32(content).toString(36);
    return `${hash}.${tally(seen, hash)}`;
  };
}

/** Only what a step's start records: its result may be yet to come. */
function contentOf(item: Item<string>): string {
  if (item.kind === 'goal') return `goal ${`${item.text} (${item.state})`.slice(0, TELLING_LENGTH)}`;
  if (item.kind !== 'call') return `${item.kind} ${'text' in item ? item.text?.slice(0, TELLING_LENGTH) : ''}`;
  const names = item.files?.map(({ path }) => path.split(/[\\/]/).at(-1)).sort();
  return `call ${names ?? item.input ?? item.action}`;
}

export function assignKeys(turns: { turn: Turn<string>; id?: string }[]): void {
  const nextTurnKey = keyMaker();
  for (const { turn, id } of turns) {
    const turnKey = nextTurnKey(id ?? firstPrompt([turn]) ?? '');
    const nextStepKey = keyMaker();
    const assign = (item: Item<string>): void => {
      item[KEY] = stepKey(turnKey, nextStepKey(contentOf(item)));
      if ('calls' in item) item.calls?.forEach(assign);
    };
    turn[KEY] = turnKey;
    turn.items.forEach(assign);
  }
}
