// A tab in a new Chromium, so that no visit gains from an earlier one.

import { chromium, type Page } from 'playwright-core';
import { findBrowser } from '../browser.mjs';
import { PATIENCE_MS } from './measure.js';

export async function inNewBrowser<Result>(use: (tab: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    return await use(tab);
  } finally {
    await browser.close();
  }
}
