// Builds homes whose threads are related by a sub-agent or by forks.

import { rmSync } from 'node:fs';
import path from 'node:path';
import { event, home, ID, idOf, reply, rollout, rolloutName, tool, turn } from './rollouts.js';

export const CHILD = idOf(2);

export const spawned = (task, id = CHILD) => tool('spawn_agent', { message: task }, JSON.stringify({ agent_id: id }));

/** A home in which `steps` are followed by a sub-agent's task and its answer. */
export function withSubAgent({ steps = [], task, answer }) {
  const waited = tool('wait_agent', { ids: [CHILD] }, JSON.stringify({ status: { [CHILD]: { completed: answer } } }));
  const source = { subagent: { thread_spawn: { parent_thread_id: ID, depth: 1 } } };
  return home({
    [ID]: rollout([turn('Go', ...steps, spawned(task), waited, reply('Finished.'))]),
    [CHILD]: rollout([turn(task, reply(answer))], { id: CHILD, source, parent_thread_id: ID }),
  });
}

/** An id that begins with this minute of the thread's first day, as Codex's do. It tells which turns a fork inherits. */
export function idAt(minute) {
  const time = Date.UTC(2026, 0, 1, 0, minute).toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${String(minute).padStart(12, '0')}`;
}

/** Each thread after the first is a fork of the one before, and adds the turn of one more prompt. */
export function withForks(firstPrompts, ...laterPrompts) {
  const turnAt = (minute, prompt) => [
    event('task_started', { turn_id: idAt(minute) }),
    ...turn(prompt, reply('Finished.')).slice(1),
  ];
  const ids = [0, ...laterPrompts.map((_, index) => 10 * (index + 1))].map(idAt);
  const own = firstPrompts.map((prompt, index) => turnAt(index + 1, prompt));
  const added = laterPrompts.map((prompt, index) => turnAt(10 * (index + 1) + 1, prompt));
  const rollouts = ids.map((id, index) => [
    id,
    rollout([...own, ...added.slice(0, index)], { id, forked_from_id: ids[index - 1] }),
  ]);
  return { ids, folder: home(Object.fromEntries(rollouts)) };
}

export const deleteRollout = (folder, id) => rmSync(path.join(folder, 'sessions/2026/01/01', rolloutName(id)));
