// Reads one thread with its sub-agents.

import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { present } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import type { Material, ReadOptions } from '../../model/material.js';
import type { Thread } from '../../model/thread.js';
import { Damage } from '../damage.js';
import type { Heading } from '../draft.js';
import type { LooseFile } from '../source.js';
import { decodeText } from '../storage/lines.js';
import { recordsIn } from '../storage/records.js';
import { TRANSCRIPT } from './agent.js';
import { chainOf } from './chain.js';
import type { Surroundings } from './conversation.js';
import { Conversation } from './conversation.js';
import type { Node } from './entry.js';
import { isTyped } from './entry.js';
import type { Project } from './project.js';
import { SubAgents } from './sub-agents.js';
import { Transcript } from './transcript.js';

const DOUBTFUL =
  'The file also holds turns that this conversation does not lead to, from a second start or a second program. ' +
  'They count as undone, and --include undone shows them.';

/** Where a thread's sub-agents and long outputs are. */
export const ownFolderOf = ({ path: file, bytes }: LooseFile): string | undefined =>
  bytes ? undefined : file.replace(/\.jsonl$/, '');

function headingOf(id: string, nodes: Node[]): Heading {
  const last = <Key extends keyof Node>(key: Key): Node[Key] | undefined => nodes.findLast((node) => node[key])?.[key];
  const cwd = nodes.find((node) => node.cwd)?.cwd;
  return { id, store: TRANSCRIPT, cwd, branch: last('branch'), agentVersion: last('version'), client: last('client') };
}

class Reader {
  private readonly lostIds: string[] = [];
  private readonly childDamage = new Damage();
  private readonly ownFolder: string | undefined;
  private subAgents?: SubAgents;
  private missing = 0;

  constructor(
    private readonly file: LooseFile,
    private readonly project: Project,
    private readonly options: ReadOptions,
  ) {
    this.ownFolder = ownFolderOf(file);
  }

  material(id: string): Material {
    const { file, project, options } = this;
    const damage = new Damage();
    const transcript = new Transcript(recordsIn(file, damage), options.images, damage);
    const all = [...transcript.nodes.values()];
    // A sub-agent's own file can be given by its path.
    const isSubAgent = all.every(({ isMessage, isSidechain }) => isSidechain || !isMessage);
    const nodes = isSubAgent ? all : all.filter(({ isSidechain }) => !isSidechain);
    const forkedFromId = project.sourceOf(id, file);
    const name = transcript.name ?? project.summaryOf(transcript);
    if (!options.alone)
      this.subAgents = new SubAgents(this.ownFolder, isSubAgent ? [] : all, (each) => this.nodesIn(each));
    const thread = this.thread(
      nodes,
      { ...headingOf(id, nodes), name, forkedFromId, parentId: isSubAgent ? nodes[0]?.sessionId : undefined },
      { isInherited: this.inheritanceFrom(forkedFromId, nodes), sender: isSubAgent ? 'agent' : undefined },
    );
    const unlinked = this.subAgents?.left;
    const lacking = present([
      this.missing && `The work of ${plural(this.missing, 'sub-agent')} was not found.`,
      unlinked && `No step leads to ${plural(unlinked, 'sub-agent')} of this thread, whose work is left out.`,
    ]);
    thread.notes.push(
      ...damage.notes('the transcript'),
      ...this.childDamage.notes('the files of its sub-agents'),
      ...lacking.map((message) => ({ code: 'missing-child' as const, message })),
    );
    return { thread, unshown: [], lostIds: this.lostIds, ownFolders: [] };
  }

  private inheritanceFrom(sourceId: string | undefined, nodes: Node[]): Surroundings['isInherited'] {
    if (!sourceId) return () => false;
    const source = this.project.files.get(sourceId);
    const ids = new Set(source ? Array.from(recordsIn(source), ([record]) => record.uuid) : []);
    const ownSession = nodes.at(-1)?.sessionId;
    // A copy is the start of the file, though only some of its records may say so.
    const last = nodes.findLastIndex(({ id, sessionId }) => ids.has(id) || sessionId !== ownSession);
    const next = nodes.findIndex((node, index) => index > last && node.entries.some(isTyped));
    const copied = new Set(
      source && ids.has(nodes[last]?.id) ? nodes.slice(0, last + 1) : nodes.slice(0, next < 0 ? undefined : next),
    );
    return (node) => copied.has(node);
  }

  private nodesIn(file: LooseFile): Node[] {
    if (!existsSync(file.path)) return [];
    return [...new Transcript(recordsIn(file, this.childDamage), this.options.images, this.childDamage).nodes.values()];
  }

  /** Only the name of the recorded path is used, so that a transcript cannot have another file read. */
  private spilled(name: string): string | undefined {
    const file = this.ownFolder && /^\w/.test(name) && path.join(this.ownFolder, 'tool-results', name);
    return file && lstatSync(file, { throwIfNoEntry: false })?.isFile() ? decodeText(readFileSync(file)) : undefined;
  }

  private thread(nodes: Node[], heading: Heading, own: Pick<Surroundings, 'isInherited' | 'sender'>): Thread<string> {
    const chain = chainOf(nodes);
    const { draft, calls } = new Conversation(chain, {
      ...own,
      onCall: this.options.onCall,
      spilled: (name) => this.spilled(name),
    });
    if (chain.isDoubtful) draft.notes.push({ code: 'doubtful-turn', message: DOUBTFUL });
    for (const [call, agentId] of calls.agents) {
      if (!this.subAgents || this.subAgents.isClaimed(agentId)) continue;
      const agent = this.subAgents.claim(agentId, call.input);
      if (agent)
        call.thread = this.thread(
          agent.nodes,
          { ...headingOf(agent.id, agent.nodes), parentId: heading.id },
          { isInherited: () => false, sender: 'agent' },
        );
      else if (call.status !== 'failed') this.missing++;
      if (!agent && agentId) this.lostIds.push(agentId);
    }
    return draft.finish(heading);
  }
}

export const readThread = (id: string, file: LooseFile, project: Project, options: ReadOptions): Material =>
  new Reader(file, project, options).material(id);
