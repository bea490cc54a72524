// The module that draws each format. It is loaded only when it is needed.

import type { DrawOptions, Format } from '../model/formats.js';
import type { PullRequestFormat } from '../model/pull-request.js';
import type { PullRequestStory } from '../model/pull-request-story.js';
import type { Story } from '../model/story.js';
import type { Drawn } from './budget.js';

interface Drawer<Told> {
  /** A draft is over the limit only when nothing more can be cut. */
  draw(story: Told, options: DrawOptions): Drawn;
}

export const DRAWERS: Record<Format, () => Promise<Drawer<Story>>> = {
  html: () => import('./html/page.js'),
  markdown: () => import('./markdown/thread.js'),
  json: () => import('./json.js'),
  summary: () => import('./markdown/summary.js'),
  svg: () => import('./svg/picture.js'),
  quote: () => import('./quote/quote.js'),
};

export const PULL_REQUEST_DRAWERS: Record<PullRequestFormat, () => Promise<Drawer<PullRequestStory>>> = {
  html: () => import('./pull-request/page.js'),
  summary: () => import('./pull-request/summary.js'),
  json: () => import('./pull-request/json.js'),
};
