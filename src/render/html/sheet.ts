import { markerPattern } from '../../model/markers.js';
import type { Story } from '../../model/story.js';
import { Bodies } from './bodies.js';
import { Highlighter } from './highlight.js';
import { type Colourer, Markup } from './markup.js';
import { Prose } from './prose.js';

/** What the parts of one page share while it is drawn. */
export class Sheet {
  readonly text: Markup;
  readonly prose: Prose;
  readonly bodies: Bodies;
  private readonly highlighter = new Highlighter();

  /** The failures of the turn in `focus` start open. */
  constructor(
    readonly story: Story,
    readonly focus?: number,
  ) {
    // Only the kinds that were masked in this thread count as labels.
    const kinds = story.replay.redaction.masked.map(({ kind }) => kind.replace(/[^\w-]/g, ''));
    this.text = new Markup(markerPattern(kinds.join('|')));
    this.prose = new Prose(this.text, this.colourFor);
    this.bodies = new Bodies(this.text);
  }

  readonly colourFor =
    (language: string | undefined): Colourer =>
    (source) =>
      this.highlighter.lines(source, language);
}
