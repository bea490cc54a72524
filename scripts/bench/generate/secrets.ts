// Made-up values for redaction to mask.

import { alphanumeric, chance, hex, pick } from './random.js';
import { noun } from './words.js';

const MOST_SECRETS = 36;
const KINDS = [
  () => `DB_PASSWORD=${alphanumeric(16)}`,
  () => `GITHUB_TOKEN=ghp_${alphanumeric(36)}`,
  () => `OWNER=${noun()}.${hex(4)}@${noun()}-works.io`,
];

/** A line of settings: one that the thread has shown before, or a new one that is added to `shown`. */
export function secretLine(shown: string[]): string {
  if (shown.length === MOST_SECRETS || (shown.length > 0 && chance(0.3))) return pick(shown);
  const line = pick(KINDS)();
  shown.push(line);
  return line;
}
