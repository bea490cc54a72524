// The last of the three calls: from a replay to a finished file, whose texts are searched once more.

import { ThreadreelError } from '../common/errors.js';
import { byteSize, withoutLinks } from '../common/wording.js';
import type { DrawOptions, Format } from '../model/formats.js';
import { FORMAT_ROWS } from '../model/formats.js';
import type { Replay } from '../model/replay.js';
import type { Story } from '../model/story.js';
import type { Remnant } from '../redact/final-check.js';
import type { Draft } from '../render/budget.js';
import { DRAWERS } from '../render/formats.js';
import { fileStem, slugOf } from '../render/name.js';
import { agentOf } from '../sources/index.js';
import { Anchors } from '../story/anchors.js';
import { tell } from '../story/index.js';
import type { Proof } from './proof.js';

export const DEFAULT_MAX_BYTES = 25e6;

/** A proof, or a replay from a JSON export. That has no `check`, since the masked values are gone. */
export type Publishable = Pick<Proof, 'replay'> & Partial<Pick<Proof, 'check'>>;

export interface Publication extends Draft {
  story: Story;
  /** The file's name without its extension. */
  stem: string;
  /** Set when it is over the size limit, though nothing more can be cut. */
  oversize?: string;
}

function placeName({ role, place }: Remnant, replay: Replay): string {
  if (place.turn === undefined) return `the thread’s ${role}`;
  const id = place.call && new Anchors(replay.turns).ids.get(place.call);
  return `turn ${place.turn}, in ${id ? `the ${role} of step ${id.slice('step-'.length)}` : `its ${role}`}`;
}

export function finalCheck({ replay, check }: Publishable, { asRead }: Draft, format: Format): void {
  // Excerpts show a link by its name alone.
  const readings = (text: string): (string | undefined)[] =>
    format === 'json' ? [] : [asRead?.get(text), text.includes('](') ? withoutLinks(text) : undefined];
  const remnant = check?.findIn(replay, readings);
  if (!remnant) return;
  throw new ThreadreelError(
    `The final check found a masked value (${remnant.kind}) in ${placeName(remnant, replay)}, ` +
      `so nothing was written. ` +
      'Formatting may have joined its parts. Mask one of the parts, or leave that place out with --strip or --turns.',
  );
}

function stemOf({ replay, check }: Publishable): string {
  const slug = slugOf(replay.thread.title);
  // Joining words with dashes can spell a masked value.
  return fileStem(replay, check?.kindIn(slug) ? '' : slug);
}

export const oversizeMessage = (bytes: number, maxBytes: number, less: string): string =>
  `Even with every output cut, this export is ${byteSize(bytes)}, over the limit of ${byteSize(maxBytes)}. ` +
  `Choose ${less}, or raise --max-size.`;

export const storyOf = (replay: Replay, prefix?: string): Story => tell(replay, agentOf(replay.thread.agent), prefix);

function countingImagesOut(replay: Replay): Replay {
  const { uncheckedImages, leftOut } = replay.redaction;
  const redaction = {
    ...replay.redaction,
    uncheckedImages: 0,
    leftOut: { ...leftOut, images: leftOut.images + uncheckedImages },
  };
  return { ...replay, redaction };
}

export async function publish(proof: Publishable, format: Format, options: DrawOptions): Promise<Publication> {
  const story = storyOf(FORMAT_ROWS[format].holdsImages ? proof.replay : countingImagesOut(proof.replay));
  const draft = await (await DRAWERS[format]()).draw(story, options);
  finalCheck(proof, draft, format);
  const oversize =
    draft.bytes > options.maxBytes
      ? oversizeMessage(draft.bytes, options.maxBytes, 'fewer turns with --turns')
      : undefined;
  return { ...draft, story, stem: stemOf(proof), oversize };
}
