// Which turns of a thread matter to a change. Its other work may be about something else.

import { withoutLinks } from '../common/wording.js';
import { keyOf } from '../model/keys.js';
import { requestIn } from '../model/request.js';
import type { Turn } from '../model/thread.js';
import { isRequest } from '../model/traverse.js';
import { allCallsIn, changesBy } from './deeds.js';

export interface TurnDigest {
  key: string;
  number: number;
  isUndone: boolean;
  changesFiles: boolean;
  checks: boolean;
  commits: boolean;
  /** As typed, the request in it, and the last answer. */
  prompt: string;
  request: string;
  answer: string;
}

const LONGEST_LEAD_UP = 5;

export function digestOf(turn: Turn<string>): TurnDigest {
  const calls = allCallsIn(turn.items);
  const prompt = turn.items.flatMap((item) => (isRequest(item) ? item.text : [])).join('\n\n');
  return {
    key: keyOf(turn),
    number: turn.number,
    isUndone: turn.origin === 'undone',
    changesFiles: calls.some((call) => changesBy(call).length > 0 || call.writesMore),
    checks: calls.some(({ check }) => check),
    commits: calls.some(({ commits }) => commits),
    prompt,
    get request() {
      return withoutLinks(requestIn(prompt));
    },
    answer: turn.items.findLast((item) => item.kind === 'reply')?.text ?? '',
  };
}

/** Those with credit, the discussion that leads up to them, and the later turns that check or commit them. */
export function turnsThatMatter(all: TurnDigest[], credited: Set<string>): TurnDigest[] {
  const turns = all.filter(({ isUndone, key }) => !isUndone || credited.has(key));
  const kept = new Set<TurnDigest>();
  let discussion: TurnDigest[] = [];
  let followsCredit = false;
  for (const turn of turns) {
    if (credited.has(turn.key)) for (const each of [...discussion.slice(-LONGEST_LEAD_UP), turn]) kept.add(each);
    else if (followsCredit && !turn.changesFiles && (turn.checks || turn.commits)) kept.add(turn);
    if (turn.changesFiles) followsCredit = credited.has(turn.key);
    if (turn.commits) followsCredit &&= credited.has(turn.key);
    discussion = turn.changesFiles || turn.commits ? [] : [...discussion.slice(-LONGEST_LEAD_UP), turn];
  }
  return turns.filter((turn) => kept.has(turn));
}
