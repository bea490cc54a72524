// A new mask costs one pass over the thread, and the masks before it cost nothing again.

import type { MaskRule } from '../policy/policy.js';
import { Masks } from './masks.js';

const MOST_IDLE_GROUPS = 8;

interface Group {
  rules: string[];
  masks: Masks;
}

export class MaskCache {
  /** The latest used first. */
  private groups: Group[] = [];

  /** In the order of the rules, since the first rule for a text names its label. */
  of(rules: MaskRule[]): Masks[] {
    const wanted = new Map(rules.map((rule) => [JSON.stringify(rule), rule]));
    const order = [...wanted.keys()];
    const used = this.groups.filter(
      (group) => group.rules.every((rule) => wanted.has(rule)) && group.rules.every((rule) => wanted.delete(rule)),
    );
    if (wanted.size) used.push({ rules: [...wanted.keys()], masks: new Masks([...wanted.values()]) });
    this.groups = [...used, ...this.groups.filter((group) => !used.includes(group)).slice(0, MOST_IDLE_GROUPS)];
    const place = ({ rules: [first = ''] }: Group): number => order.indexOf(first);
    return used.sort((a, b) => place(a) - place(b)).map(({ masks }) => masks);
  }
}
