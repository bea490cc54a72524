import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  canEmulate,
  copied,
  isInView,
  pageOf,
  press,
  recordedPage,
  shown,
  stopClock,
  useBrowser,
} from '../support/browser.js';
import { BUGFIX, DEMO } from '../support/cli.js';
import { command, reply, thread, turn } from '../support/rollouts.js';

const open = useBrowser();
const SHOWCASE = pageOf(BUGFIX, '--codex-home', DEMO);
const place = (page) => page.locator('#position').evaluate((slider) => slider.valueAsNumber);

describe('playback', () => {
  test('waits to be started, types the prompt, spins on a command, and ends with everything shown', async () => {
    const page = await open(SHOWCASE);
    const runFor = await stopClock(page);
    expect(await shown(page, '.answer')).toBe(3);
    await press(page, 'Play');
    await runFor(500);
    expect(await shown(page, ':is(.answer, .step)')).toBe(0);
    expect(await page.evaluate(() => [...CSS.highlights.get('untyped')][0].toString())).toMatch(/^[^C].*fix it\?$/);
    const failing = page.locator('.command', { hasText: 'exit 1' });
    await failing.evaluate((step) => {
      for (let frame = 0; frame < 2000 && !step.checkVisibility(); frame++) window.runFor(1);
    });
    expect(await isInView(failing.getByText('exit 1'))).toBe(false);
    await runFor(800);
    expect(await isInView(failing.getByText('exit 1'))).toBe(true);
    await page.selectOption('#speed', '8');
    await runFor(20_000);
    expect(await shown(page, '.answer')).toBe(3);
    expect(await page.getAttribute('#play', 'aria-label')).toBe('Play');
  });

  test('goes faster at a higher speed, and scrolling pauses it', async () => {
    const reached = async (speed) => {
      const page = await open(recordedPage('bugfix', '0.8.0'));
      const runFor = await stopClock(page);
      await page.selectOption('#speed', speed);
      await press(page, 'Play');
      await runFor(5000);
      await page.mouse.move(700, 300);
      await page.mouse.wheel(0, 50);
      await expect.poll(() => page.getAttribute('#play', 'aria-label')).toBe('Play');
      const paused = await place(page);
      await runFor(5000);
      expect(await place(page)).toBe(paused);
      return paused;
    };
    expect(await reached('4')).toBeGreaterThan(await reached('1'));
  });

  test('after a pause inside a long answer, Play goes on from there', async () => {
    const long = Array.from({ length: 60 }, (_, index) => `Point ${index} has a few words to read.`).join('\n\n');
    const page = await open(pageOf(thread(turn('Explain', reply(long)), turn('Thanks', reply('Welcome.')))));
    const runFor = await stopClock(page);
    const scrolled = () => page.evaluate(() => scrollY);
    await press(page, 'Play');
    await page.evaluate(() => {
      for (let frame = 0; frame < 2000 && scrollY < 1200; frame++) window.runFor(1);
    });
    await press(page, 'Pause');
    const paused = await scrolled();
    await press(page, 'Play');
    await runFor(600);
    expect(paused).toBeGreaterThanOrEqual(1200);
    expect(await scrolled()).toBeGreaterThan(paused);
  });

  test('a page of one turn has no player, but keeps its drawer on a phone', async () => {
    const page = await open(pageOf(thread(turn('Go', command('make'), reply('Done.')))));
    expect(await shown(page, '#player :is(button, input, select)')).toBe(0);
    await page.setViewportSize({ width: 360, height: 700 });
    await press(page, 'Outline and search');
    expect(await shown(page, '#search')).toBe(1);
  });

  test.runIf(canEmulate)('does not type under reduced motion', async () => {
    const page = await open(SHOWCASE, { emulation: { reducedMotion: 'reduce' } });
    const runFor = await stopClock(page);
    await press(page, 'Play');
    await runFor(300);
    expect(await page.evaluate(() => CSS.highlights.has('untyped'))).toBe(false);
  });

  test('controls in any order show exactly what has happened, and Escape restores the page', async () => {
    const page = await open(SHOWCASE);
    const runFor = await stopClock(page);
    const whole = await page.innerText('.answer >> nth=-1');
    const actions = [
      () => page.click('#play'),
      () => runFor(1500),
      () => page.selectOption('#speed', '8'),
      ...['3', '20', await page.getAttribute('#position', 'max')].map((value) => () => page.fill('#position', value)),
      ...['Conversation', 'Steps', 'Everything'].map((view) => () => press(page, view)),
      ...['j', 'k', 'e', 'ArrowRight'].map((key) => () => page.press('body', key)),
    ];
    for (const act of fc.sample(fc.constantFrom(...actions), { seed: 5, numRuns: 50 })) {
      await act();
      const wrong = await page.evaluate(() => {
        const { classList, dataset } = document.documentElement;
        const at = document.getElementById('position').valueAsNumber;
        return [...document.querySelectorAll('.turn > :not(.work), .turn > .work > .steps > *')].flatMap(
          (beat, index) => {
            const isDue =
              (index <= at || !classList.contains('staged')) &&
              !(dataset.view === 'conversation' && beat.matches('.step'));
            const isStuck = beat.matches('.running') && (index !== at || !classList.contains('playing'));
            return beat.checkVisibility() !== isDue || isStuck ? index : [];
          },
        );
      });
      expect(wrong).toEqual([]);
    }
    await page.keyboard.press('Escape');
    expect(await page.innerText('.answer >> nth=-1')).toBe(whole);
    expect(await shown(page, '#appendix')).toBe(1);
  });
});

test('each key does its job', async () => {
  const page = await open(SHOWCASE);
  const key = (name) => page.keyboard.press(name);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await key('j');
  expect(await page.innerText('#place')).toBe('Turn 2 of 3');
  expect(await isInView(page.locator('#turn-2 .prompt'))).toBe(true);
  await key('ArrowRight');
  await key('ArrowRight');
  expect(await focused()).toContain('scripts/audit.js');
  await key('Enter');
  expect(await shown(page, '#turn-2 pre')).toBe(1);
  await key('ArrowLeft');
  expect(await focused()).toContain('run the audit');
  await key('k');
  await key('k');
  expect(await page.innerText('#place')).toBe('Turn 1 of 3');
  await key('e');
  expect(await page.textContent('#announcer')).toBe('No failure in this thread is unresolved.');
  await key(' ');
  expect(await page.getAttribute('#play', 'aria-label')).toBe('Pause');
  await key(' ');
  expect(await page.getAttribute('#play', 'aria-label')).toBe('Play');
  await key('?');
  expect(await shown(page, 'dialog')).toBe(1);
  await key('Escape');
  await key('/');
  await page.keyboard.type('jke');
  expect(await page.inputValue('#search')).toBe('jke');
});

test('Tab reaches every control, and the timeline follows its keys and previews on hover', async () => {
  const page = await open(SHOWCASE);
  await page.evaluate(() => {
    window.reached = [];
    addEventListener('focusin', ({ target }) => window.reached.push(target.id || target.ariaLabel || target.value));
  });
  const reached = () => page.evaluate(() => window.reached);
  for (let count = 0; count < 150 && !(await reached()).includes('everything'); count++)
    await page.keyboard.press('Tab');
  expect(await reached()).toEqual(
    expect.arrayContaining(['search', 'theme', 'play', 'position', 'speed', 'everything', 'Copy link', 'Copy answer']),
  );
  await page.press('#position', 'End');
  expect(await page.getAttribute('#position', 'aria-valuetext')).toMatch(/^Turn 3: Done/);
  await page.hover('#position', { position: { x: 1, y: 10 } });
  expect(await page.innerText('#preview')).toMatch(/^Turn 1, context \d+%: Checkout/);
});

test('each view shows what it names, and leaves the folds as they were', async () => {
  const page = await open(SHOWCASE);
  const opened = await shown(page, '.step[open]');
  await press(page, 'Conversation');
  expect([await shown(page, '.step'), await shown(page, '.answer')]).toEqual([0, 3]);
  await press(page, 'Everything');
  expect(await page.locator('details.step:not([open])').count()).toBe(0);
  await press(page, 'Steps');
  expect(await shown(page, '.step[open]')).toBe(opened);
});

test('the outline tracks the reader, and is a drawer on a phone', async () => {
  const page = await open(SHOWCASE);
  await page.evaluate(() => document.getElementById('turn-2').scrollIntoView());
  await page.mouse.move(700, 300);
  await page.mouse.wheel(0, 30);
  await expect.poll(() => page.innerText('[aria-current]')).toContain('How many past orders');
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await shown(page, '#outline')).toBe(0);
  await press(page, 'Outline and search');
  await page.click('#outline [href="#turn-3"]');
  expect([await shown(page, '#outline'), await isInView(page.locator('#turn-3 .prompt'))]).toEqual([0, true]);
});

test.runIf(canEmulate)('the theme switch beats the system, and is remembered', async () => {
  const page = await open(SHOWCASE, { emulation: { colorScheme: 'dark' } });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await paper();
  await page.click('#theme');
  await page.reload();
  expect(await paper()).not.toBe(dark);
});

test('a link opens a folded step, and the copy buttons copy plain text', async () => {
  const page = await open(SHOWCASE, { hash: '#step-1-3' });
  expect(await isInView(page.locator('#step-1-3 pre'))).toBe(true);
  expect(await copied(page, '#step-1-3', 'Copy command')).toBe('grep -rni "round" src');
  expect(await copied(page, '#step-1-3', 'Copy link')).toBe(page.url());
  await page.click('#outline [href="#turn-3"]');
  expect(await copied(page, '#turn-3', 'Copy code')).toBe('Round coupon discounts once per order');
  expect(await copied(page, '#turn-3', 'Copy answer')).toMatch(
    /^Done:\n\n1\. Deleted `src[\s\S]*```text\nRound coupon/,
  );
});

test('Back returns from a link, and the bar follows a scroll that no wheel or key made', async () => {
  const page = await open(SHOWCASE);
  await page.evaluate(() => document.getElementById('turn-2').scrollIntoView());
  await expect.poll(() => page.innerText('#place')).toBe('Turn 2 of 3');
  const before = await page.evaluate(() => scrollY);
  // The driver's own click may scroll first.
  const { x, y } = await page.locator('#outline [href="#settings"]').boundingBox();
  await page.mouse.click(x + 10, y + 10);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
  await page.evaluate(() => history.back());
  await expect.poll(() => page.evaluate(() => scrollY)).toBeCloseTo(before, 0);
});
