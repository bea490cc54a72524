import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { canEmulate, isInView, pageOf, served, shown, texts, useBrowser } from '../support/browser.js';
import { DEMO, ok, ROOT, read, scratch, write } from '../support/cli.js';
import { manyTurns } from '../support/long-thread.js';
import { patch, reply, thread, turn } from '../support/rollouts.js';

const open = useBrowser();
const BLOG = scratch();
const [EMBED] = ok(['site', '1e01dd26', '--codex-home', DEMO, '-o', BLOG, '--embed']).lines;
ok(['site', '--all', '--codex-home', DEMO, '-o', BLOG]);
const postWith = (body) => write(path.join(BLOG, 'post.html'), `<!doctype html><meta charset="utf-8">${body}`);

test('an embed plays in its sandbox, takes its theme and reports its height', async () => {
  const script = read(ROOT, 'examples/blog/static/fit-embeds.js');
  const post = postWith(`<script>${script}</script>${EMBED.replace('#embed', '#embed&amp;theme=light')}`);
  const page = await open(post, { emulation: { colorScheme: 'dark' } });
  const frame = page.frameLocator('iframe');
  await expect.poll(() => page.getAttribute('iframe', 'height')).toBe('800');
  expect(await shown(frame, 'h1, nav')).toBe(0);
  expect(await frame.locator('html').evaluate((root) => getComputedStyle(root).colorScheme)).toBe('light');
  await frame.getByRole('button', { name: 'Play' }).click();
  expect(await shown(frame, '.answer')).toBe(0);
  await expect.poll(() => shown(frame, '.step')).toBeGreaterThan(0);
});

test('an embed starts at its turn without moving the page around it', async () => {
  const page = await open(postWith(`<div style="height: 300px"></div>${EMBED.replace('#embed', '#embed&amp;turn=3')}`));
  await expect.poll(() => isInView(page.frameLocator('iframe').locator('#turn-3 .prompt'))).toBe(true);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test.runIf(canEmulate)('a web link in an embed opens in a tab of its own', async () => {
  const address = await served(write(path.join(scratch(), 'manual.html'), '<link rel="icon" href="data:,">Manual'));
  const file = thread(turn('Where?', reply(`In [the manual](${address}).`)));
  const folder = scratch();
  const { stdout } = ok(['site', file, '-o', folder, '--embed', '--preset', 'none']);
  const page = await open(write(path.join(folder, 'post.html'), stdout), { emulation: {} });
  const link = page.frameLocator('iframe').getByRole('link', { name: 'the manual' });
  const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await tab.waitForURL(address);
  expect(await link.isVisible()).toBe(true);
});

test('a site’s index searches, and leads to a turn and back', async () => {
  const page = await open(path.join(BLOG, 'index.html'));
  await page.fill('#search', 'NOBODY cash');
  expect(await page.innerText('#count')).toBe('1 of 4 replays');
  await page.locator('#replays a.hit').first().click();
  await expect.poll(() => isInView(page.locator('#turn-4 .prompt'))).toBe(true);
  expect(await page.innerText('h1')).toBe('Add gift cards to checkout');
  await page.getByText('All replays').click();
  expect(await page.innerText('h1')).toBe('Replays');
});

describe('the search of a site’s index', () => {
  const answer = '## Plan\n\nThe **zzword** is in [the manual](https://example.com/a) and `code`.';
  const file = thread(turn('Go to Đà Nẵng', patch('src/zzpath.js', '-a\n+b'), reply(answer)));
  const index = ok(['site', file, '-o', scratch()]).lines.at(-1);
  async function hitsFor(words) {
    const page = await open(index);
    await page.fill('#search', words);
    return { page, hits: await texts(page, '.hit') };
  }

  test('shows no Markdown', async () => {
    expect((await hitsFor('zzword')).hits).toEqual([
      expect.stringMatching(/ Plan The zzword is in the manual and code\.$/),
    ]);
  });

  test('folds letters as the page does', async () => {
    expect(await texts((await hitsFor('da nang')).page, '.hit mark')).toEqual(['Đà']);
  });

  test('finds a changed path, and leads to Changes', async () => {
    const { page, hits } = await hitsFor('zzpath');
    expect(hits).toEqual(['Changed src/zzpath.js']);
    await page.click('.hit');
    await expect.poll(() => isInView(page.locator('#files'))).toBe(true);
  });

  test('is still there after Back', async () => {
    const { page, hits } = await hitsFor('zzword');
    await page.click('.hit');
    await page.waitForSelector('#turn-1');
    await page.evaluate(() => history.back());
    // After Back, Firefox's driver waits in vain for a load, and no locator resolves.
    const found = () => [document.getElementById('search').value, document.querySelectorAll('.hit').length];
    await expect.poll(() => page.evaluate(found)).toEqual(['zzword', hits.length]);
  });
});

describe('a long replay in a long post', () => {
  const replay = pageOf(thread(...manyTurns()));
  const post = write(
    path.join(path.dirname(replay), 'post.html'),
    `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <div style="height: 150px"></div>
    <iframe src="${path.basename(replay)}#embed" sandbox="allow-scripts" width="100%" height="500"></iframe>
    <a href="#after">After</a><div style="height: 3000px"></div>`,
  );
  const scrolled = (frame) => frame.locator('html').evaluate(() => scrollY);

  test('no control moves the post', async () => {
    const page = await open(post);
    const frame = page.frameLocator('iframe');
    // The driver's own click may scroll to its target first.
    async function click(selector) {
      const { x, y, width, height } = await frame.locator(selector).boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
    }
    await click('#turn-1 h2 a');
    for (const key of ['j', 'j', 'ArrowRight', 'ArrowRight', 'Enter', 'e', '/', 'Escape'])
      await page.keyboard.press(key);
    for (const control of ['[value=everything]', '[value=conversation]', '#play', '#show-all', '#position'])
      await click(control);
    expect(await frame.locator('html').getAttribute('data-view')).toBe('conversation');
    await expect.poll(() => scrolled(frame)).toBeGreaterThan(1000);
    expect(await scrolled(page)).toBe(0);
  });

  test('the wheel scrolls the post until the reader clicks in the replay', async () => {
    const page = await open(post);
    const frame = page.frameLocator('iframe');
    await frame.locator('#play').waitFor();
    await page.mouse.move(600, 300);
    await page.mouse.wheel(0, 60);
    await expect.poll(async () => (await scrolled(page)) + (await scrolled(frame))).toBeGreaterThan(0);
    expect(await scrolled(frame)).toBe(0);
    await page.mouse.click(30, 300);
    await expect.poll(() => page.mouse.wheel(0, 60).then(() => scrolled(frame))).toBeGreaterThan(0);
  });

  test('in the width of a post, the timeline has room', async () => {
    const page = await open(post, { viewport: { width: 760, height: 800 } });
    expect((await page.frameLocator('iframe').locator('#timeline').boundingBox()).width).toBeGreaterThan(140);
  });

  test('a keyboard can skip it', async () => {
    const page = await open(post);
    await page.frameLocator('iframe').getByRole('link', { name: 'Skip the replay' }).press('Enter');
    await page.keyboard.press('Tab');
    await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toBe('After');
  });

  test.runIf(canEmulate)('on a phone, a swipe scrolls the post until the reader asks to scroll inside', async () => {
    const page = await open(post, {
      viewport: { width: 360, height: 700 },
      emulation: { hasTouch: true, isMobile: true },
    });
    const frame = page.frameLocator('iframe');
    const session = await page.context().newCDPSession(page);
    async function swipeUp() {
      const touch = (type, y) =>
        session.send('Input.dispatchTouchEvent', { type, touchPoints: y ? [{ x: 180, y }] : [] });
      await touch('touchStart', 380);
      for (let y = 370; y >= 300; y -= 10) await touch('touchMove', y);
      await touch('touchCancel');
    }
    expect(await isInView(frame.getByText('Turn 1 of 12'))).toBe(true);
    await swipeUp();
    await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
    expect(await scrolled(frame)).toBe(0);
    await frame.getByRole('button', { name: 'Scroll' }).tap();
    await swipeUp();
    await expect.poll(() => scrolled(frame)).toBeGreaterThan(0);
  });
});
