import { markerPattern } from '../../model/markers.js';
import type { RedactionSummary } from '../../model/replay.js';
import type { Story } from '../../model/story.js';
import { Bodies } from './bodies.js';
import { Highlighter } from './highlight.js';
import { type Colourer, Markup } from './markup.js';
import { Prose } from './prose.js';

/** What all the parts of one page share while it is drawn. */
export class Tools {
  readonly text: Markup;
  readonly prose: Prose;
  readonly bodies: Bodies;
  private readonly highlighter = new Highlighter();

  /** Only the kinds that were masked in this page count as labels. */
  constructor(masked: RedactionSummary['masked']) {
    this.text = new Markup(markerPattern(masked.map(({ kind }) => kind.replace(/[^\w-]/g, '')).join('|')));
    this.prose = new Prose(this.text, this.colourFor);
    this.bodies = new Bodies(this.text);
  }

  readonly colourFor =
    (language: string | undefined): Colourer =>
    (source) =>
      this.highlighter.lines(source, language);
}

/** The tools, for one thread of the page. */
export interface Sheet extends Pick<Tools, 'text' | 'prose' | 'bodies' | 'colourFor'> {
  story: Story;
  /** The failures of this turn start open. */
  focus?: number;
}

export function sheetOf(
  story: Story,
  { text, prose, bodies, colourFor } = new Tools(story.replay.redaction.masked),
): Sheet {
  return { story, text, prose, bodies, colourFor };
}
