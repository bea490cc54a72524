// Secrets that stand inside an encoding.

const BASE64 = /^[A-Za-z0-9+/_-]+={0,2}$/;
const LONGEST_DECODED = 100_000;

/** The text that a value encodes, if it encodes text. */
export function decodeBase64(value: string): string | undefined {
  if (value.length < 8 || value.length > LONGEST_DECODED || !BASE64.test(value)) return undefined;
  const decoded = Buffer.from(value, 'base64').toString('latin1');
  return /^[\t\n\r -~]+$/.test(decoded) ? decoded : undefined;
}
