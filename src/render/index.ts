import type { Format, Replay } from '../model/replay.js';
import { type Draft, fitText } from './budget.js';
import type { SiteLinks } from './html/header.js';

export interface DrawOptions {
  format: Format;
  maxBytes: number;
  links?: SiteLinks;
}

/** The draft is over the limit only when nothing more can be cut. Each format is loaded when it is needed. */
export async function draw(replay: Replay, { format, maxBytes, links }: DrawOptions): Promise<Draft> {
  if (format === 'html') return (await import('./html/page.js')).drawPage(replay, maxBytes, links);
  const write =
    format === 'json' ? (await import('./json.js')).writeJson : (await import('./markdown/thread.js')).writeMarkdown;
  return fitText(replay, maxBytes, (cutter) => write(replay, cutter));
}
