// Listing a home of very many threads, and exporting one of them.

import { linkSync, mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { writeHome } from '../generate/home.js';
import { compare, traceFiles } from '../measure.js';
import { exportPage, threadreel } from '../programs.js';
import { count, duration, type Row, type Rows, size, timeRow, times } from '../table.js';
import { KB, MB, rolloutsIn, type Workspace } from '../workspace.js';

/** The newest threads are long, or reading their heads could not be told from reading them whole. */
const LONG_THREADS = 30;
const LONG_SIZE = 2 * MB;
const MOST_SHARE_READ = 0.25;
const ID_IN_NAME = /.{36}(?=\.jsonl$)/;

/** Hard links, which are far quicker than writing the files again. */
function linkWithoutCatalog(from: string, to: string): void {
  for (const file of [...rolloutsIn(from), path.join(from, 'session_index.jsonl'), path.join(from, 'history.jsonl')]) {
    const link = path.join(to, path.relative(from, file));
    mkdirSync(path.dirname(link), { recursive: true });
    linkSync(file, link);
  }
}

async function headsRow(workspace: Workspace, work: string, list: string[]): Promise<Row> {
  const { stdout, opened, bytesRead } = await traceFiles(workspace, list);
  const shown = stdout.trim().split('\n').slice(1).length;
  const share = bytesRead / opened.reduce((sum, file) => sum + statSync(file).size, 0);
  return {
    work,
    measured: `${size(bytesRead)} of ${count(opened.length)} rollouts, to show ${shown}`,
    ratio: `${times(share)} their size`,
    target: {
      text: `only those shown, and at most ${times(MOST_SHARE_READ)}`,
      isMet: opened.length <= shown && share <= MOST_SHARE_READ,
    },
  };
}

export async function* crowdedHome(workspace: Workspace): Rows {
  const threads = workspace.scaled(50_000);
  const sizes = Array.from({ length: threads }, (_, index) => (index < threads - LONG_THREADS ? KB : LONG_SIZE));
  const home = workspace.input(`home-${threads}`, (folder) => writeHome(folder, 'paginated', sizes));
  const bareHome = workspace.input(`home-${threads}-without-catalog`, (folder) => linkWithoutCatalog(home, folder));
  const id = ID_IN_NAME.exec(rolloutsIn(home)[threads >> 1] ?? '')?.[0] ?? '';
  const bareList = threadreel('list', '--codex-home', bareHome);
  const runs = await compare(workspace, 3, {
    list: threadreel('list', '--codex-home', home),
    bareList,
    byId: exportPage(workspace, id, '--codex-home', home),
    bareById: exportPage(workspace, id, '--codex-home', bareHome),
  });
  const [listing, exporting] = [`\`list\` on ${count(threads)} threads`, `Export by id from ${count(threads)} threads`];
  yield timeRow(`${listing}, with a catalog`, runs.list.wall, 2);
  yield { work: `${listing}, without a catalog`, measured: duration(runs.bareList.wall) };
  yield await headsRow(workspace, `${listing}, without a catalog: bytes read`, bareList);
  yield timeRow(`${exporting}, with a catalog`, runs.byId.wall, 1.5);
  yield timeRow(`${exporting}, without a catalog`, runs.bareById.wall, 1.5);
}
