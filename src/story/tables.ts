// The figures behind a thread: tokens, context, tools, times, settings and sources.

import { ensured, sum } from '../common/lists.js';
import { duration, grouped, longDate } from '../common/wording.js';
import type { Agent } from '../model/agent.js';
import { versionOf } from '../model/naming.js';
import type { Clean, Replay } from '../model/replay.js';
import type { Failure, Table, Tables } from '../model/story.js';
import type { Call, Turn, Usage } from '../model/thread.js';
import { callsOf, familyOf } from '../model/traverse.js';
import { elapsedMs, ownTurns, SETTING_NAMES } from './wording.js';

type Row = Table['rows'][number];

const TITLE_SOURCES: Record<string, string> = {
  prompt: 'a prompt',
  agent: 'the agent’s name',
  label: 'a plain label',
  author: 'the author of this page',
};
const TOOL_NAMES: Partial<Record<Call<Clean>['action'], string>> = {
  command: 'Commands',
  input: 'Input to processes',
  patch: 'Patches',
  script: 'Scripts, with what they ran',
  plan: 'Plans',
  search: 'Web searches',
  question: 'Questions',
  agent: 'Sub-agents',
  image: 'Images',
};
const USAGE_COLUMNS: [keyof Usage, string][] = [
  ['total', 'Total'],
  ['input', 'Input'],
  ['cachedInput', 'of which cached'],
  ['cacheWrite', 'written to the cache'],
  ['output', 'Output'],
  ['reasoningOutput', 'of which reasoning'],
];

const timed = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : duration(ms));

function contextCells({ number, context, contextWindow, items }: Turn<Clean>): Row {
  const last = context.at(-1)?.tokens;
  const share = last !== undefined && contextWindow ? `${Math.round((100 * last) / contextWindow)}%` : undefined;
  const compactions = items.filter(({ kind }) => kind === 'compaction').length;
  return [
    String(number),
    last === undefined ? undefined : grouped(last),
    contextWindow ? grouped(contextWindow) : undefined,
    share,
    String(compactions),
  ];
}

function toolRows(turns: Turn<Clean>[], failures: Failure[]): Row[] {
  const failed = new Set(failures.map(({ call }) => call));
  const byTool = new Map<string, Call<Clean>[]>();
  for (const call of callsOf(turns)) {
    const name =
      call.action === 'mcp' ? `MCP server ${call.name.split('.')[0]}` : (TOOL_NAMES[call.action] ?? call.name);
    ensured(byTool, name, () => []).push(call);
  }
  return [...byTool]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, calls]) => {
      const times = calls.flatMap(({ durationMs }) => durationMs ?? []);
      const time = times.length
        ? duration(sum(times)) + (times.length < calls.length ? ` in ${times.length} of them` : '')
        : undefined;
      return [name, grouped(calls.length), grouped(calls.filter((call) => failed.has(call)).length), time];
    });
}

function settingRows({ thread, redaction }: Replay, { name, stores }: Agent): Row[] {
  const { createdAt } = thread;
  const started =
    createdAt === undefined
      ? undefined
      : `${longDate(createdAt)}, ${new Date(createdAt).toISOString().slice(11, 16)} UTC`;
  return [
    ...SETTING_NAMES.map(([key, setting]) => [setting, thread.settings[key]]),
    ['Memory mode', thread.memoryMode],
    [`${name} version`, versionOf(thread)],
    ['Client', thread.client],
    ['Started', redaction.relativeTimes ? 'withheld: times are relative' : started],
    ['Branch', thread.branch],
    ['Commit', thread.commit],
    ['Thread id', thread.id],
    ...(thread.forkedFromId ? [['Forked from', thread.forkedFromId]] : []),
    ...(thread.parentId ? [['Started by', thread.parentId]] : []),
    ['Read from', thread.stores.map((store) => stores[store]).join(', ')],
    ['Title from', TITLE_SOURCES[thread.titleSource] ?? stores[thread.titleSource]],
  ];
}

export function tablesOf(replay: Replay, failures: Failure[], agent: Agent): Tables {
  const turns = ownTurns(replay.turns);
  const family = familyOf(replay);
  // Only some providers report these two.
  const columns = USAGE_COLUMNS.filter(
    ([key]) =>
      !(key === 'cacheWrite' || key === 'reasoningOutput') || family.some(({ usage }) => usage?.[key] !== undefined),
  );
  const headings = columns.map(([, heading]) => heading);
  const usageCells = (usage: Usage | null): Row =>
    columns.map(([key]) => (usage?.[key] === undefined ? undefined : grouped(usage[key])));
  const totals = family.map(({ thread, usage }, index) => [index ? thread.title : 'This thread', ...usageCells(usage)]);
  return {
    totals: { headings: ['Tokens', ...headings], rows: family.some(({ usage }) => usage) ? totals : [] },
    tokens: {
      headings: ['Turn', ...headings],
      rows: turns.map(({ number, usage }) => [String(number), ...usageCells(usage)]),
    },
    context: {
      headings: ['Turn', 'In context at its end', 'Window', 'Share', 'Compactions'],
      rows: turns.map(contextCells),
    },
    tools: { headings: ['Tool', 'Calls', 'Failed', 'Time (reported)'], rows: toolRows(turns, failures) },
    times: {
      headings: ['Turn', 'Worked (reported)', 'Elapsed (inferred from timestamps)'],
      rows: turns.map((turn) => [String(turn.number), timed(turn.durationMs), timed(elapsedMs(turn))]),
    },
    settings: { headings: ['Setting', 'Value'], rows: settingRows(replay, agent) },
  };
}
