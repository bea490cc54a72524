import type { Usage } from './thread.js';

/** Null when none of them was recorded: a missing figure is never zero. */
export function sumUsage(usages: (Usage | null)[]): Usage | null {
  let sum: Usage | null = null;
  for (const usage of usages) {
    if (!usage) continue;
    sum ??= { input: 0, cachedInput: 0, output: 0, reasoningOutput: 0, total: 0 };
    sum.input += usage.input;
    sum.cachedInput += usage.cachedInput;
    sum.output += usage.output;
    sum.reasoningOutput += usage.reasoningOutput;
    sum.total += usage.total;
  }
  return sum;
}
