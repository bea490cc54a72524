// Runs every detector over the text of a finished file.

import { Paths } from '../detect/paths.js';
import { inSource, mergeSpans, type Span, scanned } from '../detect/span.js';
import { withoutColour } from '../detect/text/view.js';
import { OWN_WORDS } from '../model/markers.js';
import { PRESET_ROWS } from '../model/presets.js';
import type { Policy } from '../policy/policy.js';
import { Masks } from './masks.js';
import { ownerFacts, pathMaps } from './owner.js';
import { Scanner } from './scanner.js';

export interface Leak {
  kind: string;
  rule: string;
  /** The words around it, with a label in its place. */
  context: string;
  value: string;
}

const CONTEXT_LENGTH = 40;

/** Every span near this one is hidden too, so that showing one finding never shows another. */
function contextOf(text: string, spans: Span[], index: number): string {
  const [previous, span, next] = [spans[index - 1], spans[index] as Span, spans[index + 1]];
  const lead = text
    .slice(Math.max(previous?.end ?? 0, span.start - CONTEXT_LENGTH), span.start)
    .split('\n')
    .at(-1);
  const [rest] = text.slice(span.end, Math.min(next?.start ?? text.length, span.end + CONTEXT_LENGTH)).split('\n');
  return `${lead}[${span.kind}]${rest}`.trim();
}

/** A label, or `/project`, is what redaction wrote. A detector may take it, or part of it, for a value. */
function isOwnWord({ start, end }: Span, text: string): boolean {
  const from = Math.max(0, start - CONTEXT_LENGTH);
  const blanked = text.slice(from, end + CONTEXT_LENGTH).replace(OWN_WORDS, (word) => ' '.repeat(word.length));
  return !/[\p{L}\p{N}]/u.test(blanked.slice(start - from, end - from));
}

/** `texts` is called twice: once to learn values, and once to find them everywhere. */
export function findLeaks(texts: () => Iterable<string>, policy: Policy): Leak[] {
  const scanner = new Scanner(policy);
  const masks = new Masks(policy.mask);
  const paths = new Paths(pathMaps(undefined, policy), PRESET_ROWS[policy.preset]);
  for (const fact of ownerFacts(undefined, policy)) scanner.learn(fact);
  const detected = Array.from(texts(), (text) => {
    const plain = withoutColour(text);
    return [...scanner.detect(plain, {}), ...inSource(scanner.allowed(paths.find(plain.text), plain.text), plain)];
  });
  return Array.from(texts(), (text, place) => {
    const spans = mergeSpans(
      [...(detected[place] ?? []), ...scanner.findKnown(text), ...masks.find(scanned(text))].filter(
        (span) => !isOwnWord(span, text),
      ),
    );
    return spans.map(({ kind, rule, value }, index) => ({ kind, rule, context: contextOf(text, spans, index), value }));
  }).flat();
}
