// How a thread is named for people.

import { createHash } from 'node:crypto';
import { shortLine, withoutLinks } from '../common/wording.js';
import { requestIn } from './request.js';
import type { ThreadInfo } from './thread.js';

const TITLE_LENGTH = 90;

const SHORTEST_FIRST_LINE = 16;

/** A saved prompt often opens with front matter. */
const OPENING_RULE = /^[\s=*_-]*\n/;

/** A first line that says something by itself is the title; a short one takes the next lines along. */
export function titleLine(whole: string): string {
  const text = withoutLinks(requestIn(whole)).trim().replace(OPENING_RULE, '');
  const [first = ''] = text.split('\n', 1);
  return shortLine(first.trim().length >= SHORTEST_FIRST_LINE ? first : text, TITLE_LENGTH);
}

export const shortId = (id: string): string => id.slice(-8);

/** For a name that must not give the id away. */
export const hashedId = (id: string): string => createHash('sha256').update(id).digest('hex').slice(0, 8);

export const versionOf = <T>(thread: ThreadInfo<T>): T | undefined => thread.agentVersion ?? thread.codexVersion;

/** On a site. From the id's hash under every preset, so that neither a new title nor a new preset moves a page. */
export const pageName = (id: string): string => `thread-${hashedId(id)}.html`;
