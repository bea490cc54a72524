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
