// What a sub-agent, a helper or a fork must know of the threads that it came from, when it is exported without them.

import { expected } from '../common/errors.js';
import { ensured, present } from '../common/lists.js';
import type { Finding } from '../detect/span.js';
import type { Material } from '../model/material.js';
import { PRESET_ROWS } from '../model/presets.js';
import { TIES, tie } from '../model/ties.js';
import { callsOf, familyOf } from '../model/traverse.js';
import { ancestorsOf } from '../policy/layers.js';
import type { Policy } from '../policy/policy.js';
import { scanTerms } from '../policy/policy.js';
import { Scan } from '../redact/scan.js';
import { Scanner } from '../redact/scanner.js';
import type { Home, StoredThread } from '../sources/source.js';
import { interpreted } from './material.js';

interface Lesson {
  findings: Finding[];
  /** By default, some of that thread's text is left out. */
  leavesOut: boolean;
}

/** One parent teaches each of its many sub-agents, and is read once for all. */
const lessons = new WeakMap<Home, Map<string, Promise<Lesson | undefined>>>();

async function lessonOf(teacher: StoredThread, policy: Policy): Promise<Lesson> {
  const material = await interpreted(teacher, {});
  const turns = familyOf(material.thread).flatMap((thread) => thread.turns);
  return {
    findings: new Scan([material], policy, new Scanner(policy)).scanner.findings,
    leavesOut:
      turns.some(({ origin }) => origin === 'undone') ||
      callsOf(turns).some((call) => call[TIES]?.output?.includes('context')),
  };
}

/** A sub-agent is read with its parent, so it need not teach by itself. */
function teachersOf({ thread }: Material, home: Home): StoredThread[] {
  const ancestors = present(ancestorsOf(thread.thread, (id) => home.get(id)?.origin()).map((id) => home.get(id)));
  return ancestors.filter((ancestor) => !home.get(ancestor.origin().parentId ?? ''));
}

/** A thread that cannot be read has no replay in which a value is masked, and so nothing to teach. */
export async function teach(material: Material, home: Home, policy: Policy, scanner: Scanner): Promise<void> {
  for (const teacher of PRESET_ROWS[policy.preset].detects ? teachersOf(material, home) : []) {
    const key = `${teacher.id} ${teacher.stamp()} ${scanTerms(policy)}`;
    const learn = (): Promise<Lesson | undefined> => lessonOf(teacher, policy).catch((error) => void expected(error));
    const lesson = await ensured(
      ensured(lessons, home, () => new Map()),
      key,
      learn,
    );
    for (const finding of lesson?.findings ?? []) scanner.learn(finding);
    const retellings = material.thread.turns.flatMap(({ items }) =>
      items.filter((item) => item.kind === 'prompt' && item[TIES]?.input),
    );
    for (const prompt of lesson?.leavesOut ? retellings : []) tie(prompt, { input: ['context'] });
  }
}
