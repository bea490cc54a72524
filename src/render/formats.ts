// The module that draws each format. It is loaded only when it is needed.

import type { DrawOptions, Format } from '../model/formats.js';
import type { Story } from '../model/story.js';
import type { Drawn } from './budget.js';

interface Drawer {
  /** A draft is over the limit only when nothing more can be cut. */
  draw(story: Story, options: DrawOptions): Drawn;
}

export const DRAWERS: Record<Format, () => Promise<Drawer>> = {
  html: () => import('./html/page.js'),
  markdown: () => import('./markdown/thread.js'),
  json: () => import('./json.js'),
  summary: () => import('./markdown/summary.js'),
  svg: () => import('./svg/picture.js'),
};
