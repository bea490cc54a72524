// The second of the three calls: a reading under one set of choices.

import { present } from '../common/lists.js';
import { GIT } from '../model/agent.js';
import type { Authoring } from '../policy/authoring.js';
import { withAuthoring } from '../policy/authoring.js';
import type { Chosen } from '../policy/choices.js';
import type { Layer } from '../policy/edits/apply.js';
import { applyTo, withRulesOf } from '../policy/edits/apply.js';
import { editedIds } from '../policy/edits/store.js';
import { ownLayer, refuseLost, relatedLayers } from '../policy/layers.js';
import type { Policy } from '../policy/policy.js';
import { withinCeiling } from '../policy/policy.js';
import { withProjectRules } from '../policy/rules/load.js';
import type { SiteMemory } from '../policy/site-memory.js';
import { siteLayer, siteMasks } from '../policy/site-memory.js';
import type { StoredThread } from '../sources/source.js';
import type { Reading } from './open.js';
import { Proof } from './proof.js';

export interface Choices extends Authoring {
  policy: Policy;
  /** False ignores saved edits. */
  edits?: boolean;
  /** What earlier runs of a site chose. */
  site?: SiteMemory;
  /** The replays keep the keys of their steps, and an edit that has lost its place is no error. Never publish them. */
  forEditor?: boolean;
  /** Publish such replays only `withoutKeys`. */
  keepsKeys?: boolean;
  /** For a pull request, by a thread's id. */
  scopes?: Map<string, Layer>;
}

/** With the rule files of the projects that the threads ran in. */
async function withRulesOfProjects(threads: StoredThread[], policy: Policy): Promise<Policy> {
  let joined = policy;
  for (const thread of threads) joined = await withProjectRules(joined, thread.origin().cwd);
  return joined;
}

/** A policy for each thread. The masks and presets of one hold for all, since they end in one file. */
function rulesOf(layers: Layer[][], given: Policy, { site }: Choices, ids: string[]): [Policy, ...Policy[]] {
  const policies = layers.map((own, index) => {
    const neighbours = layers
      .filter((other) => other !== own)
      .flatMap((other) => other.map((layer): Layer => ({ ...layer, from: 'neighbour' })));
    return withinCeiling(withRulesOf([...own, ...neighbours], given), site?.pages.get(ids[index] ?? ''));
  });
  return policies as [Policy, ...Policy[]];
}

export async function redact(reading: Reading, choices: Choices): Promise<Proof> {
  const { threads } = reading;
  const { site, scopes, forEditor = false, edits = true } = choices;
  const ids = threads.map(({ id }) => id);
  const given = await withRulesOfProjects(threads, choices.policy);
  const layersOf = async (id: string): Promise<Layer[]> => [
    ...(edits ? await ownLayer(id) : []),
    ...siteLayer(site, id),
  ];
  const layers = await Promise.all(
    ids.map(async (id) => [...(await layersOf(id)), ...siteMasks(site), ...present([scopes?.get(id)])]),
  );
  const dropsTurns =
    !forEditor &&
    (given.turns !== undefined || layers.flat().some((layer) => layer.edits.only || layer.edits.leaveOut.length));

  // Which other threads' edits bear on a thread is known only once it has been read.
  const { materials } = await reading.scanned(rulesOf(layers, given, choices, ids), dropsTurns);
  const related = { layersOf, editedIds: edits ? editedIds() : [] };
  for (const [index, material] of materials.entries())
    layers[index]?.push(
      ...(await relatedLayers(material, { ...reading.relativesOf(threads[index] as StoredThread), ...related })),
    );
  const policies = rulesOf(layers, given, choices, ids);
  const read = await reading.scanned(policies, dropsTurns);

  const chosen = read.materials.map(({ thread }, index): Chosen => {
    const own = layers[index] ?? [];
    const saved = applyTo(thread, own, policies[index] as Policy);
    // A file that has left the range has nothing to hide.
    if (!forEditor && thread.thread.agent !== GIT.id) refuseLost(saved.lost);
    return { thread, given, layers: own, applied: index ? saved : withAuthoring(saved, thread, choices) };
  });
  return new Proof(read, chosen, forEditor || choices.keepsKeys === true);
}
