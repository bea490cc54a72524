// Lines as provenance compares them.

/** What a formatter may change. */
const LOOSE = /[\s"'`;,]+/g;
const LETTERS_THAT_TELL = 8;

/** Empty for a blank line. */
export const lineKey = (text: string): string => text.replace(LOOSE, '');

/** In bytes, since a character of Chinese says as much as several letters. */
export const lettersIn = (key: string): number => Buffer.byteLength(key.replace(/[^\p{L}\p{N}]+/gu, ''));

/** Braces, `else` and `return` could be anyone's. */
export const isTelling = (key: string): boolean => lettersIn(key) >= LETTERS_THAT_TELL;

/** Equal keys may still differ in where a word ends, or in a comma that is not a trailing one. */
export function isOnlyReformatted(written: string, standing: string): boolean {
  const tokens = (text: string): string =>
    (text.match(/[\p{L}\p{N}_]+|[^\s"'`;]/gu) ?? []).join(' ').replace(/ ?,(?= [)\]}>]|$)/g, '');
  return written === standing || tokens(written) === tokens(standing);
}
