// Opening the page of a large thread in Chromium, beside that of a usual one.

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inNewBrowser } from '../browser.js';
import { measure, median } from '../measure.js';
import { exportPage, probe } from '../programs.js';
import { type Rows, row, size } from '../table.js';
import { KB, MB, type Workspace } from '../workspace.js';

const VISITS = 3;

async function timeToOpen(workspace: Workspace, bytes: number): Promise<number> {
  await measure(workspace, exportPage(workspace, workspace.thread(bytes)));
  const visits: number[] = [];
  while (visits.length < VISITS) {
    await inNewBrowser(async (tab) => {
      await tab.goto(pathToFileURL(workspace.page).href);
      visits.push(await tab.evaluate<number>(readFileSync(probe('page.js'), 'utf8')));
    });
  }
  return median(visits);
}

export async function* page(workspace: Workspace): Rows {
  const bytes = workspace.scaled(100 * MB);
  const large = await timeToOpen(workspace, bytes);
  const usual = await timeToOpen(workspace, 300 * KB);
  yield row(`Page of the ${size(bytes)} thread: time until it plays`, large, '300 KB thread', usual);
}
