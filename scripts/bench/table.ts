// The rows of the report. Each sets a figure beside another of the same run, since the machine's speed varies.

import type { Usage } from './measure.js';
import { KB, MB } from './workspace.js';

export type Row = Record<'work' | 'measured' | 'beside' | 'ratio', string>;
export type Rows = AsyncGenerator<Row>;

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const duration = (seconds: number): string => (seconds < 1 ? `${rounded(seconds * 1000)} ms` : `${rounded(seconds)} s`);
export const size = (bytes: number): string => (bytes < MB ? `${rounded(bytes / KB)} KB` : `${rounded(bytes / MB)} MB`);

/** The values are seconds, unless `format` says otherwise. */
export function row(work: string, value: number, baseName: string, base: number, format = duration): Row {
  return { work, measured: format(value), beside: `${baseName}: ${format(base)}`, ratio: `${rounded(value / base)}×` };
}

export function* usageRows(work: string, usage: Usage, baseName: string, base: Usage): Generator<Row> {
  yield row(`${work}: time`, usage.wall, baseName, base.wall);
  yield row(`${work}: CPU`, usage.cpu, baseName, base.cpu);
  yield row(`${work}: memory`, usage.rss, baseName, base.rss, size);
}

export const TABLE_HEAD = '| Work | Measured | Beside | Ratio |\n| --- | --- | --- | --- |';
export const tableLine = ({ work, measured, beside, ratio }: Row): string =>
  `| ${work} | ${measured} | ${beside} | ${ratio} |`;
