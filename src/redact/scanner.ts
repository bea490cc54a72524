// Finds everything private in a text, and remembers the values so that they can be found again anywhere.

import { TextMemo } from '../common/text-memo.js';
import type { Hints } from '../detect/detector.js';
import { detect } from '../detect/index.js';
import { KnownValues } from '../detect/known-values.js';
import { learn } from '../detect/learn.js';
import { decodeBase64 } from '../detect/secrets/index.js';
import type { Finding } from '../detect/span.js';
import { inSource, type Span } from '../detect/span.js';
import { escapeRegExp } from '../detect/text/lines.js';
import { mayHoldEscapes, type View, withoutColour, withoutEscapes } from '../detect/text/view.js';
import { replacementOf } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { MaskRule, Policy, TextRule } from '../policy/policy.js';
import { compilePattern, matchesOf, PatternSet } from '../policy/rules/patterns.js';

/** The escapes that can hide a value of letters, digits and common signs. */
const RARE_ESCAPE = /\\[uxe03]|%[2-7c-fC-F][0-9a-fA-F]|&#/;

/** A shorter text is searched again at less cost than its entry takes in memory. */
const WORTH_REMEMBERING = 300;

/** `plain` is the text without colour. The spans are in the text's own offsets. */
export function findValues(
  values: KnownValues,
  plain: View,
  allowed = (spans: Span[], _text: string): Span[] => spans,
): Span[] {
  if (values.isEmpty) return [];
  const mayBeEscaped = mayHoldEscapes(plain.text) && (values.hasEscapable || RARE_ESCAPE.test(plain.text));
  const once = mayBeEscaped ? withoutEscapes(plain) : plain;
  // A URL inside another URL is escaped twice.
  const views = new Set([plain, once, plain.text.includes('%25') ? withoutEscapes(withoutEscapes(plain)) : plain]);
  return [...views].flatMap((view) => inSource(allowed(values.find(view.text), view.text), view));
}

function finderOf({ text, pattern }: TextRule): (within: string) => Iterable<[number, number]> {
  if (pattern) {
    const compiled = compilePattern(pattern);
    return (within) => matchesOf(compiled, within);
  }
  const literal = new RegExp(escapeRegExp(text ?? ''), 'gi');
  return (within) => [...within.matchAll(literal)].map(({ 0: found, index }) => [index, index + found.length]);
}

/** It runs the built-in detectors and the user's patterns. The texts that a user masks need no scan: see `masks.ts`. */
export class Scanner {
  /** The user's rules that have matched. */
  readonly used = new Set<string>();
  private readonly known = new KnownValues();
  private readonly preset: PresetRow;
  private readonly patterns: PatternSet<MaskRule & { pattern: string }>;
  private readonly allowances: { rule: string; find(text: string): Iterable<[number, number]> }[];
  private readonly learned = new Map<string, Finding>();

  /** Texts that held no known value, with how many had been learned. The final check searches most of them again. */
  private readonly unknown = new TextMemo<number>();

  constructor(policy: Policy) {
    this.preset = PRESET_ROWS[policy.preset];
    this.patterns = new PatternSet(
      policy.mask.flatMap((rule) => (rule.pattern ? { ...rule, pattern: rule.pattern } : [])),
    );
    this.allowances = policy.allow.map((allowance) => ({ rule: allowance.rule, find: finderOf(allowance) }));
  }

  /** Spans in the text's own offsets. `plain` is the text without colour. */
  detect(plain: View, hints: Hints): Span[] {
    const { hidesTraces, detects } = this.preset;
    if (!detects && this.patterns.isEmpty) return [];
    const decoded = withoutEscapes(plain);
    const found = this.allowed(detects ? detect(decoded.text, hints, hidesTraces) : [], decoded.text);
    for (const span of found) {
      this.learn(span);
      // A password may hold what only looks like an escape.
      const asWritten = decoded === plain || span.group !== 'secret' ? '' : this.unescapedSource(span, decoded, plain);
      if (asWritten && asWritten !== span.value)
        this.known.add(asWritten, { ...span, reach: 'anywhere', anyCase: false });
    }
    const views = this.patterns.isEmpty ? [] : [...new Set([plain, decoded])];
    return inSource(found, decoded).concat(...views.map((view) => inSource(this.detectPatterns(view.text), view)));
  }

  /** It grows with each value that is learned. */
  get knowledge(): number {
    return this.known.size;
  }

  /** Values learned from any text so far. */
  findKnown(text: string): Span[] {
    if (this.unknown.get(text) === this.known.size) return [];
    const spans = findValues(this.known, withoutColour(text), this.allowed);
    if (spans.length === 0 && text.length >= WORTH_REMEMBERING) this.unknown.set(text, this.known.size);
    return spans;
  }

  /** All that it has learned, for the scanner of a related thread. */
  get findings(): Finding[] {
    return [...this.learned.values()];
  }

  learn(found: Finding, mayBeEncoded = true): void {
    const { value, kind, rule, group } = found;
    const key = `${rule} ${value.slice(0, 200)} ${value.length}`;
    if (kind === 'embedded-file' || this.learned.has(key)) return;
    this.learned.set(key, structuredClone({ value, kind, rule, group }));
    learn(this.known, found);
    const inside = mayBeEncoded && found.group === 'secret' ? decodeBase64(found.value) : undefined;
    if (!inside) return;
    const password =
      /^[\w.@-]*:(\S+)\s*$/.exec(inside)?.[1] ??
      (found.rule === 'random-string' || /\s./.test(inside) ? undefined : inside.trim());
    if (password) this.learn({ ...found, value: password, kind: 'password' }, false);
    for (const span of detect(inside, {}, this.preset.hidesTraces)) this.learn(span, false);
  }

  /** Drops the spans that lie within something the user allows. */
  readonly allowed = (spans: Span[], text: string): Span[] => {
    let kept = spans;
    for (const { rule, find } of spans.length ? this.allowances : []) {
      const ranges = [...find(text)];
      if (ranges.length === 0) continue;
      const covered = new Uint8Array(text.length);
      for (const [start, end] of ranges) covered.fill(1, start, end);
      const left = kept.filter(({ start, end }) => covered.subarray(start, end).includes(0));
      if (left.length < kept.length) this.used.add(rule);
      kept = left;
    }
    return kept;
  };

  private unescapedSource({ start, end, value }: Span, decoded: View, plain: View): string {
    return value.length >= 8 && !value.includes('\n') && plain.source(plain.text.length) === plain.text.length
      ? plain.text.slice(decoded.source(start), decoded.source(end, true))
      : '';
  }

  private detectPatterns(text: string): Span[] {
    return Array.from(this.patterns.matches(text), ([{ rule, kind, words }, start, end]): Span => {
      return {
        start,
        end,
        kind,
        rule,
        replacement: words && replacementOf(words),
        group: 'rule',
        value: text.slice(start, end),
      };
    });
  }
}
