// The labels that a replay holds, with the author's own masks first.

import { tally } from '../common/lists.js';
import type { Span } from '../detect/span.js';
import type { Edits } from '../model/edits.js';
import { replacementOf } from '../model/markers.js';
import type { MaskRow } from '../model/preview.js';
import type { Policy } from '../policy/policy.js';
import type { Shown } from '../redact/mask.js';
import { ONLY_HERE } from '../redact/ranges.js';

/** `values` has what each label stands for, and `given` what holds without the thread's own edits. */
export function maskRows(texts: Shown[], values: Map<string, Span>, edits: Edits, given: Policy): MaskRow[] {
  const everywhere = new Map<string, number>();
  const here = new Map<string, number>();
  for (const { replaced } of texts)
    for (const { label, span } of replaced)
      if (span.group !== 'path' && span.group !== 'strip') tally(span.rule === ONLY_HERE ? here : everywhere, label);
  const labels = new Map([...values].map(([label, { value }]) => [value.toLowerCase(), label]));
  const labelFor = (text: string): string => labels.get(text.toLowerCase()) ?? '';
  const own = [
    ...edits.mask.flatMap(({ text, with: words }): MaskRow[] => {
      if (!text) return [];
      const label = words ? replacementOf(words) : labelFor(text);
      const isForAllThreads = given.mask.some((rule) => rule.text?.toLowerCase() === text.toLowerCase());
      return [{ label, count: everywhere.get(label) ?? 0, own: { text, isForAllThreads } }];
    }),
    ...edits.maskHere.map(({ text, in: { key }, occurrences }) => ({
      label: labelFor(text),
      count: here.has(labelFor(text)) ? occurrences.length : 0,
      own: { text, key, isForAllThreads: false },
    })),
  ];
  const others = [...everywhere].filter(([label]) => !own.some((row) => row.label === label && !row.own?.key));
  return [...own, ...others.map(([label, count]) => ({ label, count }))];
}
