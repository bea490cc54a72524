import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { ok, ROOT, read } from './cli.js';

export const pageOf = (...args) => ok(args).lines[0];

export function recordedPage(scenario, release = '0.177.3', ...flags) {
  const folder = path.join(ROOT, 'fixtures/recorded', release);
  const { id } = JSON.parse(read(folder, 'truth.json')).threads.find((each) => each.scenario === scenario);
  return pageOf(id, '--codex-home', path.join(folder, 'home'), ...flags);
}

/** Every test that opens a page also proves that it made no request, logged no error and broke no CSP rule. */
export function useBrowser() {
  let browser;
  const problems = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.TEST_BROWSER });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async function open(file, { hash = '', hasClock = false, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('dialog', (dialog) => problems.push(dialog.message()) && dialog.dismiss());
    page.on(
      'request',
      (request) =>
        !(request.isNavigationRequest() && request.url().startsWith('file:')) && problems.push(request.url()),
    );
    if (hasClock) await page.clock.install({ time: 0 });
    await page.goto(pathToFileURL(file).href + hash);
    if (hasClock) await page.clock.pauseAt(3_600_000);
    return page;
  };
}

export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && bottom > 0 && top < innerHeight;
  });
