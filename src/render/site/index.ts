// The files of a site that are not replays.

import { plural, unmarked } from '../../common/wording.js';
import { escapeHtml } from '../escape.js';
import { documentHead } from '../html/head.js';
import { joined } from '../html/html.js';
import { templatesIn } from '../template.js';
import type { SiteEntry } from './entry.js';

export interface Site {
  title?: string;
  /** Ends in a slash. */
  baseUrl?: string;
  /** The name of the feed's file. */
  feed: string;
  pages: { name: string; entry: SiteEntry }[];
}

export interface Views {
  index: { title: string; count: string; feed?: string; pages: (SiteEntry & { name: string })[] };
  feed: {
    title: string;
    description: string;
    address: string;
    self: string;
    items: { title: string; description: string; address: string; date?: string }[];
  };
  embed: { address: string; title: string };
}

const fill = templatesIn<Views>('site');
const TITLE = 'Replays';
/** XML has no way to write these. */
const NOT_XML = /[\ufffe\uffff]/g;

const descriptionOf = ({ pages }: Site): string => `${plural(pages.length, 'replay')} of threads with a coding agent.`;

const plain = (markdown: string): string => unmarked(markdown).replaceAll('`', '');

export function drawIndex(site: Site): string {
  const { title = TITLE, baseUrl, pages } = site;
  // An unnamed thread's title is the start of its description already.
  const views = pages.map(({ name, entry }) => ({
    ...entry,
    name,
    description: entry.description === entry.title ? '' : plain(entry.description),
    turns: entry.turns?.map(({ turn, text }) => ({ turn, text: plain(text) })),
  }));
  const feed = baseUrl && site.feed;
  const head = documentHead({ title, description: descriptionOf(site), address: baseUrl, feed }, 'index');
  return joined([head, fill('index', { title, feed, count: plural(pages.length, 'replay'), pages: views })]).markup;
}

export function drawFeed(site: Site & { baseUrl: string }): string {
  const { title = TITLE, baseUrl, feed, pages } = site;
  const items = pages.map(({ name, entry }) => ({
    title: entry.title,
    // Readers take a description for HTML, once they have read the XML.
    description: escapeHtml(entry.description),
    address: baseUrl + name,
    date: entry.date === undefined ? undefined : new Date(entry.date).toUTCString(),
  }));
  const view = { title, description: descriptionOf(site), address: baseUrl, self: baseUrl + feed, items };
  return fill('feed', view).markup.replace(NOT_XML, '\ufffd');
}

export const embedSnippet = (address: string, title: string): string => fill('embed', { address, title }).markup.trim();
