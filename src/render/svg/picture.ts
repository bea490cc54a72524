// Places the scenes in space and time. Only CSS moves them, so the picture plays inside an <img>.

import { present } from '../../common/lists.js';
import { plural } from '../../common/wording.js';
import { redactionPhrases } from '../../model/receipt.js';
import type { Story } from '../../model/story.js';
import { type Draft, uncut } from '../budget.js';
import type { Html } from '../html/html.js';
import { clipped, columnsOf, wrapped } from './lines.js';
import { COLUMNS, MARK_COLUMNS, overviewParts, type Row, type Scene, scenesOf } from './scenes.js';
import { fill, type Views } from './views.js';

/** In pixels, for a font of 14. */
const COLUMN = 8.43;
const LINE = 21;
const GAP = 10;
const EDGE = 20;
const TOP = 104;
const SMALL_LINE = 18;
const FOOT_LINES = 5;
const WIDTH = Math.round(COLUMNS * COLUMN) + 2 * EDGE;
/** In seconds. Eight scenes and the overview make a minute. */
const SCENE_TIME = 6.5;
const OVERVIEW_TIME = 8;
const LINE_TIME = 0.35;
const STEP_TIME = 0.14;
const PAUSE = 0.25;
/** The title's font is larger, and that of the facts smaller. */
const TITLE_COLUMNS = 40;
const SMALL_COLUMNS = 49;

const rounded = (value: number): number => Math.round(value * 100) / 100;

/** Hands out the place and the moment of one row after another. */
class Flow {
  y = TOP;

  constructor(
    private readonly margin: number,
    private time = 0,
  ) {}

  get x(): number {
    return rounded(EDGE + this.margin * COLUMN);
  }

  next(seconds: number): { y: number; at: number } {
    const place = { y: this.y, at: rounded(this.time) };
    this.y += LINE;
    this.time += seconds;
    return place;
  }

  part(rows: Row[], secondsEach: number): Html[] {
    const placed = rows.map((row) =>
      fill('row', { ...row, ...this.next(secondsEach), x: this.x, left: EDGE, right: WIDTH - EDGE }),
    );
    if (rows.length) this.pause();
    return placed;
  }

  pause(): void {
    this.y += GAP;
    this.time += PAUSE;
  }
}

function placed({ name, prompt, steps, answer }: Scene, index: number): { view: Views['scene']; bottom: number } {
  const start = index * SCENE_TIME;
  const flow = new Flow(MARK_COLUMNS, start + PAUSE);
  flow.y += LINE + GAP / 2;
  const box = { y: flow.y - LINE + 1, height: prompt.length * LINE + 10 };
  const typed = prompt.map((text) => ({
    text,
    ...flow.next(LINE_TIME),
    width: rounded((columnsOf(text) + 1) * COLUMN),
  }));
  flow.pause();
  flow.y += GAP / 2;
  const rows = [...flow.part(steps, STEP_TIME), ...flow.part(answer, STEP_TIME / 4)];
  return { view: { name, start, top: TOP, left: EDGE, x: flow.x, width: WIDTH, box, typed, rows }, bottom: flow.y };
}

/** Half a figure says nothing, so phrases go whole. */
function factsWithin(facts: string[], columns: number): string {
  const phrases = facts.join(' · ').split(/(?= · |, )/);
  while (phrases.length > 1 && columnsOf(phrases.join('')) > columns) phrases.pop();
  return clipped(phrases.join(''), columns);
}

export function draw(story: Story): Draft {
  const { replay, mainFacts, notes, description } = story;
  const scenes = scenesOf(story).map(placed);
  const flow = new Flow(MARK_COLUMNS);
  const overview = overviewParts(story).flatMap((rows) => flow.part(rows, 0));
  const played = scenes.length * SCENE_TIME;
  const seconds = played + OVERVIEW_TIME;
  const share = (time: number): number => rounded((100 * time) / seconds);
  const remarks = present([
    'threadreel',
    notes.length && `${plural(notes.length, 'note')} on missing data`,
    ...redactionPhrases(replay.redaction),
  ]);
  const foot = wrapped(remarks.join(' · '), SMALL_COLUMNS, FOOT_LINES);
  const bottom = Math.max(flow.y, ...scenes.map((scene) => scene.bottom));
  const picture = fill('picture', {
    width: WIDTH,
    height: bottom + foot.length * SMALL_LINE,
    left: EDGE,
    title: clipped(replay.thread.title, TITLE_COLUMNS),
    description: clipped(description, 7 * COLUMNS),
    facts: factsWithin(mainFacts, SMALL_COLUMNS),
    foot: foot.map((text, index) => ({ text, y: bottom + index * SMALL_LINE })),
    style: fill('style', {
      seconds,
      scene: share(SCENE_TIME),
      line: share(LINE_TIME),
      fade: share(PAUSE),
      played: share(played),
    }),
    scenes: scenes.map(({ view }) => fill('scene', view)),
    overview,
  });
  return uncut(`${picture.markup}\n`);
}
