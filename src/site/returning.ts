// What a new page would show that the published one does not.

import { ensured } from '../common/lists.js';
import { plural, ranges } from '../common/wording.js';
import { kindOfNoun, OWN_WORDS } from '../model/markers.js';
import { PRESET_ROWS, stricter } from '../model/presets.js';
import type { IncludeKind } from '../model/replay.js';
import type { SiteChoices } from '../policy/edits/schema.js';
import type { Published } from './published.js';

/** The kinds of label that the first release made by itself. Its manifests do not say which are the user's. */
const FIRST_KINDS = new RegExp(
  '-(?:key|token|secret)$|^(?:account|address|branch|commit|cookie|credentials|email|embedded-file|host|ip|jwt|key|' +
    'login|name|password|password-hash|query|repository|secret|thread-id|token|user|webhook)$',
);
const INCLUDED: Record<IncludeKind, string> = { images: 'images', context: 'context blocks', undone: 'undone turns' };
const CONTEXT = 24;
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
    if (before && before.length + after.length >= SHORTEST_CONTEXT) places.push([before, after]);
  }
  return labels;
}

/** The same words stand in the new text, and never with a label between them. */
function isBare(text: string, [before, after]: Surroundings): boolean {
  let isFound = false;
  for (let at = text.indexOf(before); at >= 0; at = text.indexOf(before, at + 1)) {
    const [rest = ''] = text.slice(at + before.length, at + before.length + LONGEST_VALUE).split('\n', 1);
    const end = after ? rest.indexOf(after, 1) : rest.length;
    if (end > 0 && hasMarker(rest.slice(0, end))) return false;
    isFound ||= end > 0;
  }
  return isFound;
}

function returningMasks(old: Published, next: Published, kinds: string[], choices: SiteChoices): string[] {
  if (kinds.length === 0) return [];
  const [labels, text] = [placesOfLabels(old.text(), kinds), next.text()];
  const bare = [...labels].flatMap(([label, places]) => (places.some((place) => isBare(text, place)) ? label : []));
  if (bare.length) return [`the text behind ${bare.join(', ')}`];
  const showsAsMuch = [...old.turns].every((turn) => next.turns.has(turn)) && next.stripped.size <= old.stripped.size;
  const nextKinds = userKinds(choices);
  const missing = labels.size - (nextKinds.length ? placesOfLabels(text, nextKinds).size : 0);
  return missing > 0 && (showsAsMuch || nextKinds.length === 0) ? [plural(missing, 'masked text')] : [];
}

export const userKinds = ({ mask, maskHere }: SiteChoices): string[] => [
  ...new Set([...mask.map(({ as }) => as ?? 'masked'), ...maskHere.map(() => 'masked')]),
];

/** `choices` made `next`. `labels` are the user's kinds on the old page, where its manifest has them. */
export function returning(old: Published, next: Published, choices: SiteChoices, labels?: string[]): string[] {
  const known = old.turns.size + (old.leftOut.get('turns') ?? 0);
  const turns = [...next.turns].filter((turn) => turn <= known && !old.turns.has(turn));
  const unconditional = choices.strip.filter((rule) => !(rule.in ?? rule.turns ?? rule.command ?? rule.path));
  const whole: unknown[] = [...PRESET_ROWS[next.preset].strips, ...unconditional.map(({ what }) => kindOfNoun(what))];
  const isWhole = (noun: string): boolean =>
    whole.includes(noun.split(' ')[0]) || (noun === 'reads' && whole.includes('outputs'));
  const kinds = [...old.stripped].filter(([noun, count]) => !isWhole(noun) && (next.stripped.get(noun) ?? 0) < count);
  const steps = (old.leftOut.get('steps') ?? 0) - (next.leftOut.get('steps') ?? 0);
  const masked = old.labelKinds.filter((kind) => labels?.includes(kind) ?? !FIRST_KINDS.test(kind));
  return [
    ...(stricter(next.preset, old.preset) === next.preset ? [] : [`what the preset ${old.preset} removes`]),
    ...(turns.length ? [`${turns.length > 1 ? 'turns' : 'turn'} ${ranges(turns)}`] : []),
    ...(steps > 0 ? [plural(steps, 'step')] : []),
    ...kinds.map(([noun]) => noun),
    ...choices.include
      .map((kind) => INCLUDED[kind])
      .filter((noun) => (old.leftOut.get(noun) ?? 0) > (next.leftOut.get(noun) ?? 0)),
    ...returningMasks(old, next, masked, choices),
  ];
}
