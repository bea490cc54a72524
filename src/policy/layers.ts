// Gathers the saved edits that bear on a thread: its own, its sub-agents', and those of the threads it came from.

import { ThreadreelError } from '../common/errors.js';
import { shortId } from '../common/wording.js';
import type { Thread, ThreadInfo } from '../model/thread.js';
import { familyOf } from '../model/traverse.js';
import type { Source } from '../pipeline/source.js';
import { applyTo, type Layer, type Lost, withRulesOf } from './edits/apply.js';
import { editsForChild } from './edits/inherit.js';
import { keyOf } from './edits/spots.js';
import { readEdits } from './edits/store.js';
import { emptyPolicy } from './policy.js';

type Origin = Pick<ThreadInfo<string>, 'parentId' | 'forkedFromId'>;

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
function ancestorsOf(origin: Origin, { directory }: Source): string[] {
  const ids = new Set<string>();
  for (let id = origin.parentId ?? origin.forkedFromId; id && !ids.has(id); ) {
    ids.add(id);
    const ref = directory.threads.get(id);
    const facts: Origin = (ref && (directory.header(ref) ?? ref.row)) ?? {};
    id = facts.parentId ?? facts.forkedFromId;
  }
  return [...ids];
}

/** A fork of a fork inherits turns from both. Each one's edits are about the turns that it had. */
async function sourceLayers(thread: Thread<string>, found: Layer[], source: Source): Promise<Layer[]> {
  const layers: Layer[] = [];
  let turns = thread.turns.filter(({ origin }) => origin === 'inherited');
  for (const id of ancestorsOf(thread.thread, source)) {
    for (const layer of found) if (layer.id === id) layers.push({ ...layer, from: 'source', turns });
    if (layers.length === found.length) break;
    const ref = source.directory.threads.get(id);
    const between = ref && (await source.read(ref, {})).thread;
    // All that a sub-agent does lies within a turn of its parent.
    if (!between || between.thread.parentId) continue;
    const added = new Set(between.turns.filter(({ origin }) => origin === 'own').map(keyOf));
    turns = turns.filter((turn) => !added.has(keyOf(turn)));
  }
  return layers;
}

async function ancestorLayers(thread: Thread<string>, source: Source): Promise<Layer[]> {
  const { id: ownId, parentId } = thread.thread;
  const ancestors = ancestorsOf(thread.thread, source);
  const found = (await Promise.all(ancestors.map(ownLayer))).flat();
  if (found.length === 0) return [];
  if (!parentId) return sourceLayers(thread, found, source);
  const ref = source.directory.threads.get(parentId);
  if (!ref || ancestors.includes(ownId))
    throw new ThreadreelError(
      `The thread that started this one (${shortId(parentId)}) has saved edits, ` +
        `but cannot be read to apply them. Pass its home with --codex-home, or use --no-edits.`,
    );
  const { thread: parent } = await source.read(ref, {});
  const layers = [...(await ownLayer(parentId)), ...(await ancestorLayers(parent, source))];
  const applied = applyTo(parent, layers, withRulesOf(layers, emptyPolicy()));
  refuseLost(applied.lost);
  return [{ edits: editsForChild(thread, parent, applied), from: 'parent', id: parentId }];
}

/** All but the thread's own. */
export async function relatedLayers(thread: Thread<string>, source: Source): Promise<Layer[]> {
  const layers = await ancestorLayers(thread, source);
  for (const { thread: child, turns } of familyOf(thread).slice(1))
    for (const layer of await ownLayer(child.id)) layers.push({ ...layer, from: 'child', turns });
  return layers;
}
