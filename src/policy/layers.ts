// Gathers the saved edits that bear on a thread: its own, its sub-agents', and those of the threads it came from.

import { ThreadreelError } from '../common/errors.js';
import { keyOf } from '../model/keys.js';
import { shortId } from '../model/naming.js';
import type { Thread, ThreadInfo } from '../model/thread.js';
import { familyOf } from '../model/traverse.js';
import { applyTo, type Layer, type Lost, withRulesOf } from './edits/apply.js';
import { editsForChild } from './edits/inherit.js';
import { readEdits } from './edits/store.js';
import { emptyPolicy } from './policy.js';

type Lineage = Pick<ThreadInfo<string>, 'parentId' | 'forkedFromId'>;

/** The other threads of a thread's home, by their ids. */
export interface Relatives {
  lineageOf(id: string): Lineage | undefined;
  read(id: string): Promise<Thread<string> | undefined>;
}

export function refuseLost([first, ...others]: Lost[]): void {
  if (!first) return;
  const { layer, words, reason } = first;
  const more = others.length ? `, and so are ${others.length} more` : '';
  throw new ThreadreelError(
    layer.from === 'site'
      ? `A choice of an earlier run has lost its place: ${words}, which ${reason}. ` +
          `The page stays as it is. Read the thread, then pass --reset with the flags that it needs now.`
      : `A saved edit is without its place${more}: ${words}, which ${reason}. Nothing was written. ` +
          `Run "threadreel edit ${shortId(layer.id)}" to look at it and dismiss it.`,
  );
}

export async function ownLayer(id: string): Promise<Layer[]> {
  const edits = await readEdits(id);
  return edits ? [{ edits, from: 'own', id }] : [];
}

/** Nearest first. */
function ancestorsOf(lineage: Lineage, relatives: Relatives): string[] {
  const ids = new Set<string>();
  for (let id = lineage.parentId ?? lineage.forkedFromId; id && !ids.has(id); ) {
    ids.add(id);
    const next: Lineage = relatives.lineageOf(id) ?? {};
    id = next.parentId ?? next.forkedFromId;
  }
  return [...ids];
}

/** A fork of a fork inherits turns from both. Each one's edits are about the turns that it had. */
async function sourceLayers(thread: Thread<string>, found: Layer[], relatives: Relatives): Promise<Layer[]> {
  const layers: Layer[] = [];
  let turns = thread.turns.filter(({ origin }) => origin === 'inherited');
  for (const id of ancestorsOf(thread.thread, relatives)) {
    for (const layer of found) if (layer.id === id) layers.push({ ...layer, from: 'source', turns });
    if (layers.length === found.length) break;
    const between = await relatives.read(id);
    // All that a sub-agent does lies within a turn of its parent.
    if (!between || between.thread.parentId) continue;
    const added = new Set(between.turns.filter(({ origin }) => origin === 'own').map(keyOf));
    turns = turns.filter((turn) => !added.has(keyOf(turn)));
  }
  return layers;
}

async function ancestorLayers(thread: Thread<string>, relatives: Relatives): Promise<Layer[]> {
  const { id: ownId, parentId } = thread.thread;
  const ancestors = ancestorsOf(thread.thread, relatives);
  const found = (await Promise.all(ancestors.map(ownLayer))).flat();
  if (found.length === 0) return [];
  if (!parentId) return sourceLayers(thread, found, relatives);
  const parent = await relatives.read(parentId);
  if (!parent || ancestors.includes(ownId))
    throw new ThreadreelError(
      `The thread that started this one (${shortId(parentId)}) has saved edits, ` +
        `but cannot be read to apply them. Pass its home with --codex-home, or use --no-edits.`,
    );

  const layers = [...(await ownLayer(parentId)), ...(await ancestorLayers(parent, relatives))];
  const applied = applyTo(parent, layers, withRulesOf(layers, emptyPolicy()));
  refuseLost(applied.lost);
  return [{ edits: editsForChild(thread, parent, applied), from: 'parent', id: parentId }];
}

/** All but the thread's own. */
export async function relatedLayers(thread: Thread<string>, relatives: Relatives): Promise<Layer[]> {
  const layers = await ancestorLayers(thread, relatives);
  for (const { thread: child, turns } of familyOf(thread).slice(1))
    for (const layer of await ownLayer(child.id)) layers.push({ ...layer, from: 'child', turns });
  return layers;
}
