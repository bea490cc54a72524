// Reads a finished file back into the text that a person could get out of it, packed bodies included.

import { gunzipSync } from 'node:zlib';
import { ThreadreelError } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';

const CHUNK = /<script type="application\/gzip"[^<>]*>([^<]*)<\/script>/g;
/** A page's own style and script, and their hashes. Any other is read as text. */
const OWN_CODE = /<(style|script) data-threadreel>[\s\S]*?<\/\1>|<meta http-equiv="Content-Security-Policy"[^<>]*>/g;
const TAG = /<(\/?[a-z][a-z0-9]*)([^<>]*)>/gi;
const TEXT_ATTRIBUTE = /\s(?:href|title|alt|content|aria-label)="([^"#][^"]*)"/g;
const INLINE_TAGS = /^\/?(?:span|mark|b|i|em|strong|code|a|s)$/;
const ENTITY = /&(?:#(\d{1,6})|#x([0-9a-f]{1,5})|(amp|lt|gt|quot));/gi;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };
const PICTURE = /data:image\/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+/g;
/** Bodies in a chunk are parted by a character that escaped text never holds. */
export const BODY_SEPARATOR = '\0';

export const withoutPictures = (text: string): string =>
  text.includes('data:image/') ? text.replace(PICTURE, '') : text;

function decoded(text: string): string {
  return text.replace(ENTITY, (_entity, decimal, hex, name) =>
    name ? (ENTITIES[name] ?? '') : String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex, 16)),
  );
}

function textOf(html: string): string {
  const values: string[] = [];
  const text = html.replace(TAG, (_tag, name: string, attributes: string) => {
    if (name === 'a' || name === 'meta' || name === 'img' || attributes.includes(' title='))
      for (const [, value = ''] of attributes.matchAll(TEXT_ATTRIBUTE)) values.push(value);
    return INLINE_TAGS.test(name) ? '' : '\n';
  });
  return decoded([text, ...values].join('\n'));
}

function unpacked(base64: string): string {
  try {
    return gunzipSync(Buffer.from(base64, 'base64'), { maxOutputLength: LIMITS.lineBytes }).toString();
  } catch {
    throw new ThreadreelError(
      'A packed part of the page is damaged or too large, so its text cannot be checked. Export the page again.',
    );
  }
}

export function* htmlTexts(html: string): Generator<string> {
  yield textOf(html.replace(CHUNK, '').replace(OWN_CODE, ''));
  for (const [, chunk = ''] of html.matchAll(CHUNK)) yield textOf(unpacked(chunk).replaceAll(BODY_SEPARATOR, '\n'));
}

export const markdownTexts = (markdown: string): string[] => [
  decoded(withoutPictures(markdown)).replace(/\\([_*[\]<|~$#>=+`-])/g, '$1'),
];

/** Each string under its key, so that a rule about names and values sees both. */
export function jsonTexts(json: string): string[] {
  const lines: string[] = [];
  try {
    JSON.parse(json, (key, value) => {
      lines.push(
        typeof value === 'string' && !value.includes('\n')
          ? `${key}: ${value}`
          : typeof value === 'string'
            ? `${key}\n${value}`
            : key,
      );
      return value;
    });
  } catch {
    // A file that was edited by hand is read as it stands.
    return [withoutPictures(json)];
  }
  return [withoutPictures(lines.join('\n\n'))];
}
