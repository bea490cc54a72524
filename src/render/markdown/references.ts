// What GitHub would turn into a notification or a link by itself. In code, it stays text.

import { markerPattern } from '../../model/markers.js';

const MENTION = String.raw`@[a-z\d][a-z\d-]{0,38}(?:/[\w.-]{0,99}[a-z\d])?`;
const ISSUE = String.raw`(?:(?:[a-z\d][\w.-]{0,38}/[\w.-]{1,100})?\\?#|GH-)\d+(?=[\W_]|$|https?://)`;
const IN_ADDRESS = String.raw`\bhttps?://[^\s<>()\[\]\x60"]{0,500}`;

/**
 * `@name`, `@org/team`, `#12`, `GH-12` and `org/repo#12`. A backslash does not stop GitHub. Use it with the `i` flag.
 */
export const ANY_REFERENCE = String.raw`(?:(?<![^\W_])|(?=\\?#))(?:\\?${MENTION}|${ISSUE})+`;
/** For a text whose addresses stay bare. */
export const REFERENCE = `${ANY_REFERENCE}(?<!${IN_ADDRESS})`;

/** A link to it leaves a line on the issue itself, and after "fixes" it closes the issue. */
const ISSUE_ADDRESS = String.raw`github\.com/[\w.-]{1,39}/[\w.-]{1,100}/(?:issues|pull|discussions)/\d`;
/** What keeps an address from being a link. With a mask in it, or cut short, it leads nowhere. */
const SPOILED = `${markerPattern('[a-z][a-z\\d-]{0,40}')}|…|${ISSUE_ADDRESS}`;
const IS_SPOILED = new RegExp(SPOILED, 'i');
/** Chinese and Japanese put their punctuation straight after an address. */
const ADDRESS_PART =
  String.raw`\([^\s()<>\x60|]{0,200}\)|\[[^\s[\]<>\x60|]{0,200}\]|` +
  String.raw`[^\s<>()[\]\x60"|\\“”\u3000-\u303f\uff00-\uff65]`;

/** A web address in running text, without the punctuation after it. */
export const ADDRESS = `(?<![a-z])https?://(?:${ADDRESS_PART}){1,2000}(?<![.,;:!?'*])`;

/** Finds the start of an `ADDRESS` that is spoiled. */
export const SPOILED_AHEAD = `(?=https?://(?:${ADDRESS_PART}){0,500}?(?:${SPOILED}))`;

/** A path may hold brackets, as in `app/[id]/page.tsx`. */
const LABEL = String.raw`(?:[^[\]\n]|\[{1,2}[^[\]\n]{0,80}\]{1,2}){0,300}`;
const PLACE = String.raw`<[^>\n]{1,1000}>|(?:[^()\n]|\([^()\n]{0,80}\)){1,1000}`;

/** A link or picture that leads to no web address, such as one to a file of the project. */
export const DEAD_LINK =
  String.raw`!?\[(?<label>${LABEL})\]` +
  String.raw`\((?:(?!<?(?:https?://|mailto:))|(?=<?${SPOILED_AHEAD}))(?<place>${PLACE})\)`;

export const mayBeLink = (href: string): boolean => /^(?:https?:\/\/|mailto:)/i.test(href) && !IS_SPOILED.test(href);

/** As a reader of the repository would name it. */
export const placeName = (place: string): string =>
  place.replace(/^<|>$/g, '').replace(/^(?:file:\/*)?\/?project[\\/]/, '');
