// Tokens for each turn and context use, as SVG paths. A turn without figures is a gap.

import { present, sum } from '../../common/lists.js';
import { compact, plural } from '../../common/wording.js';
import type { Clean } from '../../model/replay.js';
import type { Turn, Usage } from '../../model/thread.js';
import type { Html } from './html.js';
import { fill } from './views.js';

const [WIDTH, HEIGHT] = [1000, 100];
const WIDEST_BAR = 110;

type Series = [style: string, name: string, of: (usage: Usage) => number];

/** Cached is part of input and reasoning is part of output, so each pair adds up to its total. */
const INPUT: Series[] = [
  ['cached', 'Cached', ({ cachedInput }) => cachedInput],
  ['input', 'Not cached', ({ input, cachedInput }) => input - cachedInput],
];
const OUTPUT: Series[] = [
  ['reasoning', 'Reasoning', ({ reasoningOutput = 0 }) => reasoningOutput],
  ['written', 'Messages and calls', ({ output, reasoningOutput = 0 }) => output - reasoningOutput],
];

const PLAIN_OUTPUT: Series[] = [['written', 'Output', ({ output }) => output]];

const round = (value: number): number => Math.round(value * 10) / 10;
const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, value), 0);

/** Up to a dozen turns are all named. More get the one at each quarter of the way. `at` is in percent. */
function ticksFor(turns: Turn<Clean>[]): { turn: number; at: number }[] {
  const quarters = [0, 1, 2, 3, 4].map((quarter) => Math.round((quarter * (turns.length - 1)) / 4));
  return turns.flatMap(({ number }, index) =>
    turns.length <= 12 || quarters.includes(index)
      ? { turn: number, at: round((100 * (index + 0.5)) / turns.length) }
      : [],
  );
}

const scale = (top: number): { unit: string; scale: string[] } => ({
  unit: 'Tokens',
  scale: [top, top / 2, 0].map((each) => compact(Math.round(each))),
});

function barChart(turns: Turn<Clean>[], title: string, series: Series[]): Html | undefined {
  const top = largest(turns.map(({ usage }) => (usage ? sum(series.map(([, , of]) => Math.max(0, of(usage)))) : 0)));
  if (top === 0) return undefined;
  const slot = WIDTH / turns.length;
  const width = Math.min(WIDEST_BAR, slot * (turns.length > 100 ? 1 : 0.7));
  const stacked = turns.map(() => 0);
  const paths = series.map(([style, , of]) => {
    const bars = turns.map(({ usage }, index) => {
      const [base, height] = [stacked[index] ?? 0, usage ? (HEIGHT * Math.max(0, of(usage))) / top : 0];
      stacked[index] = base + height;
      return height
        ? `M${round(slot * (index + 0.5) - width / 2)} ${round(HEIGHT - base)}` +
            `v${-round(height)}h${round(width)}v${round(height)}z`
        : '';
    });
    return { style, data: bars.join('') };
  });
  const missing = turns.filter(({ usage }) => !usage).length;
  return fill('chart', {
    name: title,
    ...scale(top),
    paths,
    ticks: ticksFor(turns),
    legend: series.map(([style, name]) => ({ style, name })),
    gaps: missing ? `A gap is a turn with no tokens recorded: ${plural(missing, 'turn')}.` : undefined,
  });
}

/** Output is often a hundredth of input, and would not show on the same scale. */
export const tokenCharts = (turns: Turn<Clean>[]): Html[] =>
  present([
    barChart(turns, 'Input tokens for each turn', INPUT),
    barChart(
      turns,
      'Output tokens for each turn',
      turns.some(({ usage }) => usage?.reasoningOutput !== undefined) ? OUTPUT : PLAIN_OUTPUT,
    ),
  ]);

export function contextChart(turns: Turn<Clean>[]): Html | undefined {
  const top = largest(
    turns.flatMap(({ context, contextWindow = 0 }) =>
      context.length ? [contextWindow, largest(context.map(({ tokens }) => tokens))] : [],
    ),
  );
  if (top === 0) return undefined;
  const slot = WIDTH / turns.length;
  const y = (tokens: number): number => round(HEIGHT - (HEIGHT * tokens) / top);
  const [use, windows, compactions]: [string[], string[], string[]] = [[], [], []];
  for (const [index, { context, contextWindow, items }] of turns.entries()) {
    const x = (sample: number): number => round(slot * (index + sample / (context.length || 1)));
    const marked = context.flatMap(({ compacted }, sample) => (compacted ? x(sample) : []));
    const isUnmarked =
      marked.length === 0 &&
      !turns[index + 1]?.context[0]?.compacted &&
      items.some(({ kind }) => kind === 'compaction');
    for (const at of isUnmarked ? [round(slot * (index + 0.5))] : marked) compactions.push(`M${at} 0V${HEIGHT}`);
    if (context.length === 0) continue;
    if (!turns[index - 1]?.context.length) use.push(`M${x(0)} ${HEIGHT}`);
    use.push(context.map(({ tokens }, sample) => `V${y(tokens)}H${x(sample + 1)}`).join(''));
    if (!turns[index + 1]?.context.length) use.push(`V${HEIGHT}z`);
    if (contextWindow) windows.push(`M${x(0)} ${y(contextWindow)}H${x(context.length)}`);
  }
  const series = [
    { style: 'use', name: 'In context after each response', data: use.join('') },
    { style: 'window', name: 'Context window', data: windows.join('') },
    { style: 'compacted', name: 'Compaction', data: compactions.join('') },
  ].filter(({ data }) => data);
  const missing = turns.filter(({ context }) => context.length === 0).length;
  return fill('chart', {
    name: 'Context use',
    ...scale(top),
    paths: series,
    ticks: ticksFor(turns),
    legend: series,
    gaps: missing ? `A gap is a turn with no context use recorded: ${plural(missing, 'turn')}.` : undefined,
  });
}
