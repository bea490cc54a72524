// What the picture shows: a scene for each of a few turns, and then the overview.

import { present } from '../../common/lists.js';
import { grouped, plural } from '../../common/wording.js';
import type { CallStep, Check, Excerpt, Step, Story, StoryTurn } from '../../model/story.js';
import { countsText, totalText } from '../counts.js';

import { clipped, columnsOf, wrapped } from './lines.js';

export type Tone = 'ink' | 'quiet' | 'accent' | 'good' | 'bad';

export interface Row {
  /** In the margin on the left. */
  label?: string;
  text: string;
  tone: Tone;
  /** At the right edge. */
  figure?: string;
  figureTone?: Tone;
}

export interface Scene {
  name: string;
  prompt: string[];
  steps: Row[];
  answer: Row[];
}

/** So few that the text is still 11 pixels high when a phone shrinks the picture. */
export const COLUMNS = 46;
export const MARK_COLUMNS = 2;
const MOST_SCENES = 8;
const PROMPT_LINES = 4;
const MOST_STEPS = 5;
const STEP_LINES = 3;
const ANSWER_LINES = 5;
const EXCERPT_LINES = 4;
const CHECK_TONES: Record<Check['result'], Tone> = { passed: 'good', failed: 'bad', unknown: 'quiet' };

const withoutTicks = (text: string): string => text.replaceAll('`', '');

/** The label stands on its first line, and the figure on its last, or below it where that is full. */
function rows(text: string, figure: string, { label, tone = 'ink', figureTone = 'quiet' }: Partial<Row> = {}): Row[] {
  const room = COLUMNS - MARK_COLUMNS;
  const lines = wrapped(text, room, STEP_LINES);
  if (figure && columnsOf(`${lines.at(-1)}  ${figure}`) > room) lines.push('');
  return lines.map((line, index) => ({
    label: index ? undefined : label,
    text: line,
    tone,
    figure: index === lines.length - 1 ? clipped(figure, room) : '',
    figureTone,
  }));
}

/** The end of a path says the most. */
function pathWithin(path: string, columns: number): string {
  const parts = path.split(/(?=[\\/])/);
  while (parts.length > 1 && columnsOf(parts.join('')) >= columns) parts.shift();
  return parts.join('') === path ? path : `…${parts.join('')}`;
}

/** The `most` that matter most, in their own order. */
function chosen<Each>(all: Each[], most: number, weight: (each: Each, index: number) => number): Each[] {
  const ranked = all.map((each, index) => ({ each, index, weight: weight(each, index) }));
  const best = ranked.sort((a, b) => b.weight - a.weight || b.index - a.index).slice(0, most);
  return best.sort((a, b) => a.index - b.index).map(({ each }) => each);
}

function weightOf(step: Step): number {
  if (step.type !== 'call') return 1;
  if (step.outcome.tone === 'failed' || step.files.length) return 3;
  return step.call.carries?.includes('check') ? 2 : Number(step.call.action !== 'plan');
}

function stepRow(step: CallStep | Extract<Step, { type: 'group' }>): Row[] {
  const mark = { label: '•' };
  if (step.type === 'group') return rows(`${step.verb} ${step.subject}`, '', { ...mark, tone: 'quiet' });
  const { verb, subject, outcome, lines, files } = step;
  const figure = present([outcome.word, outcome.resolved?.words]).join(' · ') || countsText(lines);
  const name = files.length === 1 && step.call.action === 'patch' ? pathWithin(subject, COLUMNS - 20) : subject;
  const figureTone = outcome.tone === 'failed' ? 'bad' : outcome.word ? 'quiet' : 'good';
  return rows(`${verb} ${name}`, figure, { ...mark, figureTone });
}

function stepRows({ blocks, deeds }: StoryTurn): Row[] {
  const all = blocks
    .flatMap((block) => (block.type === 'work' ? block.steps : []))
    .flatMap((step) => (step.type === 'group' || (step.type === 'call' && !step.isWrapper) ? step : []));
  const firstLook = all.find(({ type }) => type === 'group');
  const main = all.filter((step) => step.type === 'call' || step === firstLook);
  const isWhole = main.length === all.length && all.length > 0 && all.length <= MOST_STEPS;
  const shown = chosen(main, isWhole ? MOST_STEPS : MOST_STEPS - 1, weightOf).flatMap(stepRow);
  return isWhole || !deeds ? shown : [...shown, ...rows(`In all: ${deeds}`, '', { tone: 'quiet' })];
}

function sceneOf(told: StoryTurn, turnCount: number): Scene {
  const { turn, headline, asked = headline, answer = '', blocks } = told;
  const ending = turn.status === 'completed' ? undefined : blocks.findLast((block) => block.type === 'divider');
  const said = wrapped(withoutTicks(answer), COLUMNS - MARK_COLUMNS, ANSWER_LINES - Number(Boolean(ending)));
  return {
    name: `Turn ${turn.number} of ${turnCount}`,
    prompt: wrapped(withoutTicks(asked), COLUMNS - MARK_COLUMNS, PROMPT_LINES),
    steps: stepRows(told),
    answer: [
      ...said.map((text): Row => ({ text, tone: 'ink' })),
      ...(ending ? rows(ending.text, '', { tone: 'bad' }) : []),
    ],
  };
}

/** The first turn, the last, and between them those that changed the most files. */
export function scenesOf({ turns, replay }: Story): Scene[] {
  const live = turns.filter(({ turn }) => turn.origin !== 'undone');
  const own = live.filter(({ turn }) => turn.origin === 'own');
  const all = own.length ? own : live;
  const weight = ({ filesChanged, answer }: StoryTurn, index: number): number =>
    index === 0 || index === all.length - 1 ? Number.MAX_SAFE_INTEGER : filesChanged + Number(Boolean(answer));
  return chosen(all, MOST_SCENES, weight).map((turn) => sceneOf(turn, replay.thread.turnCount));
}

/** Each part of the overview as its rows. */
export function overviewParts({ overview, figures, warnings }: Story): Row[][] {
  const { asked, ending, lastAnswer, changed, otherFiles, checks } = overview;
  const width = COLUMNS - MARK_COLUMNS;
  const words = (each: Pick<Excerpt, 'text'> | undefined, tone: Tone = 'ink'): Row[] =>
    wrapped(withoutTicks(each?.text ?? ''), width, EXCERPT_LINES).map((text) => ({ text, tone }));
  const parts: Record<string, Row[]> = {
    Warning: warnings.flatMap((text) => words({ text }, 'bad')),
    Asked: words(asked),
    Ended: words(ending, 'bad'),
    'Last answer': words(lastAnswer),
    Changed: [
      ...changed.flatMap(({ path, lines, isSum, words: how }) => {
        const figure = lines ? totalText({ count: 1, lines, isSum: isSum === true }) : how;
        return rows(pathWithin(path, width), figure);
      }),
      ...(otherFiles ? rows(plural(otherFiles.count, 'more file'), totalText(otherFiles), { tone: 'quiet' }) : []),
    ],
    'Last checks': checks.flatMap(({ command, words: how, result }) =>
      rows(command, how, { figureTone: CHECK_TONES[result] }),
    ),
    Failures: figures.unresolved ? words({ text: `${grouped(figures.unresolved)} unresolved (inferred)` }, 'bad') : [],
  };
  return Object.entries(parts).flatMap(([label, part]): Row[][] =>
    part.length ? [[{ label, text: '', tone: 'quiet' }, ...part]] : [],
  );
}
