import { type Json, number, object, text, time } from '../../../storage/json.js';
import type { Entry, ThreadRole } from '../../entry.js';

/** Who started a thread. The API spells the key `subAgent`. */
export function decodeSource(value: unknown): { role: ThreadRole; parentId?: string; agentName?: string } {
  const source = object(value);
  const subagent = source.subagent ?? source.subAgent;
  const spawn = object(subagent).thread_spawn;
  if (spawn)
    return {
      role: 'agent',
      parentId: text(object(spawn).parent_thread_id),
      agentName: text(object(spawn).agent_nickname),
    };
  if (subagent === 'review') return { role: 'reviewer' };
  return { role: subagent || source.internal ? 'internal' : 'main' };
}

export function decodeHeader(meta: Json): Entry[] {
  const id = text(meta.id);
  if (!id) return [{ type: 'damaged' }];
  const [source, git, base] = [decodeSource(meta.source), object(meta.git), object(meta.history_base)];
  const baseId = text(base.thread_id);
  return [
    {
      type: 'header',
      header: {
        id,
        role: meta.attached_thread ? 'internal' : source.role,
        createdAt: time(meta.timestamp),
        cwd: text(meta.cwd),
        codexVersion: text(meta.cli_version),
        client: text(meta.originator),
        fromTerminal: meta.source === 'cli',
        fromExec: meta.source === 'exec',
        branch: text(git.branch),
        commit: text(git.commit_hash),
        remote: text(git.repository_url),
        memoryMode: text(meta.memory_mode),
        parentId: text(meta.parent_thread_id) ?? source.parentId,
        forkedFromId: text(meta.forked_from_id),
        agentName: text(meta.agent_nickname) ?? source.agentName ?? text(meta.agent_path),
        instructions: text(object(meta.base_instructions).text) ?? text(meta.instructions),
        base: baseId
          ? {
              rolloutId: baseId,
              endOrdinal: number(base.end_ordinal_exclusive),
              endOffset: number(base.end_byte_offset),
            }
          : undefined,
        firstOwnOrdinal: number(meta.subagent_history_start_ordinal),
      },
    },
  ];
}
