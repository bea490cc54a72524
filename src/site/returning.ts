// What a new page would show that the published one does not.

import { ensured, present } from '../common/lists.js';
import { plural, ranges } from '../common/wording.js';
import { kindOfNoun, OWN_WORDS } from '../model/markers.js';
import { PRESET_ROWS, stricter } from '../model/presets.js';
import type { IncludeKind } from '../model/replay.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import type { Omissions } from './manifest.js';

export interface Page {
  omissions: Omissions;
  /** All that a reader can get out of it. */
  text(): string;
}

const INCLUDED: Record<IncludeKind, string> = { images: 'images', context: 'context blocks', undone: 'undone turns' };
/** Short, since the words beyond may be masked now. */
const CONTEXT = 14;
const SHORTEST_CONTEXT = 8;
const PLACES_PER_LABEL = 8;
const LONGEST_VALUE = 200;

type Surroundings = [before: string, after: string];

const hasMarker = (text: string): boolean => text.search(OWN_WORDS) >= 0;

function placesOfLabels(text: string, kinds: string[]): Map<string, Surroundings[]> {
  const labels = new Map<string, Surroundings[]>();
  const pattern = new RegExp(
    `\\[(?:${kinds.map((kind) => kind.replace(/[^\w-]/g, '')).join('|')})-\\d+\\]|⟦[^⟧\\n]+⟧`,
    'g',
  );
  for (const { 0: label, index } of text.matchAll(pattern)) {
    const places = ensured(labels, label, () => []);
    if (places.length >= PLACES_PER_LABEL) continue;
    // Other labels may be numbered anew.
    const before = text.slice(Math.max(0, index - CONTEXT), index).replace(/^[\s\S]*[\]⟧\n]/, '');
    const after = text.slice(index + label.length, index + label.length + CONTEXT).replace(/[[⟦\n][\s\S]*/, '');
    if (before.length + after.length >= SHORTEST_CONTEXT) places.push([before, after]);
  }
  return labels;
}

/** What stands where the label stood, at each place that has the same words around it. */
function* fillings(text: string, [before, after]: Surroundings): Generator<string> {
  const anchor = before || after;
  for (let at = text.indexOf(anchor); at >= 0; at = text.indexOf(anchor, at + 1)) {
    const [rest = ''] = text.slice(at + before.length, at + before.length + LONGEST_VALUE).split('\n', 1);
    const lead = text.slice(Math.max(0, at - LONGEST_VALUE), at).replace(/^[\s\S]*\n/, '');
    yield before ? rest.slice(0, after ? Math.max(0, rest.indexOf(after, 1)) : undefined) : lead;
  }
}

/** The same words stand in the new text, and never with a label in that place. */
function isBare(text: string, place: Surroundings): boolean {
  const found = [...fillings(text, place)].filter(Boolean);
  return found.length > 0 && !found.some(hasMarker);
}

function returningMasks(old: Page, next: Page): string[] {
  const { labels: kinds, turns, stripped } = old.omissions;
  const now = next.omissions;
  if (kinds.length === 0) return [];
  const labels = placesOfLabels(old.text(), kinds);
  const text = next.text();
  const bare = [...labels].flatMap(([label, places]) => (places.some((place) => isBare(text, place)) ? label : []));
  if (bare.length) return [`the text behind ${bare.join(', ')}`];
  const showsAsMuch =
    turns.every((turn) => now.turns.includes(turn)) && Object.keys(now.stripped).length <= Object.keys(stripped).length;
  const missing = labels.size - (now.labels.length ? placesOfLabels(text, now.labels).size : 0);
  return missing > 0 && showsAsMuch ? [plural(missing, 'masked text')] : [];
}

/** `choices` made `next`. */
export function returning(old: Page, next: Page, choices: SiteChoices): string[] {
  const was = old.omissions;
  const now = next.omissions;
  const known = was.isClosed ? Number.POSITIVE_INFINITY : was.turns.length + (was.leftOut.turns ?? 0);
  const turns = now.turns.filter((turn) => turn <= known && !was.turns.includes(turn));
  const unconditional = choices.strip.filter((rule) => !(rule.in ?? rule.turns ?? rule.command ?? rule.path));
  const whole: unknown[] = [...PRESET_ROWS[now.preset].strips, ...unconditional.map(({ what }) => kindOfNoun(what))];
  const isWhole = (kind: string): boolean => whole.includes(kind) || (kind === 'reads' && whole.includes('outputs'));
  const fewer = (part: 'stripped' | 'leftOut', kind: string): number =>
    Math.max(0, (was[part][kind] ?? 0) - (now[part][kind] ?? 0));
  return present([
    stricter(now.preset, was.preset) !== now.preset && `what the preset ${was.preset} removes`,
    turns.length && `${turns.length > 1 ? 'turns' : 'turn'} ${ranges(turns)}`,
    fewer('leftOut', 'chosenSteps') && plural(fewer('leftOut', 'chosenSteps'), 'step'),
    ...Object.keys(was.stripped).filter((kind) => !isWhole(kind) && fewer('stripped', kind)),
    ...choices.include.map((kind) => fewer('leftOut', kind) && INCLUDED[kind]),
    ...returningMasks(old, next),
  ]);
}
