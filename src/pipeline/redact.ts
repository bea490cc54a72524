// The second of the three calls: a reading under one set of choices.

import type { Authoring } from '../policy/authoring.js';
import { withAuthoring } from '../policy/authoring.js';
import type { Chosen } from '../policy/choices.js';
import type { Layer } from '../policy/edits/apply.js';
import { applyTo, withRulesOf } from '../policy/edits/apply.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import { ownLayer, refuseLost, relatedLayers } from '../policy/layers.js';
import type { Policy } from '../policy/policy.js';
import { withinCeiling } from '../policy/policy.js';
import { withProjectRules } from '../policy/rules/load.js';
import type { StoredThread } from '../sources/source.js';
import type { Reading } from './open.js';
import { Proof } from './proof.js';

export interface Choices extends Authoring {
  policy: Policy;
  /** False ignores saved edits. */
  edits?: boolean;
  /** What an earlier run of a site chose for the page. */
  remembered?: SiteChoices;
  /** The replays keep the keys of their steps, and an edit that has lost its place is no error. Never publish them. */
  forEditor?: boolean;
}

/** With the rule files of the projects that the threads ran in. */
async function withRulesOfProjects(threads: StoredThread[], policy: Policy): Promise<Policy> {
  let joined = policy;
  for (const thread of threads) joined = await withProjectRules(joined, thread.origin().cwd);
  return joined;
}

/** A policy for each thread. The masks and presets of one hold for all, since they end in one file. */
function rulesOf(layers: Layer[][], given: Policy, { remembered }: Choices): [Policy, ...Policy[]] {
  const policies = layers.map((own) => {
    const neighbours = layers
      .filter((other) => other !== own)
      .flatMap((other) => other.map((layer): Layer => ({ ...layer, from: 'neighbour' })));
    return withinCeiling(withRulesOf([...own, ...neighbours], given), remembered);
  });
  return policies as [Policy, ...Policy[]];
}

export async function redact(reading: Reading, choices: Choices): Promise<Proof> {
  const { threads } = reading;
  const { remembered, forEditor = false, edits = true } = choices;
  const given = await withRulesOfProjects(threads, choices.policy);
  const layers: Layer[][] = await Promise.all(threads.map(({ id }) => (edits ? ownLayer(id) : [])));
  const site = threads.map(({ id }): Layer[] => (remembered ? [{ edits: remembered, from: 'site', id }] : []));
  const all = (): Layer[][] => layers.map((some, index) => [...some, ...(site[index] ?? [])]);
  const dropsTurns =
    !forEditor &&
    (given.turns !== undefined ||
      all()
        .flat()
        .some((layer) => layer.edits.only || layer.edits.leaveOut.length));

  // Which other threads' edits bear on a thread is known only once it has been read.
  const { materials } = await reading.scanned(rulesOf(all(), given, choices), dropsTurns);
  for (const [index, { thread }] of edits ? materials.entries() : [])
    layers[index]?.push(...(await relatedLayers(thread, reading.relativesOf(threads[index] as StoredThread))));
  const policies = rulesOf(all(), given, choices);
  const read = await reading.scanned(policies, dropsTurns);

  const chosen = read.materials.map(({ thread }, index): Chosen => {
    const own = all()[index] ?? [];
    const saved = applyTo(thread, own, policies[index] as Policy);
    if (!forEditor) refuseLost(saved.lost);
    return { thread, given, layers: own, applied: withAuthoring(saved, thread, choices) };
  });
  return new Proof(read, chosen, forEditor);
}
