// A transcript is a tree. This finds the conversation that stands, and the branches that a rewind left behind.

import { ensured } from '../../common/lists.js';
import type { Node } from './entry.js';
import { isTyped } from './entry.js';

export interface Chain {
  /** In the order of the conversation. */
  steps: { node: Node; isUndone: boolean }[];
  /** Some of what counts as undone was no rewind: it has a root of its own, or a second program wrote it meanwhile. */
  isDoubtful: boolean;
}

const compacts = ({ entries }: Node): boolean =>
  entries.some(({ type }) => type === 'compaction' || type === 'summary');

/** A parent that is missing, or that a compaction does not name, is the record before. */
function parentsOf(nodes: Node[]): Map<Node, Node | undefined> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  return new Map(
    nodes.map((node, index) => {
      const hasOne = node.parentId !== undefined || compacts(node);
      return [node, byId.get(node.parentId ?? '') ?? (hasOne ? nodes[index - 1] : undefined)];
    }),
  );
}

/** From the last message upwards. A cycle is cut where it closes, at the record before it in the file. */
function liveAmong(nodes: Node[], parents: Map<Node, Node | undefined>): Set<Node> {
  const live = new Set<Node>();
  for (let node = nodes.findLast(({ isMessage }) => isMessage); node; node = parents.get(node)) {
    live.add(node);
    if (live.has(parents.get(node) as Node)) parents.set(node, nodes[nodes.findIndex((each) => live.has(each)) - 1]);
  }
  return live;
}

export function chainOf(nodes: Node[]): Chain {
  const parents = parentsOf(nodes);
  const live = liveAmong(nodes, parents);
  const places = new Map(nodes.map((node, index) => [node, index]));
  const children = new Map<Node | undefined, Node[]>();
  for (const node of nodes) ensured(children, parents.get(node), () => []).push(node);
  const chain: Chain = { steps: [], isDoubtful: false };
  /** `until` is where in the file the conversation went on without this branch. */
  const waiting: { node: Node; isUndone: boolean; until: number }[] = [];
  function descend(from: Node | undefined, isUndone: boolean, until: number): void {
    const all = children.get(from) ?? [];
    const next = all.find((node) => live.has(node));
    if (next) waiting.push({ node: next, isUndone: false, until });
    const wentOnAt = next && from ? (places.get(next) ?? 0) : until;
    for (const node of all.toReversed()) if (node !== next) waiting.push({ node, isUndone, until: wentOnAt });
  }
  // Every other root is a second start, and so is in doubt from its first answer.
  descend(undefined, true, -1);
  for (let step = waiting.pop(); step; step = waiting.pop()) {
    const { node, until } = step;
    const isUndone = !live.has(node) && (step.isUndone || node.entries.some(isTyped));
    const isAnswer = node.entries.some(({ type }) => type === 'response');
    chain.steps.push({ node, isUndone });
    chain.isDoubtful ||= isUndone && isAnswer && (places.get(node) ?? 0) > until;
    descend(node, isUndone, until);
  }
  return chain;
}
