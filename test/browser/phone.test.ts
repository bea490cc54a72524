import { describe, expect, test } from 'vitest';
import { canEmulate, pageOf, useBrowser } from '../support/browser.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

const open = useBrowser();
const SENTENCE = 'A sentence of several words that explains the choice';
const ANSWER = [
  `| A | B | C | D |\n|---|---|---|---|\n|${` ${SENTENCE} |`.repeat(4)}`,
  '| E | F | G | H |\n|---|---|---|---|\n| 1 | 2 | 3 | 4 |',
  `\`\`\`sh\nnode ${'--flag '.repeat(20)}\n\`\`\``,
].join('\n\n');
const FILE = pageOf(
  thread(turn('Go', command(`make ${'--flag '.repeat(40)}`, 'broken', 1), reply(ANSWER)), turn('On')),
);
const onPhone = (hash = '') =>
  open(FILE, { hash, viewport: { width: 360, height: 700 }, emulation: { hasTouch: true, isMobile: true } });

describe.runIf(canEmulate)('on a phone', () => {
  test('Copy buttons cover no command and no code', async () => {
    const page = await onPhone('#step-1-1');
    for (const block of ['#step-1-1', '.code-block']) {
      await page.locator(block).scrollIntoViewIfNeeded();
      const buttons = await page.locator(`${block} > .actions button`).first().boundingBox();
      const code = await page.locator(`${block} > pre`).first().boundingBox();
      expect(buttons.y + buttons.height <= code.y + 1 || buttons.y >= code.y + code.height - 1, block).toBe(true);
    }
  });

  test('a table of sentences scrolls and keeps its columns wide, and one of figures fits', async () => {
    const page = await onPhone();
    const [sentences, figures] = await page.locator('.answer table').all();
    expect((await sentences.locator('td').first().boundingBox()).width).toBeGreaterThan(140);
    expect((await figures.boundingBox()).width).toBeLessThan(340);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('small links are 24 px high', async () => {
    const links = (await onPhone()).locator(':is(.excerpt, .byline) a');
    const heights = await links.evaluateAll((all) => all.map((link) => link.getBoundingClientRect().height));
    expect(heights.length).toBeGreaterThan(1);
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(24);
  });
});
