// Content arrays, in the spellings of the Responses API, of Codex's items, and of MCP.

import type { Image } from '../../../../model/thread.js';
import { type Json, object, objects, prettyJson, text } from '../../../storage/json.js';

export interface DecodeOptions {
  /** Image bytes can be most of a rollout, so they are kept only when they will be shown. */
  images?: boolean;
}

export interface Content {
  texts: string[];
  images: Image<string>[];
}

export function imageFrom(url: string | undefined, options: DecodeOptions): Image<string> {
  if (url?.startsWith('data:')) return options.images ? { data: url } : {};
  return { path: url };
}

function addPart(content: Content, part: Json, options: DecodeOptions): void {
  const type = (text(part.type) ?? '').toLowerCase();
  if (typeof part.text === 'string') content.texts.push(part.text);
  else if (type.includes('image')) {
    const url = text(part.data)
      ? `data:${part.mimeType};base64,${part.data}`
      : text(part.image_url ?? part.imageUrl ?? part.url);
    content.images.push(text(part.path) ? { path: text(part.path) } : imageFrom(url, options));
  } else if (type.includes('audio')) content.texts.push('[audio left out]');
  else if (type === 'resource') content.texts.push(text(object(part.resource).text) ?? '[binary resource left out]');
  else if (type === 'resource_link') content.texts.push(text(part.uri) ?? '');
  else if (type === 'refusal') content.texts.push(text(part.refusal) ?? '');
  // A skill or mention also stands in the text that names it.
  else if (!['encrypted_content', 'skill', 'mention'].includes(type))
    content.texts.push('[content of an unknown type left out]');
}

export function decodeParts(value: unknown, options: DecodeOptions): Content {
  if (!Array.isArray(value))
    return { texts: [typeof value === 'string' ? value : (prettyJson(value) ?? '')], images: [] };
  const content: Content = { texts: [], images: [] };
  for (const part of objects(value)) addPart(content, part, options);
  return content;
}
