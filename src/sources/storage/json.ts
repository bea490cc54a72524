// Tolerant access to foreign JSON: a field of the wrong type reads as absent.

import { isTooNested, LIMITS } from '../../common/limits.js';

export type Json = Record<string, unknown>;

const EMPTY: Json = Object.freeze({});
/** The year 9999: later times do not print as dates. */
const LATEST_TIME = 253_402_300_799_999;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const object = (value: unknown): Json => (isObject(value) ? value : EMPTY);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objects = (value: unknown): Json[] => list(value).filter(isObject);
export const strings = (value: unknown): string[] => list(value).filter((each) => typeof each === 'string');

/** A missing text is `''` in some stores and null in others. */
export const text = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;
export const number = (value: unknown): number | undefined => (Number.isFinite(value) ? (value as number) : undefined);

/** Session and cell ids are numbers in one record and strings in the next. */
export const identifier = (value: unknown): string | undefined => text(value) ?? number(value)?.toString();

/** Milliseconds, from an RFC 3339 string or from a count of `unitMs`. */
export function time(value: unknown, unitMs = 1): number | undefined {
  const at = typeof value === 'string' ? Date.parse(value) : (number(value) ?? 0) * unitMs;
  return at > 0 && at <= LATEST_TIME ? at : undefined;
}

export function parseJson(source: string | undefined): unknown {
  try {
    return JSON.parse(source ?? '');
  } catch {
    return undefined;
  }
}

/** Ciphertext and client bookkeeping are of no use to a reader, and nobody can judge them safe. */
const OPAQUE_KEYS = new Set(['encrypted_content', 'encrypted_function_args', '_meta']);
const FERNET_TOKEN = /^gAAAAA[\w=-]+$/;

export const isCiphertext = (value: unknown): boolean => typeof value === 'string' && FERNET_TOKEN.test(value);

/** Foreign JSON as indented text, so that redaction reads its keys and values together. */
export function prettyJson(value: unknown): string | undefined {
  if (value === undefined || value === null || (isObject(value) && Object.keys(value).length === 0)) return undefined;
  if (isTooNested(value)) return `[JSON nested over ${LIMITS.jsonDepth} levels left out]`;
  return JSON.stringify(
    value,
    (key, each) => (OPAQUE_KEYS.has(key) || isCiphertext(each) ? '[opaque value left out]' : each),
    2,
  );
}
