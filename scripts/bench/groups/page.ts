// The page of a large thread in Chromium: loading, playback and search.

import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../browser.mjs';
import { median, runNode } from '../measure.js';
import { exportPage, probe } from '../programs.js';
import { count, duration, type Rows, size, timeRow } from '../table.js';
import { MB, type Workspace } from '../workspace.js';

/** In milliseconds, as the page gives them. */
interface Frames {
  longestFrame: number;
  elapsed: number;
}

/** Times in seconds. */
interface Visit {
  firstPaint: number;
  cpuUntilUsable: number;
  playbackFrame: number;
  searchFrame: number;
  searchTime: number;
  matches: number;
}

const VISITS = 3;
const PLAYBACK_MS = 3000;
const PATIENCE_MS = 120_000;
const COMMON_WORD = 'request';
/** What "responsive" is taken to mean: the bound of a good Interaction to Next Paint. */
const LONGEST_FRAME = 0.2;

/** A new browser each time, so that the renderer's CPU time belongs to this load alone. */
async function visit(file: string): Promise<Visit> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const tab = await browser.newPage();
    await tab.addInitScript({ path: probe('page.js') });
    const devtools = await tab.context().newCDPSession(tab);
    await devtools.send('Performance.enable');
    await tab.goto(pathToFileURL(file).href, { timeout: PATIENCE_MS });
    // Not through locators, whose queries would run on the thread that is measured.
    const firstPaint = await tab.evaluate<number>('bench.firstPaint()');
    await tab.evaluate('bench.pressPlay()');
    const { metrics } = await devtools.send('Performance.getMetrics');
    const playback = await tab.evaluate<Frames>(`bench.watchFor(${PLAYBACK_MS})`);
    const search = await tab.evaluate<Frames & { matches: number }>(`bench.search('${COMMON_WORD}', ${PATIENCE_MS})`);
    return {
      firstPaint: firstPaint / 1000,
      cpuUntilUsable: metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN,
      playbackFrame: playback.longestFrame / 1000,
      searchFrame: search.longestFrame / 1000,
      searchTime: search.elapsed / 1000,
      matches: search.matches,
    };
  } finally {
    await browser.close();
  }
}

export async function* page(workspace: Workspace): Rows {
  const bytes = workspace.scaled(100 * MB);
  await runNode(workspace, exportPage(workspace, workspace.thread('paginated', bytes)));
  const visits: Visit[] = [];
  while (visits.length < VISITS) visits.push(await visit(workspace.page));
  const typical = (key: keyof Visit): number => median(visits.map((each) => each[key]));
  const work = `Page of the ${size(bytes)} thread`;
  yield { work: `${work}: size`, measured: size(statSync(workspace.page).size) };
  yield timeRow(`${work}: first contentful paint`, typical('firstPaint'), 0.5);
  yield timeRow(`${work}: renderer CPU until Play works`, typical('cpuUntilUsable'), 2);
  yield timeRow(
    `${work}: longest frame in ${duration(PLAYBACK_MS / 1000)} of playback`,
    typical('playbackFrame'),
    LONGEST_FRAME,
  );
  yield timeRow(`${work}: longest frame in a search`, typical('searchFrame'), LONGEST_FRAME);
  yield {
    work: `${work}: time to count “${COMMON_WORD}”`,
    measured: `${duration(typical('searchTime'))} for ${count(typical('matches'))} matches`,
  };
}
