// The editor in Chromium: from a click to the updated page, beside a whole export of the same thread.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { inNewBrowser } from '../browser.js';
import { compare, environmentOf, median } from '../measure.js';
import { exportPage, probe, threadreel } from '../programs.js';
import { type Rows, row, size } from '../table.js';
import { MB, type Workspace } from '../workspace.js';

/** One for each round, so that no round finds its mask in a cache. Threads about code are full of them. */
const WORDS = ['request', 'return', 'config', 'import', 'value'];
/** The actions of probes/editor.js, in the order of a round. */
const CHANGES = ['leave out a turn', 'undo', 'count a word', 'mask it'];

async function timeChanges(tab: Page, address: string): Promise<{ name: string; walls: number[] }[]> {
  await tab.addInitScript({ path: probe('editor.js') });
  await tab.goto(address);
  await tab.waitForSelector('body:not([data-busy]) .turn');
  const changes = CHANGES.map((name) => ({ name, walls: [] as number[] }));
  for (const word of WORDS)
    for (const { name, walls } of changes) walls.push(await tab.evaluate<number>(`bench['${name}']('${word}')`));
  return changes;
}

export async function* editor(workspace: Workspace): Rows {
  const bytes = workspace.scaled(100 * MB);
  const thread = workspace.thread(bytes);
  const { whole } = await compare(workspace, 3, { whole: exportPage(workspace, thread) });
  const server = spawn(process.execPath, threadreel('edit', thread, '--no-open'), {
    env: environmentOf(workspace),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [first] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    if (!Buffer.isBuffer(first)) throw new Error(`The editor ended with exit code ${first}.`);
    const changes = await inNewBrowser((tab) => timeChanges(tab, String(first).trim()));
    for (const { name, walls } of changes)
      yield row(`Editor, ${size(bytes)} thread: ${name}`, median(walls), 'whole export', whole.wall);
  } finally {
    server.kill();
  }
}
