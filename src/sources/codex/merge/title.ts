import { longDate } from '../../../common/wording.js';
import type { ThreadInfo, TitleSource, Turn } from '../../../model/thread.js';
import { firstRequest } from '../../../model/traverse.js';
import { term } from '../agent.js';
import type { ThreadRef } from './directory.js';

export interface TitleEvidence {
  ref: ThreadRef;
  turns: Turn<string>[];
  rolloutName?: string;
  agentName?: string;
  createdAt?: number;
}

/** The whole text that the title is made from: it is shortened only after redaction. */
export function chooseTitle({
  ref,
  turns,
  rolloutName,
  agentName,
  createdAt,
}: TitleEvidence): Pick<ThreadInfo<string>, 'title' | 'titleSource'> {
  const from = (origin: Turn<string>['origin']): string | undefined =>
    firstRequest(turns.filter((turn) => turn.origin === origin));
  // The catalog's preview may be an undone prompt. Only a transcript knows.
  const hasPrompts = firstRequest(turns) !== undefined;
  const candidates: [TitleSource, string | undefined][] = [
    [term('index'), ref.name],
    [term('catalog'), ref.row?.name],
    [term('rollout'), rolloutName],
    ['prompt', from('own') ?? from('inherited')],
    ['prompt', hasPrompts || (agentName && turns.length) ? undefined : ref.row?.preview],
    ['agent', agentName],
  ];
  const [titleSource, title] = candidates.find(([, text]) => text?.trim()) ?? ['label'];
  return { titleSource, title: title ?? (createdAt ? `Codex thread of ${longDate(createdAt)}` : 'Codex thread') };
}
