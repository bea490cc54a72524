/** Control characters, and the overrides that make text read in another order than it runs. */
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]/g;
const HTML_SPECIAL = /[&<>\0-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]/g;
const ATTRIBUTE_SPECIAL = new RegExp(HTML_SPECIAL.source.replace('[', '["'), 'g');
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function pictureOf(char: string, at: number, text: string): string {
  if (char === '\r') return text[at + 1] === '\n' ? '' : '\n';
  const code = char.charCodeAt(0);
  return code < 0x20
    ? String.fromCharCode(0x2400 + code)
    : code === 0x7f
      ? '␡'
      : `⟨U+${code.toString(16).toUpperCase()}⟩`;
}

export const withVisibleControls = (text: string): string => text.replace(UNSEEN, pictureOf);

const asHtml = (char: string, at: number, text: string): string => ENTITIES[char] ?? pictureOf(char, at, text);

/** For text between tags. */
export const escapeHtml = (text: string): string => text.replace(HTML_SPECIAL, asHtml);

/** For text anywhere, a double-quoted attribute included. */
export const escapeAttribute = (text: string): string => text.replace(ATTRIBUTE_SPECIAL, asHtml);
