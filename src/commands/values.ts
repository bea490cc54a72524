// Reads option values as people type them.

import path from 'node:path';
import { InvalidArgumentError } from 'commander';
import { withHomeExpanded } from '../common/paths.js';

const SIZE_UNITS: Record<string, number> = { '': 1, k: 1e3, m: 1e6, g: 1e9, ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30 };
/** A bare number below this was surely meant in another unit. */
const LEAST_BARE_SIZE = 10_000;
const MINUTES_IN = { m: 1, h: 60, d: 1440, w: 10_080 };

const tidied = (given: string): string => given.normalize('NFKC').trim().toLowerCase();

export function size(given: string): number {
  if (tidied(given) === 'none') return Number.POSITIVE_INFINITY;
  const [, amount, unit = '', bytes] = /^(\d+(?:\.\d+)?) ?([kmg]i?)?(b)?$/.exec(tidied(given)) ?? [];
  const total = Math.floor(Number(amount) * (SIZE_UNITS[unit] ?? 0));
  if (total > 0 && (unit || bytes || total >= LEAST_BARE_SIZE)) return total;
  throw new InvalidArgumentError('Write a size with its unit, such as 25MB, 1.5MB or 800KB, or "none".');
}

export function count(given: string): number {
  if (/^[1-9]\d*$/.test(tidied(given))) return Number(tidied(given));
  throw new InvalidArgumentError('Write a whole number, from 1.');
}

export function port(given: string): number {
  if (count(given) > 65_535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return count(given);
}

/** A date without a zone is local. */
export function since(given: string): number {
  const text = tidied(given);
  const [, amount, unit] = /^(\d+) ?(m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)(?: ago)?$/.exec(text) ?? [];
  if (unit) return Date.now() - Number(amount) * MINUTES_IN[unit.charAt(0) as keyof typeof MINUTES_IN] * 60_000;
  const now = new Date();
  if (text === 'today' || text === 'yesterday')
    return new Date(now.getFullYear(), now.getMonth(), now.getDate() - Number(text === 'yesterday')).getTime();
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:.+))?$/.exec(text) ?? [];
  const at = Date.parse(`${day}T${time.toUpperCase()}`);
  // Date.parse takes 31 February for a day in March.
  if (!Number.isNaN(at) && new Date(`${day}T00:00Z`).toISOString().startsWith(day ?? '')) return at;
  throw new InvalidArgumentError(
    'Write a date such as 2026-03-31, an age such as 12h, 3d or 2w, "today" or "yesterday".',
  );
}

export function oneOf<Name extends string>(names: readonly Name[]): (given: string) => Name {
  return (given) => {
    const wanted = tidied(given).replace(/^md$/, 'markdown');
    const name = names.find((each) =>
      [wanted, `${wanted}s`, `${wanted}es`, wanted.replace(/y$/, 'ies')].includes(each),
    );
    if (name) return name;
    throw new InvalidArgumentError(`Use ${names.join(', ')}.`);
  };
}

export function listOf<Name extends string>(names: readonly Name[]): (given: string, earlier?: Name[]) => Name[] {
  return (given, earlier = []) => [
    ...earlier,
    ...given
      .trim()
      .replace(/,$/, '')
      .split(/[\s,]+/)
      .map(oneOf(names)),
  ];
}

export function words(given: string): string {
  if (given.trim()) return given;
  throw new InvalidArgumentError('It is empty. If it came from a variable, check that the variable is set.');
}

export const repeated =
  <Value>(read: (given: string) => Value): ((given: string, earlier?: Value[]) => Value[]) =>
  (given, earlier = []) => [...earlier, read(given)];

export const filePath = (given: string): string => withHomeExpanded(words(given));

/** A folder of another system, such as `C:\\work` on Linux, stays as it is. */
export const folder = (given: string): string =>
  /^[a-z]:[\\/]|^\//i.test(given) ? given : path.resolve(filePath(given));

export function annotation(given: string): { turn: number; text: string } {
  const [, turn, text] = /^\s*([1-9]\d*)\s*=\s*(\S[\s\S]*)$/.exec(given) ?? [];
  if (text) return { turn: Number(turn), text };
  throw new InvalidArgumentError('Write it as TURN=TEXT, such as 2="The wrong guess starts here".');
}

/** With a slash at its end, so that a page's name can follow. */
export function siteAddress(given: string): string {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username || url.password)
    throw new InvalidArgumentError(
      'Write the whole address of the site’s folder, such as https://example.com/replays/.',
    );
  return `${url.origin}${url.pathname.replace(/\/(?:index\.html)?$/, '')}/`;
}
