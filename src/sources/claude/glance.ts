// A thread's line in a list, from the two ends of its file.

import { present } from '../../common/lists.js';
import type { Glance } from '../plain-home.js';
import type { LooseFile } from '../source.js';
import type { Entry } from './entry.js';
import type { Project } from './project.js';
import { messagesOf } from './project.js';

const ENDS_TURN: Entry['type'][] = ['reply', 'error', 'interruption', 'shell-output'];
const GOES_ON: Entry['type'][] = ['prompt', 'reasoning', 'call', 'result'];

export function glanceAt(id: string, file: LooseFile, project: Project): Glance {
  const { head, tail } = project.endsOf(file);
  const first = messagesOf(head);
  const nodes = [...first, ...messagesOf(tail)];
  const opening = first.flatMap(({ entries }) => entries);
  const asked = opening.findLast((entry) => entry.type === 'command');
  const firstPrompt = (opening.find((entry) => entry.type === 'prompt') ?? asked)?.text;
  const last = nodes
    .flatMap(({ entries }) => entries)
    .findLast(({ type }) => ENDS_TURN.includes(type) || GOES_ON.includes(type));
  return {
    name: tail.name ?? head.name ?? project.summaryOf(tail),
    firstPrompt,
    status: !last ? 'metadata-only' : GOES_ON.includes(last.type) ? 'incomplete' : 'complete',
    endedInError: last?.type === 'error' || undefined,
    createdAt: nodes[0]?.at,
    updatedAt: nodes.at(-1)?.at,
    cwd: nodes[0]?.cwd,
    branches: [...new Set(present(nodes.map(({ branch }) => branch)))],
    forkedFromId: project.sourceOf(id, file),
  };
}
