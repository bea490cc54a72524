// Runs node as a child process, and measures it.

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { probe } from './programs.js';
import { makeEmpty, type Workspace } from './workspace.js';

/** Times in seconds, and peak RSS in bytes. */
export type Usage = Record<'wall' | 'cpu' | 'rss', number>;

export const PATIENCE_MS = 600_000;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The user's own threads and rule files stay out of the figures. */
export const environmentOf = (workspace: Workspace): NodeJS.ProcessEnv => ({
  ...process.env,
  CODEX_HOME: path.join(workspace.outputs, 'no-home'),
  XDG_CONFIG_HOME: workspace.outputs,
  // Node loads these certificates at every start, which can triple the baseline and flatter each ratio.
  NODE_EXTRA_CA_CERTS: undefined,
});

export async function measure(workspace: Workspace, args: string[], cwd = workspace.outputs): Promise<Usage> {
  makeEmpty(workspace.outputs);
  const report = path.join(workspace.outputs, 'usage.json');
  const env = { ...environmentOf(workspace), BENCH_REPORT: report };
  const options = { env, cwd, maxBuffer: Number.POSITIVE_INFINITY, timeout: PATIENCE_MS };
  const start = performance.now();
  await promisify(execFile)(process.execPath, ['--require', probe('usage.cjs'), ...args], options);
  const wall = (performance.now() - start) / 1000;
  return { wall, ...JSON.parse(readFileSync(report, 'utf8')) };
}

/** Medians. The programs take turns, so that a busy moment of the machine falls on all alike. */
export async function compare<Name extends string>(
  workspace: Workspace,
  rounds: number,
  programs: Record<Name, string[]>,
  cwd?: string,
): Promise<Record<Name, Usage>> {
  const entries = Object.entries<string[]>(programs).map(([name, args]) => ({ name, args, runs: [] as Usage[] }));
  for (let round = 0; round < rounds; round++)
    for (const { args, runs } of entries) runs.push(await measure(workspace, args, cwd));
  const medians = entries.map(({ name, runs }) => {
    const of = (key: keyof Usage): number => median(runs.map((run) => run[key]));
    return [name, { wall: of('wall'), cpu: of('cpu'), rss: of('rss') }];
  });
  return Object.fromEntries(medians);
}
