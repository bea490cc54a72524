// Finds the records of a thread's sub-agents: in a folder beside it, in files beside it (2.0), or in its own file
// (1.0).

import path from 'node:path';
import { namesIn } from '../../common/paths.js';
import type { LooseFile } from '../source.js';
import type { Node } from './entry.js';

export interface SubAgent {
  id: string;
  nodes: Node[];
}

const HOUSEKEEPING = /^agent-a(?:compact|prompt_suggestion)-/;

export function subAgentFiles(ownFolder: string): LooseFile[] {
  const folder = path.join(ownFolder, 'subagents');
  return namesIn(folder)
    .filter((name) => /^agent-.+\.jsonl$/.test(name) && !HOUSEKEEPING.test(name))
    .map((name) => ({ path: path.join(folder, name) }));
}

const taskOf = ({ nodes }: SubAgent): string | undefined =>
  nodes.find(({ isMessage }) => isMessage)?.entries.find((entry) => entry.type === 'prompt')?.text;

function inlineAgents(nodes: Node[]): SubAgent[] {
  const agents = new Map<string, SubAgent>();
  for (const node of nodes.filter(({ isSidechain }) => isSidechain)) {
    const agent = agents.get(node.parentId ?? '') ?? { id: node.id, nodes: [] };
    agent.nodes.push(node);
    agents.set(node.id, agent);
  }
  return [...new Set(agents.values())];
}

export class SubAgents {
  private readonly unclaimed: SubAgent[];
  private readonly claimed = new Set<string>();

  /** `read` gives no nodes for a file that is not there. */
  constructor(
    private readonly ownFolder: string | undefined,
    nodes: Node[],
    private readonly read: (file: LooseFile) => Node[],
  ) {
    const filed = (ownFolder ? subAgentFiles(ownFolder) : []).map((file) => ({
      id: path.basename(file.path, '.jsonl').slice('agent-'.length),
      nodes: read(file),
    }));
    this.unclaimed = [...filed, ...inlineAgents(nodes)].filter((agent) => taskOf(agent) !== 'Warmup');
  }

  /** How many no call has led to. */
  get left(): number {
    return this.unclaimed.length;
  }

  /** One that is taken up again stands only under the call that started it. */
  isClaimed(id: string | undefined): boolean {
    return this.claimed.has(id ?? '');
  }

  claim(id: string | undefined, task: string | undefined): SubAgent | undefined {
    const byId = this.unclaimed.findIndex((agent) => agent.id === id);
    const index = byId < 0 ? this.unclaimed.findIndex((agent) => taskOf(agent) === task?.trim()) : byId;
    const agent = index < 0 ? this.beside(id) : this.unclaimed.splice(index, 1)[0];
    if (agent) this.claimed.add(agent.id);
    return agent;
  }

  private beside(id: string | undefined): SubAgent | undefined {
    if (!this.ownFolder || !id || !/^[\w-]+$/.test(id)) return undefined;
    const nodes = this.read({ path: path.join(path.dirname(this.ownFolder), `agent-${id}.jsonl`) });
    return nodes.length ? { id, nodes } : undefined;
  }
}
