import type { Usage } from './thread.js';

/** Null when none of them was recorded: a missing figure is never zero. */
export function sumUsage(usages: (Usage | null)[]): Usage | null {
  let sum: Usage | null = null;
  for (const usage of usages) {
    if (!usage) continue;
    sum ??= { input: 0, cachedInput: 0, output: 0, total: 0 };
    sum.input += usage.input;
    sum.cachedInput += usage.cachedInput;
    sum.output += usage.output;
    for (const part of ['cacheWrite', 'reasoningOutput'] as const)
      if (usage[part] !== undefined) sum[part] = (sum[part] ?? 0) + usage[part];
    sum.total += usage.total;
  }
  return sum;
}
