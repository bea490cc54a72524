// Names of clients, people and products cannot be masked by rule. This finds the likeliest, for the author to decide.

import { replaceInProse } from '../../common/code-spans.js';
import { ensured, sum } from '../../common/lists.js';
import { readLetters } from '../../detect/text/letters.js';
import { withoutColour, withoutEscapes } from '../../detect/text/view.js';
import type { Role } from '../../model/walk.js';
import type { Shown } from '../../redact/mask.js';
import type { Occurrence } from '../occurrences.js';
import { occurrencesIn } from '../occurrences.js';
import { CLUE_ROWS, type Clue, type Scope, type SuspectKind, wordsOf } from './clues.js';
import { domainOf, type Finding, ofFolder, ofMasked, ofRemote, organisationOf } from './surroundings.js';

export interface Suspect {
  text: string;
  kind: SuspectKind;
  why: string;
  count: number;
  turns: number[];
}

/** What the thread's text no longer shows. */
export interface Surroundings {
  cwd?: string;
  remote?: string;
}

interface Candidate {
  text: string;
  letters: string;
  clues: Map<string, Clue>;
}

interface Placed extends Candidate {
  /** Where it stands as a word. */
  places: Occurrence[];
}

interface Judged extends Omit<Candidate, 'clues'> {
  /** The strongest first. */
  clues: Clue[];
  rank: number;
}

const MOST_SUSPECTS = 20;
/** Of names that have only their capitals. A thread that has many is about a field and its public products. */
const MOST_GUESSES = 5;
const LEAST_SCORE = 5.5;
/** So that a colleague who is named once comes before a product that is named all the time. */
const MOST_FOR_FREQUENCY = 4;
/** A longer title is the first prompt over again, before it is shortened. */
const LONGEST_TITLE = 200;
/** A text in another language is full of unknown words. Only the strongest of them are counted. */
const MOST_CANDIDATES = 400;
/** Evidence comes from this many characters of prose, and as many of the rest. A larger thread gives a sample. */
const SAMPLE = 1.5e6;
const SHORTEST_SHARE = 1500;
const PROSE: Role[] = ['title', 'prompt', 'reply', 'reasoning', 'annotation'];

const isProse = ({ role }: Shown): boolean => PROSE.includes(role);
const isTyped = ({ role }: Shown): boolean => role === 'prompt' || role === 'annotation';
const lettersOf = (text: string): string => readLetters(text, 0, text.length).letters;
const weightOf = (clues: Clue[]): number => sum(clues.map(({ weight }) => weight));

/** The start of each text, or of texts spread evenly over the thread. */
function sampleOf(texts: Shown[]): Shown[] {
  if (sum(texts.map(({ text }) => text.length)) <= SAMPLE) return texts;
  const long = texts.filter(({ role }) => role !== 'path' && role !== 'name');
  const stride = Math.ceil((long.length * SHORTEST_SHARE) / SAMPLE);
  const share = Math.max(SHORTEST_SHARE, SAMPLE / long.length);
  return long.flatMap((each, index) => (index % stride ? [] : { ...each, text: each.text.slice(0, share) }));
}

/** Names in code are mostly identifiers. */
function withoutCode(markdown: string): string {
  const prose: string[] = [];
  replaceInProse(markdown, /[^`\n]+|\n/g, ([stretch]) => {
    prose.push(stretch);
    return stretch;
  });
  return prose.join('');
}

function* findingsIn(sample: Shown[]): Generator<Finding> {
  const proseOf = (texts: Shown[]): string => texts.map(({ text }) => withoutCode(text)).join('\n');
  // A pasted chat or ticket often comes inside JSON.
  const prompts = sample.filter(isTyped).map(({ text }) => withoutEscapes(withoutColour(text)).text);
  const answers = proseOf(sample.filter((each) => isProse(each) && !isTyped(each)));
  const scopes: Record<Scope, string[]> = {
    prompts,
    prose: [proseOf(sample.filter(isTyped)), answers],
    conversation: [...prompts, answers],
    everything: sample.map(({ text }) => text),
  };
  for (const row of CLUE_ROWS) {
    const words = new Set(scopes[row.scope].flatMap((text) => [...wordsOf(row, text)]));
    for (const word of words) if (row.accepts(word)) yield [word, row];
  }
}

function candidatesOf(findings: Finding[]): Candidate[] {
  const byLetters = new Map<string, Candidate>();
  for (const [word, clue] of findings) {
    const text = clue.kind === 'host' ? domainOf(word) : word.replace(/\s+/g, ' ');
    const letters = lettersOf(text);
    ensured(byLetters, letters, () => ({ text, letters, clues: new Map() })).clues.set(clue.why, clue);
  }
  for (const { text, clues } of byLetters.values()) {
    const [clue] = clues.values();
    const organisation = clue?.kind === 'host' ? byLetters.get(lettersOf(organisationOf(text))) : undefined;
    if (clue) organisation?.clues.set('host', { kind: 'company', why: 'also in a host’s name', weight: clue.weight });
  }
  const byWeight = (candidate: Candidate): number => weightOf([...candidate.clues.values()]);
  return [...byLetters.values()].sort((a, b) => byWeight(b) - byWeight(a)).slice(0, MOST_CANDIDATES);
}

/** A name that stands only inside a longer one hands its clues to that one. */
function standingAlone(candidates: Placed[]): Placed[] {
  return candidates.filter((part) => {
    // Of two names that begin at one place, only the longer is found there.
    const holds = ({ letters, places }: Placed): boolean =>
      letters !== part.letters &&
      letters.includes(part.letters) &&
      places.length > 0 &&
      part.places.length <= (letters.startsWith(part.letters) ? 0 : places.length);
    const whole = candidates.find(holds);
    for (const [why, clue] of whole ? part.clues : []) whole?.clues.set(why, clue);
    return !whole;
  });
}

/** Nothing, if too little speaks for it. */
function judged({ text, letters, clues: all, places }: Placed): Judged[] {
  const said = places.filter(({ within }) => isProse(within));
  const hasCapitals = 2 * said.filter(({ spelling }) => /^\p{Lu}/u.test(spelling)).length > said.length;
  const clues = [...all.values()].filter((clue) => hasCapitals || !clue.restsOnCapitals);
  const typed = said.filter(({ within }) => isTyped(within)).length;
  const frequency = Math.log2(1 + said.length + 2 * typed) + Math.log10(places.length);
  const weight = weightOf(clues);
  if (clues.length === 0 || weight + frequency < LEAST_SCORE) return [];
  const spellings = [...said, ...places].map(({ spelling }) => spelling);
  return [
    {
      text: spellings.includes(text) ? text : (spellings.find((each) => !/[\n*`\\]/.test(each)) ?? text),
      letters,
      clues: clues.sort((a, b) => b.weight - a.weight),
      rank: weight + (MOST_FOR_FREQUENCY * frequency) / (frequency + MOST_FOR_FREQUENCY),
    },
  ];
}

/** The likeliest first, without their counts, which take a pass over the whole thread. `kept` were judged harmless. */
export function likelySuspects(texts: Shown[], { cwd = '', remote = '' }: Surroundings, kept: string[]): Suspect[] {
  const own = texts.filter(({ role, text }) => role !== 'title' || text.length <= LONGEST_TITLE);
  const sample = [...sampleOf(own.filter(isProse)), ...sampleOf(own.filter((each) => !isProse(each)))];
  const masked = new Map(texts.flatMap(({ replaced }) => replaced.map(({ span, label }) => [label, span] as const)));
  const candidates = candidatesOf([
    ...ofRemote(remote),
    ...ofFolder(cwd),
    ...[...masked.values()].flatMap(ofMasked),
    ...findingsIn(sample),
  ]);
  const found = occurrencesIn(
    sample,
    candidates.map(({ text }) => text),
  );
  const placed = candidates.map((each, index) => ({
    ...each,
    places: found[index]?.filter(({ isWord }) => isWord) ?? [],
  }));
  const ranked = standingAlone(placed)
    .flatMap(judged)
    .sort((a, b) => b.rank - a.rank);

  const decided = kept.map(lettersOf);
  const suspects: Suspect[] = [];
  let guesses = 0;
  for (const { text, letters, clues } of ranked) {
    // Masking a name masks every longer name that holds it.
    if (decided.some((other) => other && letters.includes(other))) continue;
    if (clues.every(({ restsOnCapitals }) => restsOnCapitals) && ++guesses > MOST_GUESSES) continue;
    decided.push(letters);
    const why = clues.slice(0, 2).map((clue) => clue.why);
    suspects.push({ text, kind: clues[0]?.kind ?? 'name', why: why.join('; '), count: 0, turns: [] });
  }
  return suspects.slice(0, MOST_SUSPECTS);
}

/** With the places that a mask of each would take. Those that stand nowhere are dropped. */
export function counted(suspects: Suspect[], texts: Shown[]): Suspect[] {
  const found = occurrencesIn(
    texts,
    suspects.map(({ text }) => text),
  );
  return suspects.flatMap((suspect, index) => {
    const places = found[index] ?? [];
    const turns = [...new Set(places.flatMap(({ within }) => within.place.turn ?? []))];
    return places.length ? { ...suspect, count: places.length, turns } : [];
  });
}
