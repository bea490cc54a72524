import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { canEmulate, pageOf, useBrowser } from '../support/browser.js';
import { DEMO, exported, ROOT, read, scratch, write } from '../support/cli.js';
import { command, patch, reply, thread, turn } from '../support/rollouts.js';

const open = useBrowser();
const GIFT_CARDS = ['Add gift cards to checkout', '--codex-home', DEMO];
const pictureOf = (...args) => pageOf(...args, '-o', 'picture.svg');

/** The texts that can be seen at a moment of the loop. */
const seenAt = (page, seconds) =>
  page.evaluate((time) => {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = time * 1000;
    }
    const texts = [...document.querySelectorAll('text')];
    return texts
      .flatMap((text) => (text.checkVisibility({ opacityProperty: true }) ? text.textContent : []))
      .join('\n');
  }, seconds);

test('the README’s picture is what the demo gives', () => {
  expect(read(ROOT, 'docs/replay.svg')).toBe(exported(GIFT_CARDS, 'svg'));
});

test('it plays a turn at a time, then the overview, and starts again', async () => {
  const page = await open(pictureOf(...GIFT_CARDS));
  expect(await seenAt(page, 0.5)).toMatch(/Let customers pay(?![\s\S]*Ran npm test)/);
  expect(await seenAt(page, 5)).toMatch(/Turn 1 of 7[\s\S]*Ran npm test\nCheckout now takes(?![\s\S]*Turn 2)/);
  expect(await seenAt(page, 11)).toMatch(/^(?![\s\S]*Turn 1)[\s\S]*Turn 2 of 7[\s\S]*exit 1 · passed later/);
  expect(await seenAt(page, 50)).toMatch(/^(?![\s\S]*Turn \d)[\s\S]*Asked[\s\S]*Last checks/);
  expect(await seenAt(page, 53.5 + 5)).toBe(await seenAt(page, 5));
});

test('a long thread in any script fits its frame, a minute and 300 KB, and stays text', async () => {
  const texts = [
    '窯の温度を、上げて「ください」。',
    '가마 온도 ',
    'W',
    '👩‍👩‍👧 ',
    '</text><script>&\uffff\x01 ',
    'a/long/path',
  ];
  const turns = Array.from({ length: 60 }, (_, at) => texts[at % texts.length].repeat(60)).map((text) =>
    turn(text, command(text, '', 1), patch(text, '+x'), reply(text)),
  );
  const file = pictureOf(thread(...turns));
  const { overflowing, seconds, scripts } = await (await open(file)).evaluate(() => {
    const { width, height } = document.querySelector('svg').viewBox.baseVal;
    const isOutside = ({ x, y, ...box }) => x < 0 || x + box.width > width || y + box.height > height;
    const boxOf = (text) => DOMRect.fromRect(text.getBBox()).toJSON();
    return {
      overflowing: [...document.querySelectorAll('text')].filter((text) => isOutside(boxOf(text))).length,
      seconds: Math.max(...document.getAnimations().map(({ effect }) => effect.getTiming().duration / 1000)),
      scripts: document.querySelectorAll('script, parsererror').length,
    };
  });
  expect({ overflowing, seconds, scripts }).toEqual({ overflowing: 0, seconds: 60, scripts: 0 });
  expect(Buffer.byteLength(read(file))).toBeLessThan(300_000);
  expect(read(file)).toMatch(/Turn 1 of 60[\s\S]*Turn 60 of 60/);
  expect(read(file)).not.toMatch(/>[、。」]|「</);
});

describe.runIf(canEmulate)('with the reader’s settings', () => {
  test('reduced motion gives the still overview', async () => {
    const page = await open(pictureOf(...GIFT_CARDS), { emulation: { reducedMotion: 'reduce' } });
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    expect(await seenAt(page, 0)).toMatch(/^(?![\s\S]*Turn \d)[\s\S]*Asked[\s\S]*Last checks/);
  });

  test('inside an <img> it moves, on light and on dark', async () => {
    const source = `data:image/svg+xml;base64,${Buffer.from(exported(GIFT_CARDS, 'svg')).toString('base64')}`;
    const post = write(
      path.join(scratch(), 'post.html'),
      `<html style="color-scheme:light dark"><img src="${source}">`,
    );
    const corners = [];
    for (const colorScheme of ['light', 'dark']) {
      const page = await open(post, { emulation: { colorScheme } });
      const first = await page.screenshot();
      await expect.poll(async () => first.equals(await page.screenshot()), { timeout: 10_000 }).toBe(false);
      corners.push(await page.screenshot({ clip: { x: 700, y: 20, width: 10, height: 10 } }));
    }
    expect(corners[0].equals(corners[1])).toBe(false);
  });
});

test('a shell line wraps, and is whole', async () => {
  const line =
    'npx vitest run --config test/vitest.config.ts --project all test/browser/picture.test.ts --reporter dot';
  const page = await open(pictureOf(thread(turn('Go', command(line), reply('Done.')))));
  expect((await seenAt(page, 5)).replace(/[\s\u200b]/g, '')).toContain(line.replaceAll(' ', ''));
});

test('in a post on a phone, no text is much under 10 px', async () => {
  const page = await open(pictureOf(...GIFT_CARDS));
  const smallest = await page.evaluate((room) => {
    const sizes = [...document.querySelectorAll('text')].map((text) =>
      Number.parseFloat(getComputedStyle(text).fontSize),
    );
    return (Math.min(...sizes) * room) / document.querySelector('svg').viewBox.baseVal.width;
  }, 328);
  expect(smallest).toBeGreaterThan(9.9);
});
