// What a site says about itself. It is published with the site, so it holds nothing that a page does not show.

import * as v from 'valibot';
import { ThreadreelError } from '../common/errors.js';
import { PRESETS } from '../model/replay.js';

export const INDEX = 'index.html';
export const FEED = 'feed.xml';

const mark = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

const counts = v.record(v.string(), v.number());
const OMISSIONS = v.object({
  preset: v.picklist(PRESETS),
  /** The numbers of the turns that it shows. */
  turns: v.array(v.number()),
  /** It takes no new turns. */
  isClosed: v.boolean(),
  stripped: counts,
  leftOut: counts,
  /** The kinds of the user's own labels that stand on it. */
  labels: v.array(v.string()),
  notes: v.number(),
});

const RECORDED = v.object({
  name: v.pipe(v.string(), v.regex(/^(?:(?:index|thread-[0-9a-f]+)\.html|feed\.xml)$/)),
  sha256: v.string(),
  /** Names the private file that holds the page's choices. */
  mark: v.optional(mark),
  /** Those of runs on other machines, whose choices are not in this mark. */
  otherMarks: v.optional(v.array(mark)),
  /** What the page says that it leaves out. Releases up to 0.2.0 wrote this only into the page. */
  omissions: v.optional(OMISSIONS),
  /** In a manifest of 0.2.0: the kinds of the labels that the user's own masks left. */
  labels: v.optional(v.array(v.string())),
  entry: v.optional(
    v.object({
      title: v.string(),
      description: v.string(),
      facts: v.string(),
      status: v.picklist(['complete', 'incomplete', 'metadata-only']),
      date: v.optional(v.number()),
      paths: v.optional(v.array(v.string())),
      turns: v.optional(v.array(v.object({ turn: v.number(), text: v.string() }))),
    }),
  ),
});

const MANIFEST = v.object({
  format: v.literal(1),
  title: v.optional(v.string()),
  baseUrl: v.optional(v.string()),
  /** In the index's order. */
  files: v.array(RECORDED),
  /** The marks of pages that are gone, by a hash of their names, in case they return. */
  retired: v.optional(v.record(v.string(), mark)),
  /** Of those, the ones from which the author had removed something. */
  guarded: v.optional(v.array(v.string())),
});

export type Recorded = v.InferOutput<typeof RECORDED>;
export type Omissions = v.InferOutput<typeof OMISSIONS>;
export type Manifest = v.InferOutput<typeof MANIFEST>;

export function parseManifest(source: string, file: string): Manifest {
  try {
    return v.parse(MANIFEST, JSON.parse(source));
  } catch {
    throw new ThreadreelError(
      `${file} is damaged, or from a newer threadreel. Restore it, or write the site to an empty folder.`,
    );
  }
}

/** A line that a kill tore announced a file that was never written, so it can be passed over. */
export function parseJournal(source: string): Recorded[] {
  return source.split('\n').flatMap((line) => {
    try {
      return v.parse(RECORDED, JSON.parse(line));
    } catch {
      return [];
    }
  });
}
