// Words and figures for people. Nothing here depends on the locale or the time zone.

export const NOT_RECORDED = 'not recorded';

export const grouped = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

const rounded = (value: number): string => (value < 9.95 ? value.toFixed(1).replace(/\.0$/, '') : value.toFixed(0));

export function compact(count: number): string {
  if (count < 1000) return String(count);
  if (count < 999_500) return `${rounded(count / 1e3)}k`;
  return count < 999.5e6 ? `${rounded(count / 1e6)}M` : `${rounded(count / 1e9)}B`;
}

export function byteSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${rounded(bytes / 1e3)} KB`;
  return bytes < 999.5e6 ? `${rounded(bytes / 1e6)} MB` : `${rounded(bytes / 1e9)} GB`;
}

export function duration(ms: number): string {
  if (ms < 95) return '<0.1s';
  if (ms < 59_500) return `${rounded(ms / 1000)}s`;
  const seconds = Math.round(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours === 0) return `${minutes}m ${seconds % 60}s`;
  return hours < 48 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export const isoDate = (at: number): string => new Date(at).toISOString().slice(0, 10);

export function longDate(at: number): string {
  const date = new Date(at);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** One line of at most `limit` characters, ending in an ellipsis when there was more. */
export function shortLine(text: string, limit: number): string {
  const whole = text.trim();
  const line = whole.slice(0, limit * 8).replace(/[\s\u0085]+/g, ' ');
  if (line.length <= limit && whole.length <= limit * 8) return line;
  const start = line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '');
  const lastSpace = start.lastIndexOf(' ');
  return `${lastSpace > limit * 0.6 ? start.slice(0, lastSpace).replace(/[,;:]$/, '') : start}…`;
}

/** `3-5, 9` for `[3, 4, 5, 9]`. */
export function ranges(sorted: number[]): string {
  const runs: [number, number][] = [];
  for (const number of sorted) {
    const last = runs.at(-1);
    if (last && number <= last[1] + 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(', ');
}

/** A mentioned file is stored as a Markdown link. In a line of plain text, its name is enough. */
export const withoutLinks = (text: string): string =>
  text.replace(/\[([^[\]\n]{1,200})\]\((?:<[^>\n]{1,1000}>|(?:[^()\n]|\([^()\n]{0,80}\)){1,1000})\)/g, (link, name) =>
    /^[a-z-]+-\d+$/.test(name) ? link : name,
  );

/** JSON escapes the other control characters by itself. */
export const withControlsEscaped = (json: string): string =>
  json.replace(/[\x7f-\x9f\u202a-\u202e]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

const BLOCK_MARKS = /^[ \t]*(?:```.*|#{1,6} |> ?|[-|: ]{3,}$)/gm;
const BULLETS = /^[ \t]*[-*] /gm;

/** Markdown without its marks, but for backticks. */
export const unmarked = (markdown: string): string =>
  withoutLinks(markdown)
    .replace(BLOCK_MARKS, '')
    .replace(BULLETS, '• ')
    .replace(/^\|(.*)\|[ \t]*$/gm, (_, cells: string) => `${cells.trim().replace(/ *\| */g, ', ')};`)
    .replace(/\*\*(?![/*])(?<![/*]\*\*)/g, '');
