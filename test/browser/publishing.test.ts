import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isInView, useBrowser } from '../support/browser.js';
import { DEMO, ok, ROOT, read, scratch, write } from '../support/cli.js';

const open = useBrowser();
const BLOG = scratch();
cpSync(path.join(ROOT, 'examples/blog/post.html'), path.join(BLOG, 'post.html'));
ok(['site', '--all', '--codex-home', DEMO, '-o', path.join(BLOG, 'replays')]);

test('the example post embeds a replay that plays in its sandbox, takes its theme and reports its height', async () => {
  const page = await open(path.join(BLOG, 'post.html'), { colorScheme: 'dark' });
  const frame = page.frameLocator('iframe');
  await expect.poll(() => page.getAttribute('iframe', 'height')).toBe('800');
  expect(await frame.locator('h1:visible, nav:visible').count()).toBe(0);
  expect(await frame.locator('html').evaluate((root) => getComputedStyle(root).colorScheme)).toBe('light');
  await frame.getByRole('button', { name: 'Play' }).click();
  expect(await frame.locator('.answer:visible').count()).toBe(0);
  await expect.poll(() => frame.locator('.step:visible').count()).toBeGreaterThan(0);
});

test('an embed starts at its turn without moving the page around it', async () => {
  const post = read(BLOG, 'post.html')
    .replace('theme=light', 'turn=3')
    .replace('<iframe', '<div style="height: 300px"></div><iframe');
  const page = await open(write(path.join(BLOG, 'later.html'), post));
  await expect.poll(() => isInView(page.frameLocator('iframe').locator('#turn-3 .prompt'))).toBe(true);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a site’s index searches, and leads to a page and back', async () => {
  const page = await open(path.join(BLOG, 'replays/index.html'));
  await page.fill('#search', 'LEGACY coupon');
  expect(await page.innerText('#count')).toBe('1 of 3 replays');
  await page.locator('#replays a:visible').click();
  expect(await page.innerText('h1')).toContain('bugfix-legacy');
  await page.getByText('All replays').click();
  expect(await page.innerText('h1')).toBe('Codex replays');
});
