// The rows of the report, and the Markdown table of them.

import type { Usage } from './measure.js';
import { GB, KB, MB } from './workspace.js';

export interface Row {
  work: string;
  measured: string;
  ratio?: string;
  /** A row without one is given for comparison. */
  target?: { text: string; isMet: boolean };
}

export type Rows = AsyncGenerator<Row>;

/** Ten times the input may cost about ten times the time. The rest allows for noise. */
const MOST_GROWTH = 12;

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const count = (value: number): string => value.toLocaleString('en');
export const times = (ratio: number): string => `${rounded(ratio)}×`;
export const duration = (seconds: number): string =>
  seconds < 1 ? `${rounded(seconds * 1000)} ms` : `${rounded(seconds)} s`;

export function size(bytes: number): string {
  if (bytes >= GB) return `${rounded(bytes / GB)} GB`;
  return bytes >= MB ? `${rounded(bytes / MB)} MB` : `${rounded(bytes / KB)} KB`;
}

type Format = (value: number) => string;

export function atMost(value: number, limit: number, format: Format): Row['target'] {
  return { text: `at most ${format(limit)}`, isMet: value <= limit };
}

export function under(value: number, limit: number, format: Format): Row['target'] {
  return { text: `under ${format(limit)}`, isMet: value < limit };
}

export function timeRow(work: string, seconds: number, limit: number): Row {
  return { work, measured: duration(seconds), target: under(seconds, limit, duration) };
}

export function floorRow(work: string, run: Usage, floor: Usage, limit?: number): Row {
  const ratio = run.cpu / floor.cpu;
  return {
    work: `${work}: CPU`,
    measured: `${duration(run.cpu)} (wall ${duration(run.wall)}); floor ${duration(floor.cpu)}`,
    ratio: `${times(ratio)} the floor`,
    target: limit === undefined ? undefined : atMost(ratio, limit, times),
  };
}

export function memoryRow(work: string, { rss }: Usage, limit: number): Row {
  return { work: `${work}: peak RSS`, measured: size(rss), target: under(rss, limit, size) };
}

/** From the times in seconds of an input and of one ten times as large. */
export function growthRow(work: string, small: number, large: number): Row {
  return {
    work,
    measured: `${duration(small)} → ${duration(large)}`,
    ratio: times(large / small),
    target: atMost(large / small, MOST_GROWTH, times),
  };
}

export function failureRow(work: string, { message }: Error): Row {
  return { work, measured: `failed: ${message.split('\n')[0]}`, target: { text: 'runs to the end', isMet: false } };
}

export function markdownTable(rows: Row[]): string {
  const body = rows.map(({ work, measured, ratio = '', target }) => [
    work,
    measured,
    ratio,
    target?.text ?? '',
    target ? (target.isMet ? 'met' : '**missed**') : '',
  ]);
  const head = ['Work', 'Measured', 'Ratio', 'Target', 'Result'];
  return [head, head.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
