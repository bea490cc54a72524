// `export --all` on many threads of a usual size.

import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { writeHome } from '../generate/home.js';
import { measure, traceFiles, type Usage } from '../measure.js';
import { threadreel } from '../programs.js';
import { atMost, count, duration, growthRow, type Row, type Rows, size, times } from '../table.js';
import { KB, type Workspace } from '../workspace.js';

const THREAD_SIZE = 300 * KB;
/** What "uses every core" and "memory stays flat" are taken to mean. */
const LEAST_BUSY_SHARE = 0.75;
const MOST_MEMORY_GROWTH = 1.5;

const workOn = (threads: number): string => `\`export --all\` on ${count(threads)} threads of ${size(THREAD_SIZE)}`;

function exportAll(workspace: Workspace, threads: number): string[] {
  const home = workspace.input(`batch-${threads}`, (folder) =>
    writeHome(folder, 'paginated', Array(threads).fill(THREAD_SIZE)),
  );
  return threadreel('export', '--all', '--codex-home', home, '-o', workspace.outputs + path.sep);
}

async function measureAll(workspace: Workspace, threads: number): Promise<Usage> {
  const usage = await measure(workspace, exportAll(workspace, threads));
  const pages = readdirSync(workspace.outputs).filter((name) => name.endsWith('.html')).length;
  if (pages !== threads) throw new Error(`${threads} threads gave ${pages} pages`);
  return usage;
}

function coresRow(threads: number, { cpu, wall, rss }: Usage): Row {
  return {
    work: `${workOn(threads)}: cores in use`,
    measured: `CPU ${duration(cpu)}, wall ${duration(wall)}, peak RSS ${size(rss)}`,
    ratio: `CPU ${times(cpu / wall)} wall`,
  };
}

export async function* batch(workspace: Workspace): Rows {
  const few = workspace.scaled(100);
  const many = few * 10;
  const [small, large] = [await measureAll(workspace, few), await measureAll(workspace, many)];
  const leastBusy = LEAST_BUSY_SHARE * availableParallelism();
  const growth = `\`export --all\`, ${count(few)} → ${count(many)} threads`;
  yield coresRow(few, small);
  yield {
    ...coresRow(many, large),
    target: { text: `at least ${times(leastBusy)}`, isMet: large.cpu / large.wall >= leastBusy },
  };
  yield growthRow(`${growth}: wall`, small.wall, large.wall);
  yield {
    work: `${growth}: peak RSS`,
    measured: `${size(small.rss)} → ${size(large.rss)}`,
    ratio: times(large.rss / small.rss),
    target: atMost(large.rss / small.rss, MOST_MEMORY_GROWTH, times),
  };
  const { listed } = await traceFiles(workspace, exportAll(workspace, few));
  const scans = listed.filter((folder) => path.basename(folder) === 'sessions').length;
  yield {
    work: `${workOn(few)}: scans of the home`,
    measured: count(scans),
    target: { text: '1', isMet: scans === 1 },
  };
}
