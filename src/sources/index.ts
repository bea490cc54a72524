// Every agent that can be read. To add one, write its folder and give it a row.

import { ThreadreelError } from '../common/errors.js';
import type { Agent } from '../model/agent.js';
import { GIT } from '../model/agent.js';
import type { ClaudeOptions } from './claude/index.js';
import { claude } from './claude/index.js';
import type { CodexOptions } from './codex/index.js';
import { codex } from './codex/index.js';
import type { CursorOptions } from './cursor/index.js';
import { cursor } from './cursor/index.js';
import type { Source } from './source.js';

export type SourceOptions = CodexOptions & ClaudeOptions & CursorOptions;

/** The first one is what `--all` and `--last` mean, and explains what is wrong with a file that none recognises. */
export const SOURCES: [Source<SourceOptions>, ...Source<SourceOptions>[]] = [codex, claude, cursor];

/** An export that names no agent is from before there were others. */
export function sourceOf(agent: string | undefined): Source<SourceOptions> {
  const source = agent === undefined ? codex : SOURCES.find((each) => each.agent.id === agent);
  if (!source) throw new ThreadreelError('This thread is from an agent that only a newer threadreel knows.');
  return source;
}

export const AGENTS: Agent[] = SOURCES.map(({ agent }) => agent);

export const agentOf = (id: string | undefined): Agent => (id === GIT.id ? GIT : sourceOf(id).agent);
