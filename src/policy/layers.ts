// Gathers the choices that bear on a thread: its own, its sub-agents', and those of the threads related to it.

import { ThreadreelError } from '../common/errors.js';
import { noEdits } from '../model/edits.js';
import { keyOf } from '../model/keys.js';
import type { Material } from '../model/material.js';
import { shortId } from '../model/naming.js';
import type { Thread, ThreadInfo, Turn } from '../model/thread.js';
import { familyOf } from '../model/traverse.js';
import type { Layer, Lost } from './edits/apply.js';
import { applyTo, withRulesOf } from './edits/apply.js';
import { editsForChild, editsOfLostChild } from './edits/inherit.js';
import { readEdits } from './edits/store.js';
import { emptyPolicy } from './policy.js';

type Lineage = Pick<ThreadInfo<string>, 'parentId' | 'forkedFromId'>;

/** The other threads of a thread's home, by their ids. */
export interface Relatives {
  /** Undefined for a thread that the home lacks. */
  lineageOf(id: string): Lineage | undefined;
  read(id: string): Promise<Thread<string> | undefined>;
  /** Its saved edits, and what its page leaves out on the site that is being made. */
  layersOf(id: string): Promise<Layer[]>;
  /** The threads that have saved edits. */
  editedIds: string[];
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
export function ancestorsOf(lineage: Lineage, lineageOf: Relatives['lineageOf']): string[] {
  const ids = new Set<string>();
  for (let id = lineage.parentId ?? lineage.forkedFromId; id && !ids.has(id); ) {
    ids.add(id);
    const next: Lineage = lineageOf(id) ?? {};
    id = next.parentId ?? next.forkedFromId;
  }
  return [...ids];
}

const layersOfAll = async (ids: string[], { layersOf }: Relatives): Promise<Layer[]> =>
  (await Promise.all(ids.map(layersOf))).flat();

const inheritedOf = ({ turns }: Thread<string>): Turn<string>[] => turns.filter(({ origin }) => origin === 'inherited');

/** A fork of a fork inherits turns from both. Each one's edits are about the turns that it had. */
async function sourceLayers(thread: Thread<string>, found: Layer[], relatives: Relatives): Promise<Layer[]> {
  const layers: Layer[] = [];
  let turns = inheritedOf(thread);
  for (const id of ancestorsOf(thread.thread, relatives.lineageOf)) {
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

/**
 * Where a fork between is gone, nothing names the threads before it. Their edits are known by the turns that they
 * saw.
 */
async function layersBeyondGap(thread: Thread<string>, ancestors: string[], relatives: Relatives): Promise<Layer[]> {
  const oldest = ancestors.at(-1);
  if (!oldest || relatives.lineageOf(oldest)) return [];
  const others = relatives.editedIds.filter((id) => id !== thread.thread.id && !ancestors.includes(id));
  return (await layersOfAll(others, relatives)).flatMap((layer): Layer[] => {
    const turns = inheritedOf(thread).filter((turn) => layer.edits.seen.includes(keyOf(turn)));
    return turns.length ? [{ ...layer, from: 'source', turns }] : [];
  });
}

async function ancestorLayers(thread: Thread<string>, relatives: Relatives): Promise<Layer[]> {
  const { id: ownId, parentId } = thread.thread;
  const ancestors = ancestorsOf(thread.thread, relatives.lineageOf);
  const found = await layersOfAll(ancestors, relatives);
  if (!parentId)
    return [
      ...(await sourceLayers(thread, found, relatives)),
      ...(await layersBeyondGap(thread, ancestors, relatives)),
    ];
  if (found.length === 0) return [];
  const parent = await relatives.read(parentId);
  if (!parent || ancestors.includes(ownId))
    throw new ThreadreelError(
      `The thread that started this one (${shortId(parentId)}) has saved edits, ` +
        'but cannot be read to apply them. Pass its home with --codex-home, or use --no-edits.',
    );
  const layers = [...(await relatives.layersOf(parentId)), ...(await ancestorLayers(parent, relatives))];
  const applied = applyTo(parent, layers, withRulesOf(layers, emptyPolicy()));
  refuseLost(applied.lost);
  return [{ edits: editsForChild(thread, parent, applied), from: 'parent', id: parentId }];
}

/** What was masked in a fork or a helper is masked in the thread that it came from, and in that one's other forks. */
async function kinLayers(thread: Thread<string>, relatives: Relatives): Promise<Layer[]> {
  const family = familyOf(thread).map((each) => each.thread.id);
  const line = [thread.thread.id, ...ancestorsOf(thread.thread, relatives.lineageOf)];
  const descends = (id: string): boolean =>
    !family.includes(id) &&
    !line.includes(id) &&
    ancestorsOf(relatives.lineageOf(id) ?? {}, relatives.lineageOf).some((ancestor) => line.includes(ancestor));
  const layers = await layersOfAll(relatives.editedIds.filter(descends), relatives);
  return layers
    .filter(({ edits }) => edits.mask.length)
    .map(({ id, edits: { mask } }) => ({ id, from: 'neighbour', edits: { ...noEdits(), mask } }));
}

/** All but the thread's own. */
export async function relatedLayers({ thread, lostIds }: Material, relatives: Relatives): Promise<Layer[]> {
  const layers = await ancestorLayers(thread, relatives);
  for (const { thread: child, turns } of familyOf(thread).slice(1))
    for (const layer of await relatives.layersOf(child.id)) layers.push({ ...layer, from: 'child', turns });
  for (const { id, edits } of await layersOfAll(lostIds, relatives))
    layers.push({ id, from: 'child', edits: editsOfLostChild(edits, thread) });
  return [...layers, ...(await kinLayers(thread, relatives))];
}
